"""The entry page in Chromium at the size of a phone, against the running function and the fake."""

import json
import re

import pytest
import requests
from playwright.sync_api import expect

from stand_ins.sheets import FAILURES
from tests.entry.phones import end_link, entered_rows, mark
from tests.entry.thumb import SAVED, lose_the_answer, stored
from tests.logs import AWKWARD_NAMES, ROOT, rated, ratings_of, rows_of
from tests.running import call, records, sheet_ratings
from tests.web.test_browser import LONG_NAMES


def test_four_regulars_take_five_taps_and_the_same_table_three(start):
    sheet, thumb = start()
    spots = thumb.spots()
    thumb.tap("Pia", "Ines", "Udo", "Otto")
    assert thumb.spots() == spots
    thumb.saves()
    thumb.tap("Same table again", "Udo")
    thumb.saves()
    thumb.tap("Otto", "Only the winner", "Ines", "Pia", "Udo")
    thumb.saves()
    assert [place for (place,) in stored(sheet, "Place")] == [1, 2, 3, 4, 1, 2, 2, 2, 1, 2, 2, 2]
    assert stored(sheet, "Player")[::4] == [("Pia",), ("Udo",), ("Otto",)]


@pytest.mark.slow
def test_teams_ties_guests_who_went_first_the_date_a_zap_a_draw_and_a_bye(start):
    sheet, thumb = start()
    thumb.tap("Ines", "Otto", "Pia", "+ Guest", "+ Guest", "Udo", "Udo")
    for name, option in (("Otto", "Team with above"), ("Guest", "Tie with above"), ("Pia", "Went first")):
        thumb.option(name, option)
    thumb.page.get_by_text("Draw, zap, date…").tap()
    thumb.page.get_by_label("Played on").fill("2026-02-03")
    thumb.saves()
    sides = [("Ines", 1, 1, ""), ("Otto", 1, 1, ""), ("Pia", "", 2, 1), ("Guest", "", 2, ""), ("Guest", "", 4, "")]
    assert stored(sheet, "Player", "Team", "Place", "Seat") == sides
    thumb.sees("2026-02-03", ".latest")
    for names, ending in ((["Udo", "Pia", "Ines"], "Table zap"), (["Udo", "Pia"], "Draw"), (["Udo"], "Bye")):
        thumb.tap(*names)
        thumb.page.get_by_text("Draw, zap, date…").tap()
        thumb.tap(ending)
        thumb.saves("Save the bye" if ending == "Bye" else "Save game")
    assert stored(sheet, "Place", "Table Zap")[5:] == [(1, True), (2, True), (2, True), (1, ""), (1, ""), ("bye", "")]


def test_decks_and_titles_are_offered_where_the_log_has_them(start):
    log = (
        "Date,Title,1st,2nd,1st deck,2nd deck|2026-01-05,Go,Ines,Otto,Frogs,Elves|2026-01-06,Golf,Otto,Ines,Cats,Frogs"
    )
    sheet, thumb = start(rows_of(log))
    thumb.tap("Ines", "Otto", "Go")
    menu = thumb.page.get_by_label("Deck of Otto")
    assert menu.locator("option").all_inner_texts() == ["Deck", "Cats", "Elves", "Find or add a deck…", "Frogs"]
    assert menu.evaluate("menu => getComputedStyle(menu).fontSize") == "16px"  # or an iPhone zooms in
    menu.select_option("Elves")
    thumb.page.get_by_label("Deck of Ines").select_option(label="Find or add a deck…")
    thumb.add("#REF!")
    thumb.tap("Save game")
    thumb.sees("spreadsheet's error", ".unsent")
    assert entered_rows(sheet) == []
    thumb.tap("Open it")
    thumb.page.get_by_label("Deck of Ines").select_option("Frogs")
    thumb.saves()
    assert stored(sheet, "Title", "Deck") == [("Go", "Frogs"), ("Go", "Elves")]


def test_a_new_name_warns_of_a_near_miss_and_a_mark_is_refused(start):
    sheet, thumb = start()
    thumb.tap("+ Name")
    thumb.add("Draw")
    thumb.sees("not a player", "dialog")
    thumb.add("In")
    thumb.sees("Did you mean", "dialog")
    thumb.page.locator("dialog").get_by_role("button", name="Ines", exact=True).tap()
    thumb.tap("+ Name")
    thumb.add("Oto")
    thumb.tap("No, add Oto as new")
    thumb.saves()
    assert stored(sheet, "Player") == [("Ines",), ("Oto",)]


DECKS = rows_of("Date,1st,2nd,3rd,1st deck,2nd deck|2026-01-05,Ines,Otto,Pia,Frogs,Elves")


