"""The interview: what its answers mean, how they are changed, and how they last while a log grows."""

from functools import partial

import pytest

from podrank.model.problems import BadSetting
from podrank.reading.finding.interview.question import Question
from podrank.reading.log import read_log
from podrank.report.titles import titles_of
from tests.logs import TODAY, asked, book_of, cells_of, games_of, rated
from tests.reading.keeper import attempt, interviewed

D, E, F = "2026-01-05", "2026-01-06", "2026-01-07"
GRID = f"Date,Al,Bo,Kitty|{D},2,1,30|{E},0,2,40"
DOWN = "Team,Quiz 1,Quiz 2,Total|Owls,41,33,74|Moths,36,39,75"
BY_GAME, BY_PLAYER = "Layout=a row per game|Always playing=none|", "Layout=a row per player|"
BY_COLUMN = "Layout=a column per player|Result columns=none|"


def confirmed(log, answers, **tabs):
    """The settings that these answers come to, with every other question left as it is ticked."""
    settings = answers.split("|") if answers else []
    while isinstance(found := attempt(partial(rated, log, **tabs), settings), Question):
        assert len(settings) < 40, found
        settings += [f"{name}={value}" for name, value in found.likeliest]
    return settings


def answered(log, answers):
    return rated(log, *confirmed(log, answers))


# fmt: off
MEANINGS = [
    ("Ka,Kb|Al / Bo Lee - Ng [2],Cy - Di", BY_GAME + "Name columns=Ka, Kb|Names are=team|Result columns=none",
     "Al+Bo Lee - Ng>Cy+Di"),
    ("Ka,Kb,Kc|Al,Bo,Cy", BY_GAME + "Name columns=Ka, Kb, Kc|Result columns=none|Name order=winner first", "Al>Bo=Cy"),
    ("Ka,Kb,Kc|Al,Bo,Cy", BY_GAME + "Name columns=Ka, Kb, Kc|Result columns=none|Name order=last to first", "Cy>Bo>Al"),
    ("Ka,Kb,Kc|Al,Bo,Cy", BY_GAME + "Name columns=Kb, Kc|Result columns=Ka|Results are=winner", "Al>Bo=Cy"),
    ("Ka,Kb,Kc|Al,Bo,Bo", BY_GAME + "Name columns=Ka, Kb|Result columns=Kc|Results are=loser", "Al>Bo"),
    ("Ka,Kb,Kc|Al,Bo,-3|Al,Bo,2", BY_GAME + "Name columns=Ka, Kb|Result columns=Kc|Results are=most", "Bo>Al Al>Bo"),
    ("Ka,Kb,Kc,Kd,Ke|Al,Bo,Cy,Di,2-1", BY_GAME + "Name columns=Ka, Kb, Kc, Kd|Sides=alternate", "Al+Cy>Bo+Di"),
    ("Ka,Kb,Kc,Kd,Ke,Kf,Kg,Kh|Al,Bo,Cy,Di,9,1,6,6",
     BY_GAME + "Name columns=Ka, Kb, Kc, Kd|Sides=halves|Result columns=Ke, Kf, Kg, Kh|Results are=most",
     "Cy+Di>Al+Bo"),
    ("Ka,Kb,Kc,Kd,Ke,Kf,Kg|Al,Bo,Cy,Al,7,20,9",
     BY_GAME + "Name columns=Ka, Kb, Kc|Sides=alone|Result columns=Kd, Ke, Kf, Kg|Numbers are=fewest", "Al>Cy>Bo"),
    ("Ka,Kb,Kc|Al,Bo,jee|Al,Cy,ei|Bo,Cy,tasan|Bo,Cy,ei",
     BY_GAME + "Name columns=Ka, Kb|Result columns=Kc|Results are=marks|Means a win=jee|Means a draw=tasan",
     "Al>Bo Cy>Al Bo=Cy Cy>Bo"),
    ("Ka,Kb,Kc|Al,Bo,W|Al,Cy,L",
     "Layout=a row per game|Name columns=Ka, Kb|Always playing=Di|Sides=alone|Result columns=Kc", "Di>Al=Bo Al=Cy>Di"),
    ("Ka,Kb|Al,3|Bo,5||Al,9|Cy,1", BY_PLAYER + "Name columns=Ka|Game columns=none", "Bo>Al Al>Cy"),
    ("Ka,Kb|1,Al|,Bo|2,Cy|,Al", BY_PLAYER + "Name columns=Kb|Game columns=Ka|Result columns=none", "Al>Bo Cy>Al"),
    ("Ka,Kb,Kc,Kd|1,Al,10,9|1,Bo,12,1",
     BY_PLAYER + "Name columns=Kb|Game columns=Ka|Result columns=Kc, Kd|Results are=most", "Al>Bo"),
    ("Ka,Kb,Kc,Kd|1,Al,r,1|1,Bo,r,4|1,Cy,g,2|1,Di,,3",
     BY_PLAYER + "Name columns=Kb|Team column=Kc|Game columns=Ka|Result columns=Kd|Results are=places", "Al+Bo>Cy>Di"),
    ("Al,Bo,Cy|x,,|,x,", BY_COLUMN + "Name columns=Al, Bo, Cy|Results are=marks", "Al>Bo=Cy Bo>Al=Cy"),
    ("Al,Bo,Cy,Di|W,L,W,L", BY_COLUMN + "Name columns=Al, Bo, Cy, Di|Sides=together", "Al+Cy>Bo+Di"),
    ("Al's pts,Bo's pts|3,5", BY_COLUMN + "Name columns=Al's pts, Bo's pts", "Bo>Al"),
    ("Pts (Al),Pts (Bo)|3,5", BY_COLUMN + "Name columns=Pts (Al), Pts (Bo)", "Bo>Al"),
    (f"Date,Al,Bo|{F},20,9|{E},10,9|{E},10,9|{D},8,2", BY_COLUMN + "Results are=running", "Al>Bo Bo>Al Al>Bo"),
    ("Al,Bo|3/6,4/6|X/6,2/6", BY_COLUMN + "Results are=fewest", "Al>Bo Bo>Al"),
    ("Al,Bo,Cy|1,-,-|-,1,-", BY_COLUMN + "Results are=marks", "Al>Bo=Cy Bo>Al=Cy"),
    ("Al,Bo|3,6+|6+,2", BY_COLUMN + "Name columns=Al, Bo|Results are=fewest|Means last=6+", "Al>Bo Bo>Al"),
    ("Ka,Kb,Kc,Kd,Ke|Al,Bo,Bo,0,1", BY_GAME + "Name columns=Ka, Kb|Result columns=Kc, Kd, Ke", "Bo>Al"),
    ("Ka,Kb|Al + Bo,2 + 7", BY_GAME + "Name columns=Ka|Names are=list|Result columns=Kb|Results are=most", "Bo>Al"),
    ("Owls,4,9|Moths,7,2", "Layout=players down the side|Name columns=A|Result columns=B, C", "Moths>Owls Owls>Moths"),
    (f"Who,{E},{D}|Owls,4,9|Moths,7,2", "Layout=players down the side", "Owls>Moths Moths>Owls"),
]
# fmt: on


