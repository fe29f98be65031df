"""Scores, decks, co-operative games and corrections, from the request to the tab, Standings and the pages."""

import pytest

from podrank.model.entered import HEADERS
from tests.entry.phones import LOG, NIGHT, Phone, entered_rows, game
from tests.logs import rated, ratings_of
from tests.running import path_of, records, sheet_ratings, status_line

pytestmark = pytest.mark.usefixtures("at_nine")
A_DAY = 24 * 3600


def scored(game_id, **scores):
    sides = [{"players": [name], "place": n, "score": score} for n, (name, score) in enumerate(scores.items(), 1)]
    return {"id": game_id, "sides": sides}


def cells(sheet, game_id, *headers):
    return [tuple(row[header] for header in headers) for row in entered_rows(sheet) if row["Game ID"] == game_id]


def is_rated_as(sheet, *games):
    return sheet_ratings(sheet) == pytest.approx(
        ratings_of(rated([*LOG, *([NIGHT, *each] for each in games)])), abs=0.051
    )


def error_of(reply):
    return reply.status_code, reply.json["error"]["code"]


def test_each_new_column_is_added_on_the_right_when_it_is_first_needed(google, sheet, phone):
    phone.save(game("A", "B", id="a"))
    tab = sheet["Entered games"]
    before = tab.values()
    assert before[0] == list(HEADERS)
    google.calls.clear()
    phone.save(scored("b", B=41, A=-2.5))
    assert (tab.values()[0], len(google.reads), len(google.writes)) == (
        [*HEADERS, "Podrank reads: Score", "Score"],
        2,
        2,
    )
    phone.save(game("B", "A", replaces="a"))
    assert (tab.values()[0][12:], tab.values()[1:3]) == (
        ["Podrank reads: Score", "Score", "Podrank reads: Replaces", "Replaces"],
        before[1:],
    )
    assert cells(sheet, "b", "Score") == [(41,), (-2.5,)]


def test_a_team_has_a_deck_for_each_player_or_one_for_all(sheet, phone):
    sides = [
        {"players": ["A", "B"], "place": 1, "decks": ["Frogs", "Elves"], "score": 7},
        {"players": ["C", "D"], "place": 2, "deck": "Cats", "score": 3},
    ]
    told = phone.save({"id": "a", "sides": sides}).json
    assert cells(sheet, "a", "Deck", "Score") == [("Frogs", 7), ("Elves", 7), ("Cats", 3), ("Cats", 3)]
    assert [(side["decks"], side["score"]) for side in told["sides"]] == [
        (["Frogs", "Elves"], 7),
        (["Cats", "Cats"], 3),
    ]


def test_a_title_starts_with_scores_only_while_it_was_last_logged_with_them(sheet, phone):
    phone.save(scored("a", A=68, B=72) | {"title": "Golf"})
    evening = phone.save(scored("b", A=9, B=3) | {"title": "Go"}).json["evening"]
    assert {each["title"]: each["lowest_wins"] for each in evening["scored"]} == {"Golf": True, "Go": False}
    assert [each["title"] for each in phone.save(game("B", "A", title="Go")).json["evening"]["scored"]] == ["Golf"]


@pytest.mark.parametrize("result", ["won", "lost"])
def test_a_co_operative_game_is_kept_and_moves_no_rating(sheet, phone, result):
    reply = phone.save({"id": "a", "together": result, "sides": [{"players": ["Ines", "Otto"]}]}).json
    assert (reply["words"], reply["together"]) == (f"Ines and Otto {result} together", result)
    assert is_rated_as(sheet) and "1 co-operative game" in status_line(sheet)


def test_a_correction_keeps_its_place_and_what_it_does_not_send(google, instance, sheet, phone):
    sides = [
        {"players": ["A"], "place": 1, "deck": "Frogs", "seat": 2},
        {"players": ["B"], "place": 2, "deck": "Elves"},
    ]
    phone.save({"id": "a", "title": "Golf", "sides": sides})
    instance.now += 3600
    phone.save(game("A", "C"))
    tab = sheet["Entered games"]
    tab.column_count = 14
    for row, column, text in ((1, 12, "Bonus"), (2, 12, "2"), (1, 13, "Notes"), (3, 13, "'007")):
        tab.type(row, column, text)
    before = tab.values()
    instance.now += 3 * A_DAY
    google.calls.clear()
    sides = [{"players": ["b"], "place": 1, "deck": None}, {"players": ["A"], "place": 2}]
    reply = phone.save({"id": "b", "replaces": "a", "sides": sides})
    assert (reply.status_code, reply.json["date"], reply.json["corrected"], len(google.calls)) == (201, NIGHT, True, 4)
    kept = cells(sheet, "b", "Title", "Deck", "Seat", "Bonus", "Notes", "Replaces")
    assert kept == [("Golf", "", "", "", "007", "a"), ("Golf", "Frogs", 2, 2, "", "a")]
    assert tab.values()[1:5] == before[1:] and is_rated_as(sheet, "BA", "AC")
    assert phone.save({"id": "b", "replaces": "a", "sides": sides}).json["as_sent"]