def test_the_second_half_of_a_double_tap_lands_on_nothing(start):
    sheet, thumb = start()
    for name in ("Ines", "Otto", "Save game"):
        thumb.tap_twice(thumb.button(name))
    thumb.sees(SAVED)
    thumb.tap_twice(thumb.button("Undo"))
    thumb.sees("Undone")
    thumb.tap_twice(thumb.button("Put it back"))
    thumb.sees(SAVED)
    thumb.tap_twice(thumb.button("Same table again"))
    assert thumb.places() == ["", ""]
    thumb.tap("Tables", "Ines", "Otto", "Seat 2 players")
    thumb.tap_twice(thumb.page.locator("button.table"))
    thumb.sees("Tap the winner")
    assert stored(sheet, "Player", "Void") == [("Ines", ""), ("Otto", ""), ("", True), ("Ines", ""), ("Otto", "")]


def test_the_last_games_card_is_never_shown_with_another_game(start):
    _, thumb = start()
    thumb.tap("Ines", "Otto")
    thumb.saves()
    thumb.tap("Pia")
    thumb.sees_no(re.compile("Saved|Undo"))
    thumb.page.route("**/games", lambda route: route.abort())
    thumb.tap("Udo", "Save game")
    thumb.sees("Not confirmed yet")
    thumb.sees_no(re.compile("Saved|Undo"))


def test_what_was_tapped_last_week_is_no_part_of_tonights_games(start):
    sheet, thumb = start()
    thumb.tap("Ines", "Otto")
    week_ago = "draft => ({...draft, night: new Date(Date.parse(draft.night) - 7 * 864e5).toISOString().slice(0, 10)})"
    thumb.page.add_init_script(f"""for (const key of Object.keys(sessionStorage).filter(key => key.endsWith(' draft')))
        sessionStorage[key] = JSON.stringify(({week_ago})(JSON.parse(sessionStorage[key])))""")
    thumb.page.reload()
    thumb.sees("Begun, but not saved")
    thumb.tap("Pia", "Udo")
    thumb.saves()
    thumb.tap("Open it")
    thumb.saves()
    (_, tonight), _, (first, then), _ = stored(sheet, "Player", "Date")
    assert (first, tonight - then) == ("Ines", 7)


def test_a_team_keeps_each_deck_and_a_tie_leaves_with_its_player(start):
    sheet, thumb = start(DECKS)
    thumb.tap("Ines", "Otto", "Pia")
    thumb.option("Pia", "Tie with above")
    assert thumb.places() == ["1", "2", "2"]
    thumb.tap("Otto")
    assert thumb.places() == ["1", "2"]
    thumb.tap("Otto")
    thumb.page.get_by_label("Deck of Pia").select_option("Elves")
    thumb.option("Pia", "Team with above")
    thumb.saves()
    assert stored(sheet, "Player", "Place", "Deck") == [("Ines", 1, ""), ("Pia", 1, "Elves"), ("Otto", 2, "")]


def test_scores_give_the_places_and_the_title_then_starts_that_way(start):
    sheet, thumb = start()
    thumb.tap("Scores", "Ines", "Otto", "Pia")
    thumb.score(Ines="70,5", Otto="1,200", Pia=68)
    thumb.sees("no mark between thousands")
    expect(thumb.button("Type each score")).to_be_disabled()
    thumb.score(Otto=68)
    thumb.tap("Lowest wins")
    assert thumb.places() == ["3", "1", "1"]
    thumb.tap("Pia wins the tie")
    thumb.saves()
    assert stored(sheet, "Player", "Place", "Score") == [("Pia", 1, 68), ("Otto", 2, 68), ("Ines", 3, 70.5)]
    thumb.tap("Correct")
    assert thumb.places() == ["1", "2", "3"]
    thumb.tap("Cancel")
    thumb.page.reload()
    thumb.tap("Ines", "Otto")
    expect(thumb.button("Lowest wins")).to_have_attribute("aria-pressed", "true")
    thumb.tap("Otto 2–1")
    thumb.saves()
    assert stored(sheet, "Player", "Place", "Score")[3:] == [("Otto", 1, 2), ("Ines", 2, 1)]


def test_a_correction_keeps_scores_that_do_not_give_the_places(start):
    sheet, thumb = start()
    sides = [
        {"players": [name], "place": n, "score": 10 * (n % 3)} for n, name in enumerate(["Ines", "Otto", "Pia"], 1)
    ]
    requests.post(thumb.page.url + "games", json={"id": "a", "sides": sides}, timeout=60).raise_for_status()
    thumb.tap("Night")
    thumb.page.locator("summary").tap()
    thumb.tap("Correct", "Otto")
    thumb.saves("Save the correction")
    assert stored(sheet, "Player", "Score")[3:6] == [("Ines", 10), ("Pia", 0), ("Otto", 20)]


