"""Which tab was rated last is stored in the spreadsheet, so a change here needs a migration."""

from tests.logs import rows_of
from tests.running import sheet_ratings, status_line

LOG = rows_of("Winner,Loser|Al,Bo")


def test_the_stored_form(google, instance):
    sheet = google.create({"One": LOG, "Two": LOG, "Settings": [["Log tab", "Two, One"]]})
    instance.recalculate(sheet)
    stored = [(item["metadataId"], item["metadataKey"], item["metadataValue"]) for item in sheet.metadata]
    assert stored == [(1706999998, "podrank.log", f"{sheet['Two'].id},0")]


def as_format_1_left_it(google, instance):
    """It remembered nothing, but named the tab in the second line of Standings."""
    sheet = google.create({"Responses": LOG})
    instance.recalculate(sheet)
    sheet.metadata.clear()
    sheet["Standings"].type(2, 0, 'Read "Responses" as winners and losers. Columns: Winner, Loser.')
    return sheet


def test_a_log_beside_an_empty_games_tab_goes_on_being_rated(google, instance):
    sheet = as_format_1_left_it(google, instance)
    sheet.add("Games", [["Date", "1st", "2nd"]])
    assert instance.recalculate(sheet)["games"] == 1


def test_a_log_that_broke_before_the_upgrade_is_not_replaced(google, instance):
    sheet = as_format_1_left_it(google, instance)
    sheet["Responses"].cells = []
    sheet.add("Private", rows_of("Winner,Loser|Vera,Wim"))
    assert [instance.post("/recalculate", sheet).status_code for _ in range(2)] == [422, 422]
    assert "Which tab has your games?" in status_line(sheet) and "Vera" not in sheet_ratings(sheet)


FAR_RIGHT = [[""] * 60 + row for row in LOG]


def test_a_log_of_format_1_beyond_the_top_of_its_tab_goes_on_being_rated(google, instance):
    sheet = as_format_1_left_it(google, instance)
    sheet["Responses"].cells, sheet["Responses"].column_count = FAR_RIGHT, 62
    google.calls.clear()
    assert instance.recalculate(sheet)["games"] == 1 and len(google.reads) == 3


def test_a_tab_that_settings_names_is_read_whole_whatever_its_top_holds(google, instance):
    sheet = google.create({"Games": rows_of("Winner,Loser|Vera,Wim"), "Wide": FAR_RIGHT, "Settings": [["Log tab"]]})
    instance.recalculate(sheet)
    sheet["Settings"].type(1, 1, "Wide")
    google.calls.clear()
    instance.recalculate(sheet)
    assert set(sheet_ratings(sheet)) == {"Al", "Bo"} and len(google.reads) == 3