@pytest.mark.parametrize(("log", "answers", "games"), MEANINGS)
def test_what_answers_mean(log, answers, games):
    report = answered(log, answers)
    assert (games_of(report), cells_of(report)) == (games, [])


def test_a_quiz_under_unknown_headers():
    report = answered("Kuka,Tulos|Al,19/20|Bo,8/20", "")
    assert [(attempt.player, attempt.won) for attempt in report.log.attempts] == [("Al", True), ("Bo", False)]


def test_the_last_step_shows_the_latest_games_everyone_and_what_is_left_out():
    summary = asked(f"Date,Al,Bo,Cy|{D},9,4,|{D},3,8,|{D},2?,8,|{D},30,8,|{E},7,,1|{F},5,6,").summary
    assert summary.games == ["Row 7: Bo (6) beat Al (5)", "Row 6: Al (7) beat Cy (1)", "Row 5: Al (30) beat Bo (8)"]
    assert (summary.players, summary.read, summary.skipped) == (["Al", "Bo", "Cy"], 5, 1)
    assert summary.reasons == ['B4: "2?" is not a score.']


def test_answers_that_give_no_games_cannot_be_confirmed_but_lead_on():
    settings = (BY_GAME + "Name columns=Ka, Kb|Result columns=Kc|Results are=winner").split("|")
    question = asked("Ka,Kb,Kc|Al,Bo,7", *settings)
    assert [option.value for option in question.options] == ["change"]
    assert asked("Ka,Kb,Kc|Al,Bo,7", *settings, *question.options[0].lines).topic == "shape"