def test_typing_a_score_goes_on_through_news_from_another_phone(start, phone_at):
    _, thumb = start()
    other = phone_at(thumb.page.url)
    thumb.tap("Scores", "Ines", "Otto")
    spots = thumb.spots()
    thumb.page.get_by_label("Score of Ines").press("4")
    other.tap("Udo", "+ Name")
    other.add("Aaron")
    other.saves()
    thumb.gets_news()
    thumb.page.keyboard.type("2\n7")
    assert [each.input_value() for each in thumb.page.locator(".score").all()] == ["42", "7"]
    thumb.tap("Ines", "Otto")
    thumb.gets_news()
    assert thumb.spots() == spots


def test_knocked_out_and_a_co_operative_game(start):
    sheet, thumb = start()
    thumb.tap("Knocked out", "Udo", "Pia", "Ines")
    thumb.saves()
    thumb.tap("Same table again", "Ines")
    expect(thumb.button("Tap who is out")).to_be_disabled()
    thumb.tap("Udo")
    thumb.saves()
    thumb.tap("Co-op", "Otto", "Pia", "Lost")
    thumb.saves()
    thumb.sees("Otto and Pia lost together")
    knocked_out = [("Ines", 1), ("Pia", 2), ("Udo", 3), ("Pia", 1), ("Udo", 2), ("Ines", 3)]
    assert stored(sheet, "Player", "Place") == [*knocked_out, ("Otto", "lost together"), ("Pia", "lost together")]


def test_any_game_of_the_night_is_corrected_or_made_void_from_the_list_and_the_recap_is_shared(start, phone_at):
    sheet, thumb = start(DECKS)
    for names in (("Ines", "Otto"), ("Pia", "Ines")):
        thumb.tap(*names)
        thumb.saves()
    other = phone_at(thumb.page.url)
    other.tap("Night")
    other.page.get_by_text("Pia beat Ines").first.tap()
    other.tap("Void")
    other.sees("A void game of")
    other.page.locator("summary", has_text="Ines beat Otto").tap()
    other.tap("Correct", "Ines")
    other.page.get_by_label("Deck of Otto").select_option("Elves")
    other.saves("Save the correction")
    assert sheet_ratings(sheet) == pytest.approx(ratings_of(rated([*DECKS, ["2026-12-30", "Otto", "Ines"]])), abs=0.051)
    other.page.evaluate("() => { navigator.share = async (shared) => (window.shared = shared) }")
    other.tap("Night")
    other.sees("with Elves")
    other.tap("Share the recap")
    assert other.page.evaluate("window.shared.text") == other.page.locator("#recap").text_content()


@pytest.mark.parametrize(
    "fault",
    [lambda route: route.abort(), lambda route: route.fulfill(body="Sign in to the Wi-Fi"), lose_the_answer, None],
)
@pytest.mark.slow
def test_a_game_survives_a_failed_save_and_is_sent_after_a_reload(deployed, start, fault):
    sheet, thumb = start()
    if fault:
        thumb.page.route("**/games", fault, times=1)
    else:
        deployed.fail(FAILURES["protected"], times=1)
    thumb.tap("Ines", "Otto", "Save game")
    thumb.sees("Not confirmed yet")
    thumb.sees_no(SAVED)
    thumb.page.reload()
    thumb.sees(SAVED)
    assert stored(sheet, "Player") == [("Ines",), ("Otto",)]


def test_games_wait_in_order_and_are_sent_when_the_connection_returns(start):
    sheet, thumb = start()
    thumb.page.context.set_offline(True)
    thumb.tap("Ines", "Otto", "Save game", "Pia", "Udo", "Save game")
    expect(thumb.page.locator(".unsent")).to_have_count(2)
    thumb.page.context.set_offline(False)
    thumb.sees(SAVED)
    assert stored(sheet, "Player") == [("Ines",), ("Otto",), ("Pia",), ("Udo",)]


def test_an_unsent_game_outlasts_its_link(deployed, start, phone_at):
    sheet, thumb = start()
    end_link(sheet)
    thumb.tap("Ines", "Otto", "Save game")
    thumb.sees("This link has ended")
    mark(sheet, "new")
    again = phone_at(call(deployed.function_url, sheet, "/entry-link", secret="new").json()["url"], beside=thumb)
    expect(again.page.locator(".unsent")).to_have_count(0)
    assert stored(sheet, "Player") == [("Ines",), ("Otto",)]


def test_two_tabs_have_a_draft_each(start, phone_at):
    sheet, thumb = start()
    thumb.tap("Ines")
    other = phone_at(thumb.page.url, beside=thumb)
    other.tap("Pia", "Udo")
    thumb.page.reload()
    thumb.tap("Otto")
    thumb.saves()
    other.saves()
    assert stored(sheet, "Player") == [("Ines",), ("Otto",), ("Pia",), ("Udo",)]


