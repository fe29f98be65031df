"""Finding a real Terraform. Cloud Shell's `terraform` is a stub that does nothing and reports success."""

import hashlib
import io
import json
import platform
import shutil
import subprocess
import urllib.request
import zipfile
from pathlib import Path

from scripts.deployment.console import Stop, say

OLDEST = (1, 5)  # as in terraform/versions.tf
VERSION = "1.9.8"
RELEASES = "https://releases.hashicorp.com/terraform"
# To pin another version, take these from its SHA256SUMS file beside the archives.
CHECKSUMS = {
    "darwin_amd64": "be591e8c59c49d0cfbc7664d24910a4b43840b89d0a4bbca662149bbf0397e91",
    "darwin_arm64": "873d7b925d08578fb6bb9c12c7cd92ae73e289e07c360f2fdd69f9036b7baaab",
    "linux_amd64": "186e0145f5e5f2eb97cbd785bc78f21bae4ef15119349f6ad4fa535b83b10df8",
    "linux_arm64": "f85868798834558239f6148834884008f2722548f84034c9b0f62934b2d73ebb",
}
_PROCESSORS = {"x86_64": "amd64", "aarch64": "arm64"}
_BY_HAND = "Or install Terraform yourself: https://developer.hashicorp.com/terraform/install"


def _is_real(program: str) -> bool:
    try:
        done = subprocess.run([program, "version", "-json"], stdin=subprocess.DEVNULL, capture_output=True)
        major, minor, *_ = json.loads(done.stdout)["terraform_version"].split(".")
        return (int(major), int(minor)) >= OLDEST
    except (OSError, ValueError, KeyError, TypeError):
        return False


def real_terraform(folder: Path) -> str:
    """The one that is installed, else the pinned one, which is kept in this folder."""
    pinned = folder / f"terraform-{VERSION}"
    for program in (shutil.which("terraform"), str(pinned)):
        if program and _is_real(program):
            return program
    say(f"    No working Terraform is installed. Fetching {VERSION} into this clone.")
    folder.mkdir(parents=True, exist_ok=True)
    pinned.write_bytes(_fetch())
    pinned.chmod(0o755)
    if not _is_real(str(pinned)):
        raise Stop(f"The Terraform in {folder} does not run here. Try Cloud Shell. {_BY_HAND}")
    return str(pinned)


def _fetch() -> bytes:
    machine = f"{platform.system().lower()}_{_PROCESSORS.get(platform.machine(), platform.machine())}"
    if machine not in CHECKSUMS:
        raise Stop(f"No Terraform is pinned for {machine}. Use Cloud Shell. {_BY_HAND}")
    address = f"{RELEASES}/{VERSION}/terraform_{VERSION}_{machine}.zip"
    try:
        with urllib.request.urlopen(address, timeout=60) as reply:
            archive = reply.read()
    except OSError as error:
        raise Stop(f"{address} could not be fetched: {error}. Try again. {_BY_HAND}") from None
    if hashlib.sha256(archive).hexdigest() != CHECKSUMS[machine]:
        raise Stop(f"{address} does not match its pinned checksum, so it was thrown away. Try again. {_BY_HAND}")
    return zipfile.ZipFile(io.BytesIO(archive)).read("terraform")