def test_undoing_a_correction_restores_the_game_and_an_undo_can_be_taken_back(instance, sheet, phone):
    phone.save(game("A", "B", id="a"))
    phone.save(game("B", "A", id="b", replaces="a"))
    assert phone.undo("b").json["void"] and is_rated_as(sheet, "AB")
    instance.now += 5
    assert phone.undo("a").json["void"] and is_rated_as(sheet)
    assert [each["id"] for each in phone.get("night.json").json["games"]] == ["a"]
    assert phone.save({"id": "c", "replaces": "a"}).json["words"] == "A beat B" and is_rated_as(sheet, "AB")
    phone.save(game("C", "A", id="d", replaces="c"))
    instance.now += 5
    assert [phone.undo("d", whole=True).status_code for _ in range(2)] == [200, 200] and is_rated_as(sheet)
    sheet["Entered games"].sort(0, descending=True)
    instance.recalculate(sheet)
    assert [each["id"] for each in phone.get("night.json").json["games"]] == ["d"]


def test_a_game_that_was_corrected_meanwhile_is_not_changed_unseen(sheet, phone):
    phone.save(game("A", "B", id="a"))
    phone.save(game("B", "A", id="b", replaces="a"))
    for reply in (phone.save(game("C", "A", replaces="a")), phone.undo("a"), phone.undo("a", whole=True)):
        assert (error_of(reply), reply.json["error"]["game"]["words"]) == ((409, "game_changed"), "B beat A")
    phone.undo("b")
    assert phone.save(game("C", "A", replaces="a")).status_code == 201
    assert error_of(phone.save({"id": "e", "replaces": "b"})) == (409, "game_changed")
    assert error_of(phone.save(game("C", "A", replaces="nothing"))) == (404, "no_such_game")
    assert is_rated_as(sheet, "CA")


def test_the_two_weeks_run_from_the_first_entry(instance, phone):
    phone.save(game("A", "B", id="a"))
    instance.now += 13 * A_DAY
    assert NIGHT in phone.save(game("B", "A", id="b", replaces="a")).json["evening"]["nights"]
    assert [each["can_change"] for each in phone.get(f"night.json?date={NIGHT}").json["games"]] == [True]
    instance.now += 2 * A_DAY
    assert {error_of(each) for each in (phone.undo("b"), phone.save(game("A", "B", replaces="b")))} == {
        (409, "too_late")
    }
    assert (phone.get(f"night.json?date={NIGHT}").json["games"], phone.get("evening.json").json["nights"][1:]) == (
        [],
        [],
    )


def test_a_game_that_waited_on_a_phone_is_compared_with_all_that_came_meanwhile(instance, phone):
    phone.save(scored("a", A=2, B=1))
    instance.now += 600
    assert error_of(phone.save(game("A", "B", waited=590))) == (409, "same_result")
    assert phone.save(game("A", "B", waited=500)).status_code == 201


def test_the_night_lists_corrections_and_its_recap_has_decks_and_league_points(google, instance):
    settings = [["Publish", "FALSE"], ["Points for places", "3, 1"]]
    sheet = google.create({"Games": LOG, "Settings": settings})
    phone = Phone.linked(instance, sheet)
    phone.save(game("A", "B", id="a"))
    phone.save(
        {
            "id": "b",
            "replaces": "a",
            "sides": [{"players": ["B"], "place": 1, "deck": "Frogs"}, {"players": ["A"], "place": 2}],
        }
    )
    recap = phone.get("night.json").json["recap"]
    assert "3 league points) with Frogs" in recap and "1 league point)" in recap and "http" not in recap
    sheet["Settings"].type(1, 1, "TRUE")
    instance.recalculate(sheet)
    link = phone.get("night.json").json["recap"].splitlines()[-1]
    page = instance.get(link).text
    assert path_of(sheet) in link and " was corrected" in page and "3 league points" in page