def test_the_same_result_from_another_phone_asks_and_keeps_both_phones_decks(start, phone_at):
    sheet, thumb = start(DECKS)
    other = phone_at(thumb.page.url)
    thumb.tap("Ines", "Otto")
    thumb.page.get_by_label("Deck of Ines").select_option("Frogs")
    thumb.saves()
    for answer, deck, rows in (("The same game", "", 2), ("The same game", "Elves", 5), ("They played again", "", 7)):
        other.tap("Ines", "Otto")
        other.page.get_by_label("Deck of Otto").select_option(deck)
        other.tap("Save game")
        other.sees("Again, or the same game?")
        other.saves(answer)
        assert len(entered_rows(sheet)) == rows
    assert stored(sheet, "Deck")[2:4] == [("Frogs",), ("Elves",)]
    assert {row["Games"] for row in records(sheet["Standings"]) if row["Player"] == "Ines"} == {3}


def test_it_says_when_the_ratings_lag(deployed, start):
    sheet, thumb = start(Settings=[["K factor", "lots"]])
    thumb.tap("+ Name")
    thumb.add("Al")
    thumb.tap("+ Guest")
    thumb.saves()
    thumb.sees("ratings could not be updated")
    sheet["Settings"].type(1, 1, "32")
    call(deployed.function_url, sheet)
    thumb.gets_news()
    thumb.sees("+16.0", ".latest")


def test_an_unsent_game_and_a_seatings_address_from_0_2_0_still_open(start, phone_at):
    sheet, thumb = start()
    sides = [
        {"players": [name], "deck": "", "seat": None, "isPlaced": True, "ties": name == "Pia"}
        for name in ("Udo", "Otto", "Pia")
    ]
    old = {"id": "old", "sides": sides, "title": "", "date": "", "begun": "2026-01-06", "ending": "", "wasSent": True}
    thumb.page.evaluate("old => localStorage.setItem(`draft ${location.pathname}`, old)", json.dumps(old))
    other = phone_at(thumb.page.url + "#table=Ines%0AOtto&out=Pia&size=2&by=level&shuffle=0&after=0", beside=thumb)
    other.tap("Start a round with them")
    assert other.tables() == [["Ines", "Otto"]]
    other.tap("Game")
    expect(other.page.locator(".unsent")).to_have_count(0)
    assert stored(sheet, "Game ID", "Player", "Place") == [("old", "Udo", 1), ("old", "Otto", 2), ("old", "Pia", 2)]


@pytest.mark.slow
def test_awkward_names_stay_text_and_inside_the_screen(start, phone_at):
    names = [*AWKWARD_NAMES, *LONG_NAMES, "50% a&b #1"]
    log = [*rows_of(ROOT / "examples" / "pod.csv")]
    _, thumb = start(log, Players=[["Player"], *([f"'{name}"] for name in names)])
    spills = "[...document.querySelectorAll('html, main, footer')].some(each => each.scrollWidth > each.clientWidth)"
    for taps in (
        names,
        ["Save game"],
        ["Same table again"],
        ["Tables", *names],
        ["Seat 9 players"],
        ["Change"],
        ["Night"],
    ):
        thumb.tap(*taps)
        expect(thumb.page.locator("[inert]")).to_have_count(0)
        assert not thumb.page.evaluate(spills), taps
    assert sorted(name for table in phone_at(thumb.page.url).tables() for name in table) == sorted(names)


def test_a_long_name_is_seated_whole_and_a_fold_opens_in_sight(start):
    names = ["Featherstonehaughs", "Bo", "Cy", "Di", "Ed"]
    _, thumb = start([["1st", "2nd", "3rd", "4th", "5th"], names])
    thumb.tap("Tables", *names, "Seat 5 players")
    long, short = (thumb.page.locator("button.table").get_by_text(name, exact=True) for name in names[:2])
    assert long.bounding_box()["height"] == short.bounding_box()["height"]
    long.tap()
    thumb.page.get_by_text("Draw, zap, date…").tap()
    expect(thumb.page.locator("input[type=date]")).to_be_in_viewport(ratio=0.9)


def test_a_correction_can_be_tapped_again_from_the_start(start):
    sheet, thumb = start()
    thumb.tap("Ines", "Otto", "Pia")
    thumb.saves()
    thumb.tap("Correct", "Tap the order again", "Pia", "Ines")
    thumb.saves("Save the correction")
    assert stored(sheet, "Player", "Place")[3:6] == [("Pia", 1), ("Ines", 2), ("Otto", 3)]
