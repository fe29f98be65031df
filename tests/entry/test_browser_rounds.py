"""An evening of rounds in Chromium, with phones and the screen, against the running function and the fake."""

from itertools import chain
from urllib.parse import urljoin

import pytest
import requests
from playwright.sync_api import expect

from tests.entry.phones import round_of
from tests.entry.thumb import stored
from tests.logs import player_names, random_log, rated, ratings_of
from tests.running import sheet_ratings

TV = (1920, 1080)


def evening_of(thumb):
    return requests.get(thumb.page.url + "evening.json", timeout=60).json()


def seat(thumb, *tables, **more):
    body = round_of(*tables, date=evening_of(thumb)["today"], **more)
    assert requests.put(thumb.page.url + "round", json=body, timeout=60).status_code == 200
    thumb.gets_news()
    thumb.tap("Tables")


def screen_for(thumb, phone_at):
    return phone_at(urljoin(thumb.page.url, evening_of(thumb)["screen"]), size=TV)


def on_the_screen(screen):
    return [each.locator("bdi").all_inner_texts() for each in screen.page.locator("#tables > :not(.bye):visible").all()]


def enters(thumb, table, winner):
    thumb.tap("Tables")
    thumb.page.locator("button.table").nth(table - 1).tap()
    thumb.tap(winner)
    thumb.saves()


@pytest.mark.slow
def test_three_swiss_rounds_of_nine_with_a_latecomer_and_a_correction(start, phone_at):
    log = random_log(60, players=9)
    sheet, one = start(log, Settings=[["Games to be ranked", "0"]])
    two, screen = phone_at(one.page.url), screen_for(one, phone_at)
    today, played, byes = evening_of(one)["today"], [], []
    one.tap("Tables", *player_names(9), "Smaller tables", "Smaller tables", "Swiss", "Seat 9 players")

    for number in (1, 2, 3):
        one.sees(f"Round {number}")
        two.tap("Tables")
        two.sees(f"Round {number}")
        if number == 2:  # the latecomer plays whoever had the bye, and leaves after that
            before = two.tables()
            two.tap("Change", "+ Latecomer")
            two.add("Latecomer")
            two.tap("Play " + evening_of(two)["round"]["out"][0], "Done")
            assert two.tables()[:4] == before and two.tables()[4][1] == "Latecomer"
            one.gets_news()
        tables = two.tables()
        byes += evening_of(one)["round"]["out"]
        expect(screen.page.locator("#round")).to_contain_text(f"Round {number}", timeout=20_000)
        expect(screen.page.locator("#tables > .out")).to_have_count(len(tables), timeout=20_000)
        assert one.tables() == on_the_screen(screen) == tables
        if number == 2:
            points = {name: 3 * (name in [*byes, *(game[0] for game in played)]) for table in tables for name in table}
            assert screen.page.locator("#tables li").all_inner_texts() == [f"{n}\xa0{p}" for n, p in points.items()]
            assert one.page.locator(".turns small").all_inner_texts() == [f"{p} pts" for p in points.values()]
        for table, names in enumerate(tables, 1):
            enters((one, two)[table % 2], table, min(names))
            played.append(sorted(names))
            if (number, table) == (1, 1):
                one.tap("Tables")
                one.sees("3 still out")
                one.tap("Next round")
                one.sees("Tables 2, 3 and 4 are still out")
                one.tap("Cancel")
        if number == 2:
            one.tap("Night")
            one.page.locator("summary", has_text=" beat ".join(played[0])).tap()
            one.tap("Correct", played[0][0])
            one.saves("Save the correction")
            played[0].reverse()
        if number < 3:
            one.tap("Tables", "Next round", *["Latecomer"] * (number == 2), "Seat 9 players")

    assert len(set(map(frozenset, played))) == len(played) == 13
    assert [name for name, place in stored(sheet, "Player", "Place") if place == "bye"] == byes and len(set(byes)) == 2
    right = ratings_of(rated([*log, *([today, *game] for game in played)]))
    assert sheet_ratings(sheet) == pytest.approx(right, abs=0.051)
    rows = [
        f"{rank} {name} {right[name]:.0f}" for rank, name in enumerate(sorted(right, key=right.get, reverse=True), 1)
    ]
    for thumb in (one, two):
        thumb.tap("Game")
    for each in (one, two, screen):
        expect(each.page.locator("#leaders tr:has(td)")).to_have_text(rows, use_inner_text=True, timeout=20_000)


def test_a_swap_a_drop_and_a_new_table_move_nobody_else(start, phone_at):
    _, thumb = start()
    seat(thumb, "ABC", "DEF", "GHI")
    enters(thumb, 3, "G")
    thumb.tap("Tables", "Change", "A", "E", "C", "Drop", "F", "New table", "+ Latecomer")
    thumb.add("Ines")
    thumb.tap("Join table 4", "Done")
    assert thumb.tables() == [["E", "B"], ["D", "A"], ["G", "H", "I"], ["F", "Ines"]]
    assert phone_at(thumb.page.url).tables() == thumb.tables()