def test_a_long_night_comes_a_page_at_a_time(google, instance):
    phone = Phone.linked(instance, google.create({"Games": [LOG[0], *[[NIGHT, "A", "B"]] * 130]}))
    pages = [phone.get(f"night.json?page={number}").json for number in (1, 2)]
    assert [(len(page["games"]), page["earlier"]) for page in pages] == [(100, 30), (30, 0)]


@pytest.mark.parametrize("theirs", [["Score"], ["score", "Round ID", "Table", "Replaces"]])
def test_a_column_that_the_users_added_stays_theirs_and_private_until_they_hand_it_over(google, instance, theirs):
    sheet = google.create({"Games": LOG, "Settings": [["Publish", "TRUE"], ["Publish titles", "TRUE"]]})
    phone = Phone.linked(instance, sheet)
    phone.save(game("A", "B", id="a", title="Golf"))
    tab = sheet["Entered games"]
    tab.column_count = 12 + len(theirs)
    for column, header in enumerate(theirs, 12):
        tab.type(1, column, header)
    tab.type(2, 12, "987654")
    phone.save(scored("b", B=41, A=40) | {"title": "Golf", "round": "r", "table": 1})
    assert cells(sheet, "b", theirs[0], "Score (Podrank)") == [("", 41), ("", 40)]
    public = path_of(sheet) + "ratings.json"
    assert "987654" not in instance.get(public).text + phone.get().text + phone.get("night.json").text
    tab.type(1, tab.values()[0].index("Score (Podrank)"), "Old")
    instance.recalculate(sheet)
    assert 'header to "Score (Podrank)"' in str(records(sheet["Problems"]))
    tab.type(1, 12, "Score (Podrank)")
    instance.recalculate(sheet)
    assert "987654" in instance.get(public).text


def test_a_column_that_they_add_after_ours_stays_theirs_too(instance, sheet, phone):
    phone.save(game("A", "B", id="a", round="r", table=1))
    tab = sheet["Entered games"]
    tab.type(1, 15, "Score")
    tab.type(2, 15, "4712")
    assert "4712" not in phone.save(scored("b", B=41, A=40)).text
    assert tab.values()[0][12:] == ["Podrank reads: Round ID, Table", "Round ID", "Table", "Score", "Score (Podrank)"]
    tab.type(1, 15, "Score (Podrank)")
    instance.recalculate(sheet)
    assert "Column P is Podrank's Score column too" in str(records(sheet["Problems"]))


@pytest.mark.parametrize("column", [12, 13], ids=["the mark", "Replaces"])
def test_a_corrected_game_counts_once_even_if_a_column_is_deleted(instance, sheet, phone, column):
    phone.save(game("A", "B", id="a"))
    phone.save(game("B", "A", replaces="a"))
    for row in sheet["Entered games"].cells:
        del row[column : column + 1]
    instance.recalculate(sheet)
    assert is_rated_as(sheet, "BA")


def test_undoing_a_game_takes_a_mistyped_name_off_the_public_pages(google, instance):
    sheet = google.create({"Games": LOG, "Settings": [["Publish", "TRUE"]]})
    phone = Phone.linked(instance, sheet)
    phone.save(game("Ines", "Otto"))
    phone.save(game("Oops", "Ines", id="a"))
    phone.undo("a")
    page = instance.get(path_of(sheet) + "night").text
    assert " was made void" in page and "Oops" not in page


def test_a_game_that_is_void_because_its_correction_was_deleted_is_pointed_out(instance, sheet, phone):
    phone.save(game("A", "B", id="a"))
    phone.save(game("B", "A", id="b", replaces="a"))
    phone.undo("b")
    tab = sheet["Entered games"]
    for index in reversed([index for index, row in enumerate(tab.values()) if row[0] == "b"]):
        del tab.cells[index]
    instance.recalculate(sheet)
    assert "no correction of it is left" in str(records(sheet["Problems"]))


def test_a_draw_becomes_a_double_loss_when_dq_is_typed_as_each_place(instance, sheet, phone):
    phone.save({"id": "a", "sides": [{"players": [name], "place": 1} for name in "AB"]})
    for row in (2, 3):
        sheet["Entered games"].type(row, HEADERS.index("Place"), "DQ")
    assert instance.recalculate(sheet)["problems"] == 0
    assert phone.get("night.json").json["games"][0]["words"] == "A and B all lost"
