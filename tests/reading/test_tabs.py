"""Which tabs are rated, and several as one log."""

from dataclasses import replace

import pytest

from podrank.model.problems import BadSetting, Refusal
from podrank.reading.finding.interview.question import Question
from podrank.reading.log import read_log
from tests.logs import TODAY, asked, book_of, games_of, rated

GAMES, SHELF = "Winner,Loser|Al,Bo", "Title,Owner,Price|Azul,Al,30"


def chosen(rated_last=None, **tabs):
    log = read_log(replace(book_of(tabs), rated_last=rated_last), TODAY)
    return [reading.tab for reading in log.readings], [problem.address.tab for problem in log.problems]


def test_without_a_question():
    assert chosen(Old=GAMES, Games=GAMES) == (["Games"], ["Old"])
    assert chosen(Shelf=SHELF, Plays=GAMES, Budget="Month,Rent,Food|May,900,300|June,900,280") == (["Plays"], [])
    assert chosen(Games=GAMES, Old=GAMES, Settings="Log tab,old") == (["Old"], [])
    assert chosen(Sheet1="", Games="Date,1st,2nd") == (["Games"], [])
    assert chosen(("Plays",), Games=GAMES, Plays=GAMES) == (["Plays"], ["Games"])
    both = chosen(**{"Old, slow": GAMES, "New": GAMES}, Settings='Log tab,"old,slow, New"')
    assert both == (["Old, slow", "New"], [])


@pytest.mark.parametrize("log", ["", "Winner,Loser", "#REF!", "Winner,Loser|#REF!", SHELF])
@pytest.mark.parametrize(("name", "rated_last"), [("Games", None), ("Plays", ("Plays",))])
def test_another_tab_is_never_rated_in_the_place_of_one_that_broke(name, rated_last, log):
    with pytest.raises(Question):
        chosen(rated_last, **{name: log}, Private=GAMES)


def test_a_question_about_tabs_shows_a_game_of_each():
    with pytest.raises(Question, match="is gone") as raised:
        chosen((), Private=GAMES)
    (option,) = raised.value.options
    assert (option.lines, option.example) == (["Log tab=Private"], "Row 2: Al beat Bo")


def test_tabs_are_merged_by_date_and_one_without_dates_goes_first():
    tabs = {"Form": "Timestamp,Winner,Loser|2026-01-06 20:00:00,bo,Cy", "Old": "Al,Bo|L,W|W,L"}
    report = rated("Date,1st,2nd|2026-01-05,Al,Bo|2026-01-07,Cy,Al", "Log tab=Games, Form, Old", **tabs)
    assert games_of(report) == "Bo>Al Al>Bo Al>Bo Bo>Cy Cy>Al"
    assert [game.occasion.tab for game in report.log.games] == ["Old", "Old", "Games", "Form", "Games"]


def test_time_zones_count_across_tabs():
    east, west = (f"Timestamp,Winner,Loser|2026-06-30T{rest}" for rest in ("21:00+02:00,Al,Bo", "16:00-04:00,Bo,Al"))
    assert games_of(rated(west, "Log tab=Games, East", East=east)) == "Al>Bo Bo>Al"


def test_a_column_setting_can_be_for_one_tab():
    log, both = "Player 1,Player 2,Pick|Al,Bo,Bo", "Log tab=Games, Other"
    assert asked(log, both, Other=log).options[0].lines == ["Column Games!Pick=Winner"]
    report = rated(log, both, "Column Other!Pick=ignore", "Column Pick=Winner", Other=log)
    assert (games_of(report), report.log.problems) == ("Bo>Al Al>Bo", [])
    partly = rated(log, both, "Column Pick=Winner", "Season column=Cup", Other="Cup,1st,2nd|Spring,Al,Cy")
    assert ([game.occasion.season for game in partly.log.games], partly.log.problems) == (["", "Spring"], [])


def test_a_quiz_and_games_do_not_mix():
    with pytest.raises(Refusal, match="cannot be rated together"):
        rated(GAMES, "Log tab=Games, Quiz", Quiz="Player,Quiz,Score|Al,Practice,96")


def test_every_bad_setting_is_reported_at_once():
    with pytest.raises(BadSetting) as raised:
        rated(GAMES, Settings="Method,elo|K factor,fast|Column Winner,banana|Season column,Nope")
    assert all(said in str(raised.value) for said in ("4 settings", "Settings!B1", "Settings!B2", "banana", "Nope"))


def test_a_setting_is_suggested_only_when_it_is_close():
    fixes = [problem.fix for problem in rated(GAMES, Settings="Title,Fridays|Metod,par").log.problems]
    assert fixes == ["Correct its name, or delete it.", 'Did you mean "Method"?']
