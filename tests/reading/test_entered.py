"""Games from the entry page. Their headers are stored in users' spreadsheets, so a change needs a migration."""

from dataclasses import replace

import pytest

from podrank.files.reader import File
from podrank.model.entered import HEADERS, OPTIONAL_HEADERS
from podrank.model.games import UnratedReason
from podrank.model.problems import Refusal
from podrank.reading.log import read_log
from tests.logs import TODAY, book_of, rows_of, save, spell

HEADER = "Game ID,Line,Entered,Date,Title,Player,Team,Place,Deck,Seat,Table Zap,Void"


def game(game_id, *sides, time="20:00:00"):
    return "|".join(f"{game_id},{line},2026-01-06 {time},2026-01-06,Golf,{side}" for line, side in enumerate(sides, 1))


def read(*rows, header=HEADER, **tabs):
    book = book_of({"Entered games": "|".join([header, *rows]), **tabs})
    return read_log(replace(book, tabs=[replace(book.tabs[0], is_entered=True), *book.tabs[1:]]), TODAY)


def test_the_stored_headers():
    assert ",".join(HEADERS) == HEADER
    assert OPTIONAL_HEADERS == ("Score", "Round ID", "Table", "Replaces")


def test_they_are_rated_with_the_log_by_date_and_no_setting_touches_them():
    typed = "Date,Season,Player,Opponent,Place|2026-01-05,Spring,Al,Bo,x|2026-01-07,Fall,Bo,Al,x"
    settings = "Column Player,Winner|Column Opponent,Loser|Column Place,ignore|Column Title,ignore"
    log = read(game("a", "al,1,1,Frogs,2", "Cy,1,1", "Di & Ed,,2,,1"), Games=typed, Settings=settings)
    assert list(map(spell, log.games)) == ["Al>Bo", "Al+Cy>Di & Ed", "Bo>Al"]
    assert log.games[1].occasion[3:7] == ("Spring", "Golf", "Entered games", "a")
    assert [(seat.deck, seat.turn) for seat in log.games[1].seats] == [("Frogs", 2), ("", 2), ("", 1)]


def test_a_game_that_was_appended_twice_counts_once_and_a_rematch_is_not_flagged():
    first, again = game("a", "Guest,,1", "Guest,,2", "Al,,2"), game("A", "Guest,,1", "Guest,,2", "Al,,2")
    log = read(first, again, first)
    assert (list(map(spell, log.games)), log.problems) == (["Guest>Al=Guest"] * 2, [])


def test_an_undo_and_a_bye():
    log = read(game("9", "Al,,1", "Bo,,2"), game("1", "Cy,,bye"), "9,,2026-01-06 20:05:00,,,,,,,,,TRUE")
    assert (log.games, [game.why for game in log.unrated], log.problems) == (
        [],
        [UnratedReason.VOID, UnratedReason.BYE],
        [],
    )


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
    assert (list(map(spell, log.games)), log.problems) == (["Al>Bo", "Bo>Al"], [])


def spelt(log):
    return list(map(spell, log.games))


def flagged(log):
    return [(problem.address.cell, problem.skipped) for problem in log.problems]


@pytest.mark.parametrize("column", range(len(HEADERS)))
@pytest.mark.parametrize("descending", [False, True])
def test_sorting_by_any_column_with_the_header_included_changes_nothing(tmp_path, column, descending):
    games = [
        game("a", "Al,1,1", "Zed,1,1", "Bo,,2", time="20:00:00"),
        game("z", "Zed,,1,Frogs,2", "Al,,2,Toads,1", time="20:30:00"),
        game("m", "Bo,,1", "Zed,,2", time="21:00:00"),
        "m,,2026-01-06 21:05:00,,,,,,,,,TRUE",
    ]
    rows = sorted(rows_of("|".join([HEADER, *games])), key=lambda row: row[column:][:1], reverse=descending)
    log = read_log(File(save(tmp_path / "entered.csv", rows)).read(), TODAY)
    assert (spelt(log), len(log.unrated), log.problems) == (["Al+Zed>Bo", "Zed>Al"], 1, [])