def test_each_earlier_answer_can_be_changed_before_and_after_the_yes():
    first, settings = asked(GRID), confirmed(GRID, "")
    for changes, so_far in ((first.changes, []), (rated(GRID, *settings).log.changes, settings)):
        topics = [asked(GRID, *so_far, *change.lines).topic for change in changes if change.is_an_answer]
        assert topics == ["shape", "players", "meaning"]


def test_a_blank_value_withdraws_an_answer_and_a_bad_one_is_refused():
    settings = confirmed(GRID, "")
    assert asked(GRID, *settings, "Results are=").topic == "meaning"
    with pytest.raises(BadSetting, match="most, fewest"):
        rated(GRID, *settings, "Results are=biggest")


def test_forgetting_the_answers_goes_back_to_the_headers():
    log = "Winner,Loser|Al,Bo"
    start = rated(log).log.changes[-1].lines
    (forget,) = (change for change in asked(log, *start).changes if change.value == "forget")
    assert games_of(rated(log, *start, *forget.lines)) == "Al>Bo"


def test_a_first_game_that_was_taken_for_headers_can_be_put_right():
    log = "Al,Bo|Cy,Di|Di,Cy"
    (change,) = (change for change in asked(log).changes if change.value == "a game")
    assert games_of(answered(log, change.lines[0])) == "Al>Bo Cy>Di Di>Cy"


def test_columns_go_by_header_so_that_one_can_be_inserted():
    settings = confirmed(GRID, BY_COLUMN + "Name columns=Al, Bo|Results are=most")
    assert games_of(rated(f"Where,Date,Kitty,Bo,Al|Pub,{D},30,1,2", *settings)) == "Al>Bo"
    assert "no longer there" in asked("Ka,Kx|Al,Bo", *confirmed("Ka,Kb|Al,Bo|Bo,Al", "")).reason


def test_a_column_with_an_awkward_header_goes_by_its_letter():
    question = asked('"Lee, Al",None,Bo,Bo|3,5,1,2', "Layout=a column per player")
    assert [option.value for option in question.options] == ["A", "B", "C", "D"]


def test_a_newcomers_column_joins_a_grid_and_an_unticked_one_stays_out():
    settings = confirmed(GRID, BY_COLUMN + "Name columns=Al, Bo|Results are=most")
    report = rated(f"Date,Al,Bo,Kitty,Cy|{D},2,1,30|{E},1,,40,5", *settings)
    assert games_of(report) == "Al>Bo Cy>Al" and 'rated as a player: "Cy"' in report.log.offer.what
    assert (
        rated(f"Date,Al,Bo,Kitty,Cy|{D},2,1,30|{E},1,,40,5", *settings, *report.log.offer.options[0].lines).log.offer
        is None
    )
    assert games_of(rated(f"Date,Alan,Bo,Kitty|{D},2,1,30", *settings)) == "Alan>Bo"


def test_a_new_column_of_names_holds_back_only_its_own_games_until_it_is_asked_about():
    log, settings = "Ka,Kb,Kc|Al,Bo|Bo,Al,Cy", confirmed("Ka,Kb|Al,Bo|Bo,Al", "")
    report = rated(log, *settings)
    assert (games_of(report), cells_of(report)) == ("Al>Bo", ["C3"])
    assert games_of(answered(log, "|".join([*settings, *report.log.offer.options[0].lines]))) == "Al>Bo Bo>Al>Cy"


def test_down_the_side_new_games_count_and_problems_name_the_real_cell():
    log, settings = "Team,Quiz 1,Quiz 2,Quiz 3,Quiz 4,Total||Owls,41,33,2?,7|Moths,36,39,9,1", confirmed(DOWN, "")
    report = rated(log, *settings)
    assert (games_of(report), cells_of(report)) == ("Owls>Moths Moths>Owls Owls>Moths", ["D3"])
    assert [(seat.row, seat.column) for seat in report.game_list[1].seats] == [(4, 2), (3, 2)]
    assert "Final" in rated("Team,Quiz 1,Quiz 2,Final|Owls,4,3,1|Moths,3,9,2", *settings).log.offer.what


def test_a_running_total_that_cannot_be_read_skips_both_of_its_games():
    log = f"Date,Al,Bo|{D},5,2|{D},#REF!,9|{D},20,10|{D},21,15"
    report = answered(log, BY_COLUMN + "Name columns=Al, Bo|Results are=running")
    assert (games_of(report), cells_of(report)) == ("Al>Bo Bo>Al", ["B3", "B4"])


