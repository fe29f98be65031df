"""The docs' examples, links and lists agree with the code."""

import re

import pytest

from podrank.model.setting_kinds import SETTINGS
from podrank.reading.mapping.shape import Layout
from tests.logs import ROOT, rated

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_each_layouts_example_is_read_as_that_layout():
    shown = set()
    for section in page("logs.md").split("\n### ")[1:]:
        for example in re.findall(r"```csv\n(.*?)```", section, re.DOTALL):
            report = rated(example)
            assert (report.log.layout, report.log.problems) == (section.partition("\n")[0].lower(), [])
            assert report.standings[0].name == "Ada"
            shown.add(report.log.layout)
    assert shown == set(Layout) - {Layout.ENTERED}


def test_every_setting_is_listed():
    assert [setting.name for setting in SETTINGS if setting.name not in page("spreadsheet.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        file = path.parent / target if target else path
        assert file.exists(), target
        headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