@pytest.mark.parametrize(
    ("copy", "result"),
    [
        (game("a", "Di,,1", "Ed,,2", "Flo,,3"), "Di>Ed>Flo"),
        (game("a", "Al,,1", "Di,,2", "Cy,,3"), "Al>Di>Cy"),
        (game("a", "Al,,2", "Bo,,1", "Cy,,3"), "Bo>Al>Cy"),
        (game("a", "Al,,1", "Bo,,2", "Cy,,3").replace(",2026-01-06,", ",2026-01-07,"), "Al>Bo>Cy"),
        (game("a", "Di,,1", "Ed,,2"), "Di>Ed"),
    ],
)
def test_a_changed_copy_that_kept_the_id_is_another_game_and_is_flagged(copy, result):
    log = read(game("a", "Al,,1", "Bo,,2", "Cy,,3"), copy)
    assert (spelt(log), flagged(log)) == (["Al>Bo>Cy", result], [("A5", False)])


def test_a_copy_can_take_the_place_of_a_void_or_undone_game():
    copy, undo = game("a", "Bo,,1", "Al,,2"), "a,,2026-01-06 20:05:00,,,,,,,,,TRUE"
    log = read(game("a", "Al,,1,,,,x", "Bo,,2"), copy)
    assert (spelt(log), len(log.unrated), log.problems) == (["Bo>Al"], 1, [])
    log = read(game("a", "Al,,1", "Bo,,2"), undo, copy)
    assert (spelt(log), len(log.unrated), flagged(log)) == (["Bo>Al"], 1, [("A2", False)])


def test_a_copy_with_only_a_later_time_is_flagged():
    log = read(game("a", "Al,,1", "Bo,,2"), game("a", "Al,,1", "Bo,,2", time="22:00:00"))
    assert (spelt(log), flagged(log)) == (["Al>Bo"], [("A5", False)])


def test_copies_that_sorting_has_mixed_up_are_parted_by_their_times_or_skipped():
    def by_line(*games):
        return sorted("|".join(games).split("|"), key=lambda row: row.split(",")[1])

    first = game("a", "Al,,1", "Bo,,2")
    assert spelt(read(*by_line(first, game("a", "Cy,,1", "Di,,2", time="21:00:00")))) == ["Al>Bo", "Cy>Di"]
    log = read(*by_line(first, game("a", "Cy,,1", "Di,,2")))
    assert (log.games, flagged(log)) == ([], [("A2", True)])


def test_a_game_that_was_appended_on_both_sides_of_midnight_counts_once():
    again = game("a", "Al,,1", "Bo,,2", time="00:00:02").replace("01-06", "01-07")
    log = read(game("a", "Al,,1", "Bo,,2", time="23:59:58"), again)
    assert (spelt(log), log.problems) == (["Al>Bo"], [])


def test_a_row_whose_name_was_deleted_is_not_passed_over():
    assert flagged(read(game("a", "Al,,1", ",,2", "Cy,,3"))) == [("F3", True)]


@pytest.mark.parametrize(("order", "day"), [("day first", "2026-06-01"), ("month first", "2026-01-06")])
def test_date_order_applies(order, day):
    log = read(game("a", "Al,,1", "Bo,,2").replace("2026-01-06", "01/06/2026"), Settings=f"Date order,{order}")
    assert (str(log.games[0].occasion.day), log.problems) == (day, [])


@pytest.mark.parametrize(
    ("typed", "entered", "notes"),
    [
        ("2026-01-06,,Al,Bo,Cy", ["Al,,1", "Bo,,2", "Cy,,3"], 1),
        ("2026-01-06,Golf,al,Bo,Cy", ["Al,,1", "Cy,,2", "Bo,,2"], 1),
        ("2026-01-07 00:30,Golf,Al,Bo,Cy", ["Al,,1", "Bo,,2", "Cy,,3"], 1),
        ("2026-01-06,Golf,Al,Bo,Cy", ["Al,,1,,,,x", "Bo,,2", "Cy,,3"], 0),
        ("2026-01-06,Golf,Al,Cy,Bo", ["Al,,1", "Bo,,2", "Cy,,3"], 0),
        ("2026-01-06,Hearts,Al,Bo,Cy", ["Al,,1", "Bo,,2", "Cy,,3"], 0),
        ("2026-01-05,Golf,Al,Bo,Cy", ["Al,,1", "Bo,,2", "Cy,,3"], 0),
    ],
)
def test_a_game_that_is_both_typed_and_entered_is_flagged_once(typed, entered, notes):
    log = read(game("a", *entered), game("b", *entered), Games=f"Date,Title,1st,2nd,3rd|{typed}")
    assert ['Row 2 of "Games" has the same result' in problem.what for problem in log.problems] == [True] * notes