def test_a_new_mark_is_a_problem_on_its_row_and_no_loss():
    answers = BY_GAME + "Name columns=Ka, Kb|Result columns=Kc|Results are=marks|Means a win=jee"
    settings = confirmed("Ka,Kb,Kc|Al,Bo,jee|Al,Bo,ei", answers)
    assert cells_of(rated("Ka,Kb,Kc|Al,Bo,jee|Al,Bo,ei|Al,Bo,jeee", *settings)) == ["C4"]


@pytest.mark.parametrize(
    ("value", "games"),
    [("absent", "Bo>Al Cy>Al Al>Cy"), ("last", "Bo>Al Cy>Al>Bo Al>Cy>Bo"), ("score", "Bo>Al Cy>Al>Bo Al>Bo>Cy")],
)
def test_a_recurring_mark_is_offered_beside_the_ratings(value, games):
    log = "Game ID,Player,Score|1,Al,1|1,Bo,2|2,Al,1|2,Bo,ill|2,Cy,2|3,Al,1|3,Bo,ill|3,Cy,-1"
    offer = rated(log).log.offer
    (option,) = (option for option in offer.options if option.value == value)
    report = rated(log, *option.lines)
    assert (offer.mark, games_of(report), report.log.offer) == ("ill", games, None)


def test_a_name_that_keeps_coming_twice_may_be_any_visitor():
    log = "1st,2nd,3rd|Al,Bo|Al,Pal,Pal|Pal,Pal,Bo"
    visitor, mistake, _ = rated(log).log.offer.options
    assert list(rated(log, *visitor.lines).players) == ["Al", "Bo"] and rated(log, *visitor.lines).games == 3
    assert rated(log, *mistake.lines).log.offer is None


def test_answers_belong_to_one_tab():
    both, other = "Log tab=Games, Other", f"Date,Cy,Di|{F},2,1"
    settings = confirmed(GRID, BY_COLUMN + "Name columns=Al, Bo|Results are=most")
    assert "Other!Results are=places" in asked(GRID, *settings, both, Other=other).options[0].lines
    settings = confirmed(GRID, "|".join([*settings, both]), Other=other)
    assert games_of(rated(GRID, *settings, Other=other)) == "Al>Bo Bo>Al Di>Cy"


def test_answers_follow_a_renamed_tab_but_no_other_with_the_same_columns():
    settings = confirmed(GRID, BY_COLUMN + "Name columns=Al, Bo|Results are=most")
    assert asked(GRID, *settings, "Log tab=Next", Next=GRID).topic == "confirm"
    assert len(read_log(book_of({"Renamed": GRID}), TODAY, [line.split("=") for line in settings]).games) == 2
    both = rated(GRID, *settings, "Log tab=Games, Duels", Duels=f"Date,Winner,Loser|{F},Al,Bo")
    assert games_of(both) == "Al>Bo Bo>Al Al>Bo"


def test_the_settings_that_hold_answers_keep_their_names():
    """Users store these. A failure here needs a migration, not a new value."""
    rows = ("Al,r,jee", "Bo,r,jee", "Cy,g,ei", "Di,g,pois", "Al,,ei", "Di,,jee")
    log = "Kun,Pöytä,Kuka,Puoli,Tulos|" + "|".join(f"{D},1,{row}" for row in rows)
    stored = (
        'Layout,a row per player|Name columns,Kuka|Names are,one|Team column,Puoli|Game columns,"Kun, Pöytä"|'
        "Result columns,Tulos|Results are,marks|Means a win,jee|Means a draw,none|Means a loss,ei|Means absent,pois|"
        "Means last,dq|Means zero,nil|Means skip,void|Named twice,new game|Columns seen,Kuka|First row,headers|"
        "Always playing,none|Sides,alone|Numbers are,most|Name order,first to last|Games!Means last,x|"
        "Answers are for,Games|Answers confirmed,yes"
    )
    report = rated(log, Settings=stored)
    assert (games_of(report), report.log.problems) == ("Al+Bo>Cy Di>Al", [])


