"""Games from the entry page. Their headers are stored in users' spreadsheets, so a change needs a migration."""

from dataclasses import replace

import pytest

from podrank.model.entered import HEADERS
from podrank.model.games import Why
from podrank.model.problems import Refusal
from podrank.reading.log import read_log
from tests.logs import TODAY, book_of, spell

HEADER = "Game ID,Line,Entered,Date,Title,Player,Team,Place,Deck,Seat,Table Zap,Void"


def game(game_id, *sides, time="20:00:00"):
    return "|".join(f"{game_id},{line},2026-01-06 {time},2026-01-06,Golf,{side}" for line, side in enumerate(sides, 1))


def read(*rows, header=HEADER, **tabs):
    book = book_of({"Entered games": "|".join([header, *rows]), **tabs})
    return read_log(replace(book, tabs=[replace(book.tabs[0], is_entered=True), *book.tabs[1:]]), TODAY)


def test_the_stored_headers():
    assert ",".join(HEADERS) == HEADER


def test_they_are_rated_with_the_log_by_date_and_no_setting_touches_them():
    typed = "Date,Season,Player,Opponent,Place|2026-01-05,Spring,Al,Bo,x|2026-01-07,Fall,Bo,Al,x"
    settings = "Column Player,Winner|Column Opponent,Loser|Column Place,ignore|Column Title,ignore"
    log = read(game("a", "al,1,1,Frogs,2", "Cy,1,1", "Di & Ed,,2,,1"), Games=typed, Settings=settings)
    assert list(map(spell, log.games)) == ["Al>Bo", "Al+Cy>Di & Ed", "Bo>Al"]
    assert log.games[1].occasion[3:] == ("Spring", "Golf", "Entered games", "a")
    assert [(seat.deck, seat.turn) for seat in log.games[1].seats] == [("Frogs", 2), ("", 2), ("", 1)]


def test_a_game_that_was_appended_twice_counts_once_and_a_rematch_is_not_flagged():
    first, again = game("a", "Guest,,1", "Guest,,2", "Al,,2"), game("A", "Guest,,1", "Guest,,2", "Al,,2")
    log = read(first, again, first)
    assert (list(map(spell, log.games)), log.problems) == (["Guest>Al=Guest"] * 2, [])


def test_an_undo_and_a_bye():
    log = read(game("9", "Al,,1", "Bo,,2"), game("1", "Cy,,bye"), "9,,2026-01-06 20:05:00,,,,,,,,,TRUE")
    assert (log.games, [game.why for game in log.unrated], log.problems) == ([], [Why.VOID, Why.BYE], [])
    assert str(log.entered["9"]) == "2026-01-06 20:00:00"


def test_a_correction_that_spoils_a_game_skips_only_that_game():
    log = read(game("a", "Al,,1", "Bo,,oops"), Games="1st,2nd|Al,Bo")
    assert (len(log.games), [str(problem.address) for problem in log.problems]) == (1, ["Entered games!H3"])
    with pytest.raises(Refusal, match="Put them back"):
        read(game("a", "Al,,1", "Bo,,2"), header=HEADER.replace("Place", "Rank"))


def test_a_row_that_was_copied_to_add_a_player_counts():
    log = read(game("a", "Al,,1", "Bo,,2"), game("a", "Cy,,3"))
    assert list(map(spell, log.games)) == ["Al>Bo>Cy"]


def test_a_second_header_and_unticked_checkboxes_are_no_games():
    log = read(game("a", "Al,,1", "Bo,,2"), HEADER, ",,,,,,,,,,FALSE,FALSE", game("b", "Bo,,1", "Al,,2"))
    assert (list(map(spell, log.games)), log.problems, list(log.entered)) == (["Al>Bo", "Bo>Al"], [], ["a", "b"])
