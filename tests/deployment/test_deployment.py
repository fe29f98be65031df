"""Terraform, the archive that it zips, the deployment script, Cloud Build and the package."""

import ast
import base64
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import requests
import yaml

from tests.fake_sheets import GoogleError, discovery
from tests.logs import ROOT, random_log
from tests.running import KEYS, SECRET, call, clean_environment, function_process, link_of, needs

slow = pytest.mark.deployment


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def environment_with(path, *requirements):
    run(sys.executable, "-m", "venv", path)
    run(path / "bin" / "python", "-m", "pip", "install", "--quiet", *requirements)
    return path / "bin"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    path = tmp_path_factory.mktemp("deployment") / "podrank"
    shutil.copytree(ROOT, path, ignore=shutil.ignore_patterns(".*", "node_modules", "__pycache__"))
    return path


@slow
def test_terraform_and_the_archive_that_it_zips(checkout, tmp_path, deployed):
    for stray in ("terraform/terraform.tfstate.backup", "functions/key.json", "functions/podrank/web/static/.env"):
        (checkout / stray).write_text("must not ship")
    for words in (["fmt", "-check", "-recursive"], ["init", "-backend=false"], ["validate"], ["test"]):
        run(needs("terraform"), *words, cwd=checkout / "terraform")

    with zipfile.ZipFile(checkout / "terraform" / ".build" / "source.zip") as archive:
        assert {name.split("/")[0] for name in archive.namelist()} == {
            "main.py",
            "requirements.txt",
            "engine",
            "functions",
        }
        assert not [name for name in archive.namelist() if b"must not ship" in archive.read(name)]
        archive.extractall(tmp_path / "source")
    programs = environment_with(tmp_path / "venv", "--no-deps", "-r", tmp_path / "source" / "requirements.txt")
    sheet = deployed.create({"Games": random_log(20), "Settings": [["Publish", "TRUE"]]})
    with function_process(deployed.host, programs / "python", tmp_path / "source") as (url, _):
        assert call(url, sheet).json()["games"] == 20
        for route in ("", "badge.svg", "preview.png", "openapi.json"):
            assert requests.get(link_of(sheet) + route, timeout=30).ok


@slow
def test_the_package_installs_from_a_git_url_and_a_wheel_and_runs_elsewhere(checkout, tmp_path):
    git = [needs("git"), "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for words in (
        ["init"],
        ["add", "pyproject.toml", "README.md", "LICENSE", "engine", "functions"],
        ["commit", "-m", "x"],
    ):
        run(*git, *words)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{checkout.as_uri()}")
    (wheel,) = tmp_path.glob("podrank-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "podrank/web/templates/home.html" in archive.namelist()
        assert {name.split("/")[0] for name in archive.namelist() if ".dist-info" not in name} == {"podrank"}
    programs = environment_with(tmp_path / "venv", wheel)
    command = [programs / "podrank", "rate", ROOT / "examples" / "pod.csv", "--out", "out.xlsx"]
    assert "Ada" in run(*command, cwd=tmp_path, env=clean_environment())


def test_what_is_imported_directly_is_declared_and_pinned():
    def normal(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    imported = set()
    for path in [*ROOT.glob("engine/**/*.py"), *ROOT.glob("functions/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
                imported |= {module.partition(".")[0] for module in modules}
    declared = set(map(normal, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]))
    makers = packages_distributions()
    others = imported - sys.stdlib_module_names - {"podrank"}
    assert [name for name in others if not declared & set(map(normal, makers[name]))] == []
    assert declared <= set(re.findall(r"^([\w.-]+)==", (ROOT / "requirements.txt").read_text(), re.MULTILINE))


def test_cloudbuild_follows_googles_schema():
    build, schemas = yaml.safe_load((ROOT / "cloudbuild.yaml").read_text()), discovery.schemas("cloudbuild", "v1")
    discovery.check(build, {"$ref": "Build"}, schemas)
    with pytest.raises(GoogleError):
        discovery.check({**build, "step": []}, {"$ref": "Build"}, schemas)
    test, deploy = build["steps"]
    assert deploy["waitFor"] == [test["id"]] and (ROOT / deploy["args"][0]).exists()
    assert set(re.findall(r"\$\{?(\w+)", json.dumps(build))) == {"PROJECT_ID"}


_STAND_IN = """#!/bin/sh
echo "$(basename "$0") $*" >>"$CALLS"
case "$*" in
  "storage buckets list"*) echo "$BUCKETS" ;;
  "output -json") echo "$OUTPUTS" ;;
  "output -raw settings") echo '{"min_generations": {"abc": 2}}' ;;
  "output -json min_generations") echo '{"abc": 2}' ;;
  "output -raw secret") echo "$SECRET" ;;
  "output -raw url") echo https://podrank.example ;;
  "output -raw account") echo podrank@example.com ;;
  apply*) [ "$(grep -c '^terraform apply' "$CALLS")" -gt "${FAILING_APPLIES:-0}" ] ;;
esac
"""


@pytest.fixture
def deployment(tmp_path):
    """Runs the script with stand-ins for gcloud and Terraform. Gives its result and the calls that it made."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for folder in ("terraform", "bin"):
        (tmp_path / folder).mkdir()
    for name in ("gcloud", "terraform", "sleep"):
        (tmp_path / "bin" / name).write_text(_STAND_IN)
        (tmp_path / "bin" / name).chmod(0o755)

    def run_script(action, **settings):
        calls = tmp_path / "calls"
        calls.write_text("")
        path = os.pathsep.join([str(tmp_path / "bin"), str(Path(sys.executable).parent), os.defpath])
        env = {"PATH": path, "CALLS": str(calls), "SECRET": SECRET, "OUTPUTS": '{"url": 1, "settings": 1}', **settings}
        command = [needs("sh"), tmp_path / "scripts" / "deployment.sh", action]
        return subprocess.run(command, env=env, capture_output=True, text=True), calls.read_text()

    return run_script


def test_a_first_deployment_makes_a_private_state_bucket_and_retries_once(deployment):
    result, calls = deployment("deploy", PROJECT="my-pod", OUTPUTS="{}", FAILING_APPLIES="1")
    assert result.returncode == 0 and calls.count("terraform apply") == 2
    assert re.search(r"create gs://my-pod-podrank-state .*--public-access-prevention", calls)
    assert deployment("deploy", PROJECT="my-pod", FAILING_APPLIES="2")[0].returncode != 0
    assert "PROJECT=" in deployment("deploy")[0].stderr


def test_a_later_deployment_keeps_revocations(deployment, tmp_path):
    _, calls = deployment("deploy", PROJECT="my-pod", BUCKETS="my-pod-podrank-state")
    assert "create" not in calls and "-var-file=.build/settings.tfvars.json" in calls
    assert json.loads((tmp_path / "terraform/.build/settings.tfvars.json").read_text())["min_generations"] == {"abc": 2}


def test_revoke_and_connect(deployment):
    sheet = "https://docs.google.com/spreadsheets/d/abc/edit#gid=0"
    assert "-var revoke=abc " in deployment("revoke", PROJECT="my-pod", SHEET=sheet)[1]
    result, calls = deployment("connect", SHEET=sheet)
    code = json.loads(base64.urlsafe_b64decode(result.stdout.strip().partition(".")[2] + "=="))
    assert (code["key"], code["account"]) == (KEYS.key("abc", 2), "podrank@example.com")
    assert SECRET not in result.stdout + result.stderr + calls