ANSWERS_OF_0_2_0 = [
    (f"Date,Al,Bo|{D},2,1", "Cells hold=places", "Bo>Al"),
    (f"Date,Al,Bo|{D},2,1", "Cells hold=scores|Lowest score wins=no", "Al>Bo"),
    (f"Date,Al,Bo,Cy|{D},50,40,0|{E},0,6,45", "Zero means=absent", "Al>Bo Cy>Bo"),
    (f"Date,Al,Bo,Cy|{D},50,40,0|{E},0,6,45", "Zero means=a score", "Al>Bo>Cy Cy>Bo>Al"),
    (f"Date,Al,Bo|{D},2:05,1:59", "Lowest score wins=yes", "Bo>Al"),
    (f"Date,Al,Bo,Ended on|{D},1,2,9|{D},2,1,12", "Column Ended on=ignore", "Al>Bo Bo>Al"),
    (f"Date,Al,Bo,Victor|{D},2,3,1", "Column Victor=a player's results", "Victor>Al>Bo"),
    ("1st,2nd|Al (Elves),Bo (Rats)", "Names hold=name (deck)", "Al>Bo"),
    ("1st,2nd|Al & Bo,Cy", "Names hold=names", "Al+Bo>Cy"),
    ("Team 1,Team 2,Winner|Salt & Lime (A),Owls (A),1", "Names hold=names", "Salt & Lime (A)>Owls (A)"),
    ("Player,Score|Al,3|Bo,5|Al,9|Bo,1", "Games end at=a repeated player", "Bo>Al Al>Bo"),
    ("Opponent,Result|Al,won", "Keeper=Me|Column Opponent=Player 2|Column Result=Result 1", "Me>Al"),
]


@pytest.mark.parametrize(("log", "settings", "games"), ANSWERS_OF_0_2_0)
def test_answers_from_0_2_0_are_not_asked_again(log, settings, games):
    report = rated(log, *settings.split("|"))
    assert (games_of(report), report.log.offer) == (games, None)


@pytest.mark.parametrize("has_titles", [True, False])
def test_a_few_lowest_wins_games_in_the_middle_of_many_run_their_own_way(has_titles):
    rows = [["Game ID", "Title" if has_titles else "Where", "Player", "Score", "Won"]]
    for game in range(810):
        title, scores = ("Golf", "125") if 400 <= game < 410 else ("Ridge", "521")
        rows += [
            [str(game), title, name, score, "x" * (name == "Al")]
            for name, score in zip(("Al", "Bo", "Cy"), scores, strict=True)
        ]
    report = rated(rows)
    assert set(games_of(report).split()) == {"Al>Bo>Cy"} and report.games == 810
    assert ('the highest score wins, the lowest in "Golf"' in report.log.describe()) == has_titles


@pytest.mark.parametrize(
    ("log", "games", "knows"),
    [
        ("Game ID,Player,Position,Score|1,Al,1,9|1,Bo,2,4|2,Al,1,3|2,Bo,2,8", "Al>Bo Bo>Al", {}),
        (f"Date,Al,Bo,Note|{D},L,L,W|{E},W,L,L", "Note>Al=Bo Al>Bo=Note", {}),
        (f"Date,Al,Bo,No|{D},0,0,1|{E},1,0,0", "No>Al=Bo Al>Bo=No", {}),
        (f"Date,Al,No,Note|{D},7,9,20|{E},30,5,2", "Note>No>Al Al>No>Note", {}),
        ("Winner,Loser|Al,Bo|Bo [2],Al|Cy,Al [1]|Cy,Bo", "Al>Bo Bo>Al Cy>Al Cy>Bo", {"names": "player(deck)"}),
        ("Winner,Loser|Al,Bo|[2] Bo,Al|Cy,(1) Al|Cy,Bo", "Al>Bo Bo>Al Cy>Al Cy>Bo", {"names": "player(deck)"}),
        ("Game ID,Player,Pos,Score|1,Al,2,9|1,Bo,1,4|2,Al,1,8|2,Bo,2,3", "Al>Bo Al>Bo", {}),
        (f"Date,Al,Bo,Note|{D},W,L,|{D},L,W,|{E},L,L,W", "Al>Bo Bo>Al Note>Al=Bo", {}),
        (
            "Winner,Loser|Owls (A),Salt & Lime|Moths (A),Owls (A)",
            "Owls (A)>Salt & Lime Moths (A)>Owls (A)",
            {"names": "one"},
        ),
        (
            f"Date,Al,Bo,Cy|{D},gut,mies,frei|{E},frei,gut,mies|{F},mies,frei,gut",
            "Al>Bo Bo>Cy Cy>Al",
            {
                "shape": "a column per player",
                "players": "B C D",
                "meaning": "marks",
                "wins": "gut",
                "odd": {"frei": "absent", "mies": "last"},
            },
        ),
        ("Winner,Loser|Al [2] / Di,Bo / Cy", "Al+Di>Bo+Cy", {"names": "team"}),
    ],
)
def test_what_was_once_misread_in_silence(log, games, knows):
    report, _, questions = interviewed(partial(rated, log), lambda found: games_of(found) == games, knows)
    assert questions and not any(seat.deck for game in report.game_list for seat in game.seats)