def test_a_table_that_changes_under_its_draft_says_so_and_whoever_is_left_alone_is_pointed_out(start, phone_at):
    sheet, one = start()
    seat(one, ["Ines", "Otto"], ["Pia", "Udo"], size=2)
    two = phone_at(one.page.url)
    two.page.locator("button.table").first.tap()
    one.tap("Change", "Otto", "Pia", "Otto", "Drop", "Done")
    one.sees("Udo has no opponent and no bye")
    one.tap("Next round")
    one.sees("Udo has no opponent and no bye")
    two.gets_news()
    two.sees("Table 1 is now Ines, Pia.")
    two.tap("Use these players", "Pia")
    two.saves()
    assert stored(sheet, "Player", "Table") == [("Pia", 1), ("Ines", 1)]
    two.tap("Back to the tables")
    two.sees("✓ Pia beat Ines")


def test_the_same_game_gives_its_table_to_one_that_was_entered_before_the_round(start):
    _, thumb = start()
    thumb.tap("Ines", "Otto")
    thumb.saves()
    seat(thumb, ["Ines", "Otto"], out=["Pia"])
    thumb.page.locator("button.table").first.tap()
    thumb.tap("Ines", "Save game")
    thumb.saves("The same game")
    assert sorted(each["words"] for each in evening_of(thumb)["games"]) == ["Ines beat Otto", "Pia had a bye"]
    assert list(evening_of(thumb)["results"]) == ["1"]


def test_a_phone_that_is_behind_neither_enters_a_table_twice_nor_skips_a_round(start, phone_at):
    sheet, one = start()
    seat(one, ["Ines", "Otto"], ["Pia", "Udo"], size=2, number=1)
    two = phone_at(one.page.url)
    two.page.locator("button.table").first.tap()
    enters(one, 1, "Ines")
    two.tap("Otto", "Save game")
    two.sees("Table 1 has another result already: “Ines beat Otto”")
    two.saves("Correct it to mine")
    assert [row for row in stored(sheet, "Player", "Table", "Place") if row[2] == 1] == [("Ines", 1, 1), ("Otto", 1, 1)]
    one.tap("Udo", "Pia")
    one.sees("Table 2", "#draft")
    one.saves()
    for thumb in (one, two):
        thumb.tap("Tables", "Next round")
    one.tap("Seat 4 players")
    one.sees("Round 2")
    two.tap("Seat 4 players")
    two.sees("Someone has changed the tables")
    assert (two.tables(), evening_of(two)["round"]["number"]) == (one.tables(), 2)


@pytest.mark.parametrize("size", [2, 4])
def test_the_screen_fits_40_players_and_the_top_ten_at_1080p(start, phone_at, size):
    _, thumb = start(random_log(200, players=40))
    names = [f"Alexandra Name{number:02}" for number in range(40)]
    seat(thumb, *(names[first : first + size] for first in range(0, 40, size)))
    screen = screen_for(thumb, phone_at)
    assert (list(chain(*on_the_screen(screen))), screen.page.locator("#page").inner_text()) == (names, "")
    for last in ("#tables li", "#leaders tr:nth-child(11)", "#code img"):
        expect(screen.page.locator(last).last).to_be_in_viewport(ratio=1)


def test_the_screen_turns_its_pages_and_says_when_it_is_out_of_touch(start, phone_at):
    _, thumb = start()
    tables = [[f"A{number}", f"B{number}"] for number in range(100)]
    seat(thumb, *tables)
    screen, seen = screen_for(thumb, phone_at), []
    screen.page.clock.install()
    screen.page.reload()
    screen.page.context.set_offline(True)
    for _ in range(int(screen.page.locator("#page").inner_text().split()[3])):
        seen += on_the_screen(screen)
        expect(screen.page.locator("#tables li:visible").last).to_be_in_viewport(ratio=1)
        screen.page.clock.run_for(10_000)
    assert seen == tables
    screen.sees("may be out of date")


def test_a_league_of_one_title_starts_a_round_with_it_and_warns_of_a_game_with_none(start):
    sheet, thumb = start(Settings=[["Points for places", "3, 0"], ["League titles", "Duel"]])
    thumb.tap("Tables", "Ines", "Otto", "Duel")
    thumb.sees("With no title, this gives no league points")
    thumb.tap("Duel", "Seat 2 players")
    enters(thumb, 1, "Otto")
    thumb.sees("3 league points, 3 in all")
    assert stored(sheet, "Player", "Title") == [("Otto", "Duel"), ("Ines", "Duel")]
