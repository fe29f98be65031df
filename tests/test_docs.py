"""The docs' examples, links and lists agree with the code."""

import re

import pytest

from podrank.model.setting_kinds import ANSWER_KINDS, SETTINGS
from podrank.reading.extraction.mapping import Layout
from tests.entry.phones import Phone, game
from tests.logs import ROOT, asked, games_of, rated
from tests.running import records, sheet_ratings, status_line

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def tables_in(name):
    """Each table on the page, as its header and then its rows."""
    tables = re.findall(r"(?:^\|.*\n)+", page(name), re.MULTILINE)
    return [[cells_in(line) for line in table.splitlines() if not line.startswith("|---")] for table in tables]


def cells_in(line):
    return [cell.strip() for cell in line.split("|")[1:-1]]


@pytest.fixture
def standings(instance):
    """Recalculates a spreadsheet, and gives those columns of Standings as the docs would print them."""

    def printed(value):
        return value if isinstance(value, str) else f"{round(value, 1):g}"

    def recalculated(sheet, header):
        assert instance.recalculate(sheet)["problems"] == 0
        return [header, *([printed(row[column]) for column in header] for row in records(sheet["Standings"]))]

    return recalculated


def test_putting_a_game_right(google, standings):
    log, shown = tables_in("correct-a-game.md")
    sheet = google.create({"Games": log})
    assert standings(sheet, shown[0]) != shown
    assert {row["Log row"] for row in records(sheet["History"])} == {2}
    sheet["Games"].cells[1][1:3] = ["Ada", "Bo"]
    assert standings(sheet, shown[0]) == shown


def test_adding_a_missing_game_and_voiding_another():
    report = rated("Date,1st,2nd,Void|2026-01-09,Ada,Bo,x|2026-01-16,Bo,Cleo,|2026-01-02,Cleo,Ada,")
    assert games_of(report) == "Cleo>Ada Bo>Cleo"


def test_putting_a_game_from_a_phone_right(google, instance, standings):
    (header, _), shown = tables_in("correct-a-game.md")
    sheet = google.create({"Games": [header]})
    assert Phone.linked(instance, sheet).save(game("Bo", "Ada", "Cleo")).status_code == 201
    columns, bo, ada, _ = sheet["Entered games"].cells[:4]
    bo[columns.index("Place")], ada[columns.index("Place")] = 2, 1
    assert standings(sheet, shown[0]) == shown
    ada.extend([None] * (len(columns) - len(ada)))
    ada[columns.index("Void")] = "x"
    assert instance.recalculate(sheet)["games"] == 0


def test_renaming_a_player(google, standings):
    log, players, shown = tables_in("rename-a-player.md")
    assert len(rated(log).standings) == 3
    assert standings(google.create({"Games": log, "Players": players}), shown[0]) == shown


def test_a_row_left_under_the_old_name_gives_the_quoted_message(google, instance):
    log, (header, renamed), _ = tables_in("rename-a-player.md")
    sheet = google.create({"Games": log, "Players": [header, ["Bo"], renamed]})
    assert instance.post("/recalculate", sheet).status_code == 422
    (message,) = re.findall(r"`(.*)`", page("rename-a-player.md"))
    assert message in status_line(sheet)


def test_starting_a_new_season(google, instance, standings):
    (header, june, september), settings, shown = tables_in("new-season.md")
    sheet = google.create({"Games": [header, june], "Settings": settings})
    instance.recalculate(sheet)
    assert sheet_ratings(sheet) == {"Ada": 1516, "Bo": 1484}  # the new season has no game yet
    sheet["Games"].append(*september)
    assert standings(sheet, shown[0]) == shown
    seasons = str(sheet["Seasons"].values())
    assert "All time" in seasons and "Before 2026-09-07" in seasons


def test_the_simplest_log():
    assert games_of(rated(tables_in("logs.md")[0])) == "Ada>Bo>Cleo Cleo>Ada=Bo"


def test_the_quiz_example():
    ada, bo = rated(tables_in("quiz.md")[0]).standings[:2]
    assert (ada.name, round(ada.rating), ada.wins) == ("Ada", 1220, 1)
    assert (bo.name, bo.wins) == ("Bo", 0)


def test_the_example_of_an_error(google, instance):
    sheet = google.create({"Games": tables_in("logs.md")[0], "Settings": [["K factor", "3o"]]})
    instance.post("/recalculate", sheet)
    assert re.search(r"it may say `(.*?)`", page("errors.md"))[1] in status_line(sheet)


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [path.name for path in ROOT.glob("docs/*.md") if f"(docs/{path.name})" not in readme] == []


def test_each_layouts_example_is_read_as_that_layout():
    shown = set()
    for section in page("logs.md").split("\n### ")[1:]:
        for example in re.findall(r"```csv\n(.*?)```", section, re.DOTALL):
            is_asked = section.startswith("Players down the side")
            report = rated(example, *(asked(example).options[0].lines if is_asked else []))
            assert (report.log.layout, report.log.problems) == (section.partition("\n")[0].lower(), [])
            assert report.standings[0].name == "Ada"
            shown.add(report.log.layout)
    assert shown == set(Layout) - {Layout.ENTERED, Layout.BG_STATS, Layout.BOARD_GAME_GEEK}


def test_every_setting_is_listed():
    assert [setting.name for setting in SETTINGS if setting.name not in page("spreadsheet.md")] == []
    stored = [*ANSWER_KINDS, *(value for kind in ANSWER_KINDS.values() for value in kind.choices)]
    assert [name for name in stored if name not in page("questions.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        file = path.parent / target if target else path
        assert file.exists(), target
        headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_a_leagues_season(google, instance):
    settings, log, adjustments, (header, *shown), *_ = tables_in("league.md")
    sheet = google.create({"Games": log, "Settings": settings, "Adjustments": adjustments})
    assert instance.recalculate(sheet)["problems"] == 0
    table = [[row[column] for column in header] for row in records(sheet["League"])]
    assert [[cell if isinstance(cell, str) else f"{cell:g}" for cell in row] for row in table] == shown