def test_an_error_in_a_column_that_parts_the_games_skips_those_that_it_could_belong_to():
    log = f"Date,Pod,Player,Place|{D},1,Al,1|{D},1,Bo,2|{D},#REF!,Cy,3|{E},1,Al,2|{E},1,Bo,1"
    assert (games_of(rated(log)), cells_of(rated(log))) == ("Bo>Al", ["B4"])


def test_a_titles_best_score_follows_the_answer():
    (title,) = titles_of(answered(f"Date,Title,Al,Bo|{D},Golf,71,80", BY_COLUMN + "Results are=fewest"))
    assert (title.lowest_wins, title.scores.high) == (True, 71)


def test_a_stray_tick_in_a_log_with_no_header_can_be_void():
    log = f"{D},Al,Bo,x|{D},Bo,Al|{D},Al,Bo"
    (void,) = (option for option in rated(log).log.offer.options if option.value == "void")
    assert games_of(rated(log, *void.lines)) == "Bo>Al Al>Bo"


@pytest.mark.parametrize(
    ("before", "after", "games"),
    [
        ("Who,Quiz 1,Quiz 2,Quiz 3|Al,4,9|Bo,7,2", "Who,Quiz 1,Quiz 2,Quiz 3|Al,4,9,1|Bo,7,2,5", "Bo>Al Al>Bo Bo>Al"),
        ("Al,Bo|9,4|3,8|7,5", "Al,Bo,Hands|9,4,20|3,8,21|7,5,19", "Al>Bo Bo>Al Al>Bo"),
    ],
)
def test_a_column_that_is_filled_after_the_yes(before, after, games):
    assert games_of(rated(after, *confirmed(before, ""))) == games


def test_numbers_after_ones_and_zeros_stop_nothing_and_lead_to_the_interview():
    report = rated(f"Date,Al,Bo|{D},1,0|{D},0,1|{E},2,1")
    assert games_of(report) == "Al>Bo Bo>Al" and [option.value for option in report.log.offer.options] == ["change"]
    assert games_of(rated(f"Date,Al,Bo|{D},$5,-$5|{D},-3,3|{E},4,-4")) == "Al>Bo Bo>Al Al>Bo"


def test_two_sides_results_can_be_swapped():
    log = "Foe,Theirs,Mine|Al,3,10"
    settings = ["Layout=a row per game", "Name columns=Foe", "Always playing=Di", "Result columns=Theirs, Mine"]
    (swap,) = (change for change in asked(log, *settings, "Results are=most").changes if change.value == "swap")
    assert games_of(answered(log, "|".join(swap.lines))) == "Di>Al"


def test_a_tab_with_an_equals_sign_in_its_name_can_be_answered():
    settings = confirmed("Winner,Loser|Al,Bo", "Log tab=Games, a=b", **{"a=b": GRID})
    assert rated("Winner,Loser|Al,Bo", *settings, **{"a=b": GRID}).games == 3


@pytest.mark.parametrize(("header", "is_the_date"), [("Match", True), ("", True), ("Winner born", False)])
def test_any_column_of_dates_is_the_date_unless_it_is_about_a_person(header, is_the_date):
    assert games_of(rated(f"Winner,Loser,{header}|Al,Bo,{E}|Bo,Al,{D}")) == (
        "Bo>Al Al>Bo" if is_the_date else "Al>Bo Bo>Al"
    )


def ticked(question):
    return [option.value for option in question.options if option.ticked]


def test_braces_in_a_header_stay_text():
    report = answered("Ka,Kb,{0},Kd {|Al,Bo,3,7", BY_GAME + "Name columns=Ka, Kb|Result columns={0}, Kd {")
    assert games_of(report) == "Bo>Al"
    assert any(change.label.startswith('"{0}" and "Kd {": Points') for change in report.log.changes)