def test_a_name_that_the_log_took_whole_is_not_split_into_a_deck_and_a_name():
    typed = "Date,1st,2nd|2026-01-05,Frogs (Al - B),Toads (Cy)"
    log = read(game("a", "Al - B,,1", "Cy,,2"), Games=typed, Settings="Names hold,deck (name)")
    assert spelt(log) == ["Al - B>Cy"] * 2


WIDE = HEADER + ',"Podrank reads: Score, Round ID, Table, Replaces",Score,Replaces'


def version(game_id, winner, loser, replaces="", void="", time="21:00:00"):
    return game(game_id, f"{winner},,1,,,,{void},,,{replaces}", f"{loser},,2,,,,,,,{replaces}", time=time)


def undo(game_id):
    return f"{game_id},,2026-01-06 22:00:00,,,,,,,,,TRUE"


@pytest.mark.parametrize(
    ("rows", "games"),
    [
        ([version("b", "Bo", "Al", "a")], ["Bo>Al", "Cy>Di"]),
        ([version("b", "Bo", "Al", "a"), version("c", "Ed", "Al", "b")], ["Ed>Al", "Cy>Di"]),
        ([version("b", "Bo", "Al", "a"), undo("b")], ["Al>Bo", "Cy>Di"]),
        ([version("b", "Bo", "Al", "a", void="x")], ["Cy>Di"]),
        ([undo("a"), version("b", "Al", "Bo", "a")], ["Al>Bo", "Cy>Di"]),
        ([version("b", "Bo", "Al", "a"), version("c", "Ed", "Al", "a")], ["Ed>Al", "Cy>Di"]),
        ([version("b", "Bo", "Al", "deleted")], ["Al>Bo", "Cy>Di", "Bo>Al"]),
        ([version("b", "Bo", "Al", "c"), version("c", "Ed", "Al", "b")], ["Al>Bo", "Cy>Di", "Bo>Al", "Ed>Al"]),
    ],
    ids=["once", "twice", "undone", "ticked void", "put back", "by two writers", "of a deleted game", "in a circle"],
)
@pytest.mark.parametrize("second", ["20:00:00", "20:30:00"])
def test_a_correction_takes_its_games_place_in_the_order_of_play(rows, games, second):
    first = [version("a", "Al", "Bo", time="20:00:00"), version("m", "Cy", "Di", time=second)]
    log = read(*first, *rows, header=WIDE)
    assert (spelt(log), log.problems) == (games, [])


def test_scores_and_co_operative_games():
    golf = game("a", "Al,,1,,,,,,68", "Bo,,2,,,,,,72.5")
    log = read(golf, game("b", "Al,1,won together", "Bo,1,Won together"), header=WIDE)
    assert ([seat.score for seat in log.games[0].seats], log.lowest_wins("Golf")) == ([68, 72.5], True)
    assert ([game.why for game in log.unrated], log.problems) == ([UnratedReason.WON_TOGETHER], [])
    typed = "Date,Title,Player 1,Score 1,Player 2,Score 2|2026-01-05,Golf,Al,9,Bo,3"
    assert not read(golf, header=WIDE, Games=typed).lowest_wins("Golf")


@pytest.mark.parametrize(
    ("header", "is_ours"), [("{}", False), ("{} (Podrank)", True), ("Podrank reads: Table,{}", False)]
)
def test_an_optional_column_is_read_only_if_it_is_marked_as_ours(header, is_ours):
    gap = "," * header.count(",")
    rows = [game("a", f"Al,,1,,,,{gap},9", "Bo,,2"), game("b", f"Bo,,1,,,,{gap},,a", "Al,,2")]
    log = read(*rows, header=f"{HEADER},{header.format('Score')},Replaces{' (Podrank)' * is_ours}")
    assert spelt(log) == ["Al>Bo", "Bo>Al"][is_ours:]
    assert (9 in [seat.score for game in log.played for seat in game.seats]) is is_ours
    assert ['"Score (Podrank)"' in problem.fix for problem in log.problems] == ([] if is_ours else [True, False])