def test_won_and_lost_in_another_language_are_ticked_as_marks():
    log, so_far = "Ka,Kb,Kc|1,Al,P|1,Bo,G|2,Al,G|2,Cy,P", (BY_PLAYER + "Name columns=Kb|Game columns=Ka").split("|")
    assert ticked(asked(log, *so_far, "Team column=none")) == ["Kc"]
    assert ticked(asked(log, *so_far, "Team column=none", "Result columns=Kc")) == ["marks"]


def test_places_that_count_from_0_are_ticked_as_lowest_wins():
    so_far = (BY_PLAYER + "Name columns=Kb|Game columns=Ka|Team column=none|Result columns=Rank").split("|")
    assert ticked(asked("Ka,Kb,Rank|1,Al,0|1,Bo,1|2,Al,1|2,Cy,0", *so_far)) == ["fewest"]


def test_weeks_that_are_filled_with_zeros_in_advance_are_no_draws():
    assert games_of(answered("Team,Week 1,Week 2,Week 3|Owls,41,0,0|Moths,36,0,0|Bats,20,0,0", "")) == "Owls>Moths>Bats"


def test_every_new_column_that_is_rated_is_named_at_once():
    log = f"Date,Al,Bo,Cy,Laps|{D},2,1|{D},1,2|{E},2,1|{F},4,1,2,3"
    offer = rated(log, *confirmed(f"Date,Al,Bo|{D},2,1|{D},1,2|{E},2,1", "")).log.offer
    assert offer.what == 'New, and rated as players: "Cy" and "Laps". Is "Cy" a player?'


def test_a_game_past_the_limit_of_sides_does_not_send_its_keeper_to_settings():
    log = "Team,Quiz 1|" + "|".join(f"Team {number},{number}" for number in range(1, 30))
    answers = "Layout=players down the side|Name columns=Team|Result columns=Quiz 1|Results are=most|Sides=alone"
    (reason,) = asked(log, *answers.split("|")).summary.reasons
    assert reason.endswith("This game has 29 sides, and Podrank can rate at most 24 in one game.")


def test_names_down_the_side_are_found_under_a_corner_that_says_date():
    assert games_of(answered(f"Date,{D},{E}|Al,3,1|Bo,7,0", "")) == "Bo>Al Al>Bo"


def test_a_seat_that_one_player_always_has_is_ticked_with_its_siblings():
    assert games_of(answered("Red,Blue,Green|Al,Bo,Cy|Al,Cy,Bo", "")) == "Al>Bo>Cy Al>Cy>Bo"


def test_figures_beside_a_player_column_are_not_suggested_as_people():
    assert asked("Player,Birds,Eggs,Total|Al,30,12,42|Bo,25,9,34|Al,28,20,48|Bo,31,4,35").topic == "shape"


@pytest.mark.parametrize(
    ("log", "answers", "games"),
    [
        ("Spalte 1,Spalte 2,Spalte 3|Catan,Al,Bo|Azul,Bo,Cy|Catan,Cy,Al", "", "Al>Bo Bo>Cy Cy>Al"),
        (f"Date,Name,Al,Bo|{D},Catan,10,7|{E},Azul,3,40", "", "Al>Bo Bo>Al"),
        (
            "Ka,Kb|Al (x; y) - Bo,Cy - Di = Ed/Flo",
            BY_GAME + "Name columns=Ka, Kb|Names are=team",
            "Al (x; y)+Bo>Cy+Di=Ed+Flo",
        ),
    ],
)
def test_a_column_or_a_sign_that_only_looks_like_part_of_the_names(log, answers, games):
    assert games_of(answered(log, answers)) == games


def test_a_0_among_several_columns_of_places_is_not_ticked_as_the_best():
    log = f"Date,Al Place,Bo Place,Cy Place|{D},1,2,0|{D},0,1,2|{E},2,2,1|{E},1,4,3|{F},0,4,2"
    assert ticked(asked(log, *(BY_COLUMN + "Name columns=Al Place, Bo Place, Cy Place").split("|"))) == ["places"]


def test_numbered_decks_go_from_left_to_right_where_the_players_are_numbered_otherwise():
    log = "Host,Player 1,Player 2,Deck 1,Deck 2,Deck 3|Al,Bo,Cy,Frogs,Elves,Orcs"
    (game,) = answered(log, BY_GAME + "Name columns=Host, Player 1, Player 2|Sides=alone|Result columns=none").log.games
    assert [seat.deck for seat in game.seats] == ["Frogs", "Elves", "Orcs"]
