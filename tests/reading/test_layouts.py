"""Each layout, and each way that one could be misread. A>B is a finishing order, A=B a tie and A+B a team."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from podrank.model.cells import Cell
from tests.logs import asked, cells_of, games_of, rated

D = "2026-01-05"
# fmt: off
READINGS = {
    "finishing order": [
        (f"Date,1st,2nd,3rd,Table Zap,Draw,Notes|{D},A,B,C,,,hi|{D},A,C,B,x,,|{D},C,B,A,,TRUE,", "A>B>C A>B=C A=B=C"),
        (f"Game ID,Date,Table Zap,Draw,Notes,Player 1,Player 2,Player 3|1,{D},,,,B,A,C", "B>A>C"),
        ("Winner,2nd Place,Third|B,A,C", "B>A>C"),
        ("Winner,Runner-up,Last|B,A,C", "B>A>C"),
        ("Winner,2nd,Loser|B,A,C", "B>A>C"),
        ("Place 1,Place 2,Place 3|B,A,C", "B>A>C"),
        ("3rd,2nd,1st|C,A,B", "B>A>C"),
        ("Win Score,Winner,2nd Score,2nd Place,3rd Score,3rd Place|9,C,9,B,9,A", "C>A=B"),
        ("1st,Score,2nd,Score,3rd,Score|C,9,B,9,A,4", "B=C>A"),
        ("Player 1,Player 2,Win Turn,Winning Score|A,B,3,11|B,A,8,10", "A>B B>A"),
        ("1st,2nd,Won by,Host|A,B,Combat,C|C,A,Mill,B", "A>B C>A"),
        ("|".join([f"{D},A,B,C,,gg|{D},C,A,B"] * 4), " ".join(["A>B>C C>A>B"] * 4)),
        (f"{D},Cy=Bo|{D},Bo=Cy,Al|{D},Al,Bo", "Bo=Cy Bo=Cy>Al Al>Bo"),
        ("Place,1st,2nd|Pub,B,A", "B>A"),
        ("Who won?,Who finished second?,Who came in 3rd?|B,A,C|Draw,A,B", "B>A>C A=B"),
        ("Player 1,Player 2,Round|B,A,1|A,B,2|A,B,1", "B>A A>B A>B"),
        (f",{D},B,A,C,,a note|,{D},A,C,,,", "B>A>C A>C"),
        (f"Tag,Zweiter,Erster|{D},A,B", "B>A"),
        ("1er,2ème,3e|B,A,C", "B>A>C"),
        ("1. Platz,2. Platz|B,A", "B>A"),
        ('Finishing order|"Bo, Al, Cy"|Al > Bo = Cy', "Bo>Al>Cy Al>Bo=Cy"),
        (f"Our games|{D},B,A,C|{D},C,B,A", "B>A>C C>B>A"),
        (f",B,A|{D},A,B", "B>A A>B"),
    ],
    "seats and a winner": [
        ("Player 1,Player 2,Player 3,Winner|A,B,C,b|A,B,C,Player 3|A,B,C,2|A,,C,3", "B>A=C C>A=B B>A=C C>A"),
        ("Who won?,Seat 1,Seat 2|B,A,B|Draw,A,B", "B>A A=B"),
        ("P1,P2,P3,Winner|A,B,C,A & C", "A=C>B"),
        ("Player 1,Player 2,Player 3,Winner,2nd|A,B,C,C,B", "C>B>A"),
        ("Player 1,Player 2,Player 3,First,Winner|A,B,C,A,B", "B>A=C"),
        ("Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Winner|A,9,B,9,C,3,B", "B>A>C"),
        ("Player 1,Deck 1,Player 2,Deck 2,Winner|A,Elves,B,Rats,Rats", "B>A"),
        ('Timestamp,Who played?,Winner|1/5/2026 20:15:00,"A, B, C",B', "B>A=C"),
        ("Player 1,Player 2,Winner,First Player|A,B,B,A", "B>A"),
        ("White,Black,Winner|Al,Bo,Black|Al,Bo,Al", "Bo>Al Al>Bo"),
        ("Player 1,Player 2,Result|A,B,Player 2", "B>A"),
        ("Speler 1,Speler 2,Winnaar|Al,Bo,Bo|Al,Bo,gelijk", "Bo>Al Al=Bo"),
        ("Home,Away,Winner|Al,Bo,2|Al,Bo,X|Al,Bo,home", "Bo>Al Al=Bo Al>Bo"),
        ("Players,Winner|Al + Bo vs Cy + Di,Cy", "Cy+Di>Al+Bo"),
        ("Challenger,Opponent,Winner|A,B,B", "B>A"),
        ("Red 1,Red 2,Blue 1,Blue 2,Winner|A,B,C,D,blue", "C+D>A+B"),
        ("Team A,Team B,Winner|Al & Bo,Cy & Di,Team B", "Cy+Di>Al+Bo"),
    ],
    "winners and losers": [
        ("Timestamp,Winner,Loser|1/5/2026 20:15:00,B,A", "B>A"),
        ("Winner,Loser 1,Loser 2,Loser 3|B,C,A,", "B>A=C"),
        ("Winner,Opponent 1,Opponent 2|B,C,A", "B>A=C"),
        ("Winner 1,Winner 2,Loser 1,Loser 2|A,B,C,D|A,A,C,D", "A+B>C+D A>C+D"),
        ("Winner,Loser 1,Loser 2|Tie,A,B", "A=B"),
        ("Winner,Loser,Result|B,A,Draw|B,A,2-0", "A=B B>A"),
        ("Winner,Winner 2,Loser 1,Loser 2,Loser 3|A,,B,C,D|A,B,C,D", "A>B=C=D A+B>C+D"),
        ("Winner Offense,Winner Defense,Loser Offense,Loser Defense|A,B,C,D", "A+B>C+D"),
        ('Winner,Loser(s)|A,"B, C"', "A>B=C"),
        ('Winner,Loser|"Lee, Al","Ng, Bo"', "Lee, Al>Ng, Bo"),
        ("Winner,Loser,,Player,Total|B,A,,C,4", "B>A"),
        ('Winner,Losers|A,"B, C"', "A>B=C"),
        ('Winners,Losers|"A, D","B, C"', "A+D>B+C"),
        ("Loser,Loser Score,Winner,Winner Score,Reporter|A,3,B,11,A", "B>A"),
    ],
    "sides and scores": [
        ("Player 1,Score 1,Player 2,Score 2|A,3,B,10|A,-1,B,-1|A,0,B,-2", "B>A A=B A>B"),
        ("Player 1,Player 2,Score|A,B,3-11|A,B,6-4 3-6 7-6(5)|A,B,1/2-1/2", "B>A A>B A=B"),
        ("Players,Place|Al;Bo;Cy,2;1;3", "Bo>Al>Cy"),
        ('Players,Score|"Al, Bo","7, 10"', "Bo>Al"),
        ("Giocatore 1,Punti 1,Giocatore 2,Punti 2|A,3 pts,B,10*", "B>A"),
        ("Player 1,Score 1,Player 2,Score 2,Player 3,Score 3|A,DNF,B,3,C,9", "C>B>A"),
        ("Player,Points,Player,Points|A,3,B,10", "B>A"),
        ("Player A,Player B,Score A,Score B|X,Y,3,10", "Y>X"),
        ("red_1,red_2,blue_1,blue_2,red_score,blue_score,diff|A,B,C,D,7,10,-3", "C+D>A+B"),
        ("Red offense,Red defense,Blue offense,Blue defense,Red goals,Blue goals|A,B,C,D,7,10", "C+D>A+B"),
        ("Home,Score,Score,Away|Al,1,2,Bo", "Bo>Al"),
        ("Player,Opponent,Match Result|A,B,Loss", "B>A"),
        ("Player 1,Player 2,Who won the toss?,Score 1,Score 2|A,B,A,1,2", "B>A"),
        ("Home,Away,Home Score,Away Score|A,B,1,2", "B>A"),
        ("Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Team 1 Score,Team 2 Score|A,B,C,D,1,2",
         "C+D>A+B"),
        ("Player 1,Team 1,Score 1,Player 2,Team 2,Score 2|A,Spain,1,B,Peru,2", "B>A"),
        ("Player 1,Place 1,Score 1,Player 2,Place 2,Score 2|A,2,50,B,1,10", "B>A"),
        ("Player,Opponent,Score,Opponent Score|A,B,1,2", "B>A"),
        ("Player,Opponent,Result|A,B,L|A,B,W|A,B,draw", "B>A A>B A=B"),
        ('Player 1,Score 1,Player 2,Score 2|A,"1,200",B,950|A,"9.5",B,10', "A>B B>A"),
        ('Player 1,Score 1,Player 2,Score 2|A,1.200,B,950|A,"9,5",B,10', "A>B B>A"),
    ],
    "a row per player": [
        ("Game ID,Player,Place|1,A,2|2,A,1st|1,B,1|2,B,2nd", "B>A A>B"),
        ("Jogo,Nome do jogador,Posição|1,A,2º|1,B,1º", "B>A"),
        ("Game ID,Team,Player,Won|1,Red,A,yes|,,B,|,Blue,C,no|,,E,", "A+B>C+E"),
        ("Game ID,Team,Player,Winner|1,Red,A,Blue|1,Red,B,|1,Blue,C,|1,Blue,E,", "C+E>A+B"),
        ("ID,Game ID,Player,Score|1,1,A,2|2,1,B,3|3,2,A,4|4,2,B,1", "B>A A>B"),
        ("Season,Game ID,Player,Place|I,1,A,1|I,1,B,2|II,1,A,2|II,1,B,1", "A>B B>A"),
        (f"Date,Player,Place,Round|{D},A,1,9|{D},B,2,9|{D},C,3,4|{D},E,4,4", "A>B>C>E"),
        ("Game,Name,Score|1,A,2|1,B,7|1,C,7", "B=C>A"),
        ("Game ID,Player,Won|1,A,no|1,B,yes|1,C,", "B>A=C"),
        ("Game ID,Player,Winner|1,A,B|1,B,B|1,C,B", "B>A=C"),
        ("Game ID,Player,Score,Winner|1,A,9,FALSE|1,B,9,TRUE|1,C,1,FALSE", "B>A>C"),
        ("Game ID,Player,Score,Place|1,A,90,2|1,B,10,1", "B>A"),
        ("Game ID,Player,Score,Place|1,A,50,2|1,B,50,1|1,C,10,", "B>A>C"),
        ("Game ID,Player,Team,Place|1,A,x,1|1,B,y,2|1,C,X,1|1,D,,3", "A+C>B>D"),
        ("Game ID,Player,Team,Score|1,A,x,5|1,C,x,5|1,B,y,3|1,D,y,4", "A+C>B+D"),
        (f"Game ID,Date,Player,Place|1,{D},A,1|,,B,2|2,{D},A,2|,,B,1", "A>B B>A"),
        (f"Game,Date,Player,Place|1,{D},A,1|1,{D},B,2|1,2026-01-06,A,2|1,2026-01-06,B,1", "A>B B>A"),
        (f"Date,Player,Score|{D},A,1|{D},B,2|2026-01-06,A,2|2026-01-06,B,1", "B>A A>B"),
        (f"Date,Game,Player,Score|{D},Azul,A,1|{D},Azul,B,2|{D},Go,A,2|{D},Go,B,1", "B>A A>B"),
        (f"Date,Pod,Player,Won|{D},1,A,yes|{D},1,B,no|{D},2,C,yes|{D},2,E,no", "A>B C>E"),
        ("Game,Game #,Player,Score|Go,1,A,2|Go,1,B,1|Azul,1,C,2|Azul,1,E,1", "A>B C>E"),
        ("Game ID,Player,Place|1,A,1|1,B,7|2,A,5|2,B,3", "A>B B>A"),
        (f"Game ID,Timestamp,Player,Place|1,{D} 23:59,A,1|1,2026-01-06 00:01,B,2", "A>B"),
        (f"Date,Place,Player,Score|{D},Pub,A,1|{D},Pub,B,2", "B>A"),
    ],
    "a column per player": [
        (f"Date,Al,Bo,Cy|{D},0,1,0|{D},1,,0", "Bo>Al=Cy Al>Cy"),
        (f"Date,Al,Bo,Cy,Where|{D},lost,WON,L,Pub", "Bo>Al=Cy"),
        (f"Date,Al Place,Al Deck,Bo Place,Bo Deck,Damage|{D},2,Elves,1,Rats,40", "Bo>Al"),
        (f"Date,Result [Al],Result [Bo]|{D},Lost,Won", "Bo>Al"),
        (f"Date,Al,Bo,Cy|{D},2nd,1st,3rd|{D},First,Third,Second", "Bo>Al>Cy Al>Cy>Bo"),
        (f"Date,Al,Bo,Winner|{D},W,L,Al|{D},L,W,Bo", "Al>Bo Bo>Al"),
        (f"Date,Al,Bo,Cy,Winner|{D},TRUE,TRUE,FALSE,Bo|{D},x,x,x,Cy", "Bo>Al Cy>Al=Bo"),
        (f"Date,Al Score,Victor Score|{D},4,7", "Victor>Al"),
        (f"Date,Al Place,Bo Place,My Place|{D},3,2,1", "My>Bo>Al"),
        (f"Date,Al Score,Bo Score,Top Score|{D},30,20,30", "Al>Bo"),
        (f"Date,Al Score,Max Score|{D},50,60", "Max>Al"),
        (f",Al,,Bo,|Date,Place,Deck,Place,Deck|{D},2,Elves,1,Rats", "Bo>Al"),
        (f"Datum,Al Punkte,Bo Punkte|{D},4,7", "Bo>Al"),
    ],
}
# Bare numbers under names are asked about. For these, the reading that is suggested is right.
NUMBERS = [
    (f"Date,Al,Bo,Cy|{D},2,1,3|{D},1,-,2|{D},1,1,", "Bo>Al>Cy Al>Cy Al=Bo"),
    (f"Date,Al,Bo,Cy|{D},20,41,33|{D},10,x,12", "Bo>Cy>Al Cy>Al"),
    (f"Date,Al,Bo,Cy,Winner,Rounds|{D},30,30,10,Bo,9", "Bo>Al>Cy"),
    (f"Date,Al,Bo|{D},10,20|{D},30,5|Total,40,25", "Bo>Al Al>Bo"),
    (f"Date,Al,Bo|{D},10,20|{D},30,5|{D},7,8|,47,33", "Bo>Al Al>Bo Bo>Al"),
    (f"Date,Al,Bo,High Score,Low Score,Game length,Race #|{D},45,52,52,45,90,1", "Bo>Al"),
    (f"Date,Al,Bo,Al Total,Bo Total|{D},45,20,45,20|{D},10,15,55,35", "Al>Bo Bo>Al"),
    (f"Date,Al,Guest,Guest|{D},2,1,3", "Guest>Al>Guest"),
    (f"Date,Al,Bo,,Player,Total|{D},20,45,,Al,20", "Bo>Al"),
    (f"Date,Al,Max,Ji-won,Bracket|{D},50,60,55,3", "Max>Ji-won>Al"),
    (f"Date,Al,Bo,Cy,Di|{D},50,40|{D},45,55|{D},60,52", "Al>Bo Bo>Al Al>Bo"),
    (f"Timestamp,Your name,Al,Bo|{D},Al,2,1", "Bo>Al"),
    (f"Date,Al,Bo,Cy|{D},DNF,1,2|{D},2,away,1", "Bo>Cy>Al Cy>Al"),
    ("Al,Bo|10,20|30,5", "Bo>Al Al>Bo"),
]

# fmt: on


@pytest.mark.parametrize(
    ("layout", "log", "games"), [(layout, *case) for layout, cases in READINGS.items() for case in cases]
)
def test_reads(layout, log, games):
    report = rated(log)
    assert (games_of(report), report.log.layout, cells_of(report)) == (games, layout, [])


def after_one_tick(log, **tabs):
    return rated(log, *asked(log, **tabs).options[0].lines, **tabs)


@pytest.mark.parametrize(("log", "games"), NUMBERS)
def test_numbers_under_names_take_one_tick(log, games):
    report = after_one_tick(log)
    assert (games_of(report), report.log.layout, cells_of(report)) == (games, "a column per player", [])


def test_players_settles_a_header_that_is_also_a_name():
    assert games_of(after_one_tick(f"Date,Al,Bo,Win,Day|{D},50,40,60,45", Players="Player|Win|Day")) == "Win>Al>Day>Bo"


def test_only_an_undated_row_below_a_grid_is_a_summary():
    report = after_one_tick(f"Timestamp,When,Al,Bo|{D},Tonight,1,2|{D},Tonight,2,1|,Wins,1,1")
    assert (games_of(report), cells_of(report)) == ("Al>Bo Bo>Al", ["B4"])
    assert games_of(after_one_tick([["Date", "Al", "Bo"], [Cell("Monday", 46027), "2", "1"]])) == "Bo>Al"


def test_says_how_it_read_the_log():
    log = rated("When,WO,Loser,Weather|02/01/2026,A,B,wet", "Column WO=Winner", locale="en_GB").log
    assert log.describe() == 'Read "Games" as winners and losers (dates day first).'
    assert log.readings[0].meanings == [("When", "date"), ("WO", "winner"), ("Loser", "loser")]
    assert log.readings[0].ignored == ["Weather"]


@pytest.mark.parametrize(
    "log",
    [
        "1st,1st deck,2nd,2nd deck|A,Elves / Rats,B,Angels",
        "Player 1,Commander,Player 2,Commander,Winner|B,Angels,A,Elves / Rats,A",
        "Winner,Winner Deck,Loser,Loser Deck|A,Elves / Rats,B,Angels",
        "Player 1,Faction 1,Score 1,Player 2,Faction 2,Score 2|B,Angels,1,A,Elves / Rats,2",
        "Game ID,Player,Deck,Place|1,A,Elves / Rats,1|1,B,Angels,2",
        "A's Place,A's Deck,Bo Place,Bo Deck|1,Elves / Rats,2,Angels".replace("A's", "Al's"),
    ],
)
def test_every_layout_carries_decks_and_never_splits_one(log):
    assert [seat.deck for seat in rated(log).game_list[0].seats] == ["Elves / Rats", "Angels"]


NAMES = ["Ann", "Ben", "Cleo", "Dev", "Esme", "Zoë", "李雷", "Mary Jo"]


@st.composite
def random_games(draw, teams, ties):
    """A game is its places, best first. A place is its tied sides, and a side is its players."""
    games = []
    for _ in range(draw(st.integers(1, 6))):
        players = draw(st.permutations(NAMES))[: draw(st.integers(2, 6))]
        game = [[[players[0]]]]
        for index, player in enumerate(players[1:], 2):
            step = draw(st.sampled_from(["next", *["tie"] * ties, *["team"] * (teams and index < len(players))]))
            (game if step == "next" else game[-1] if step == "tie" else game[-1][-1]).append(
                [[player]] if step == "next" else [player] if step == "tie" else player
            )
        games.append(game)
    return games


def sides(game):
    return [(place, side) for place, tied in enumerate(game, 1) for side in tied]


def winner_only(game):
    return [game[0][:1], [side for _, side in sides(game)[1:]]]


def finishing_order(games, rng):
    rows = ([D, *(" = ".join(map("/".join, tied)) for tied in game)] for game in games)
    return [["Date", "1st", "2nd", "3rd", "4th", "5th", "6th"], *rows], games


def seats_and_winner(games, rng):
    rows = [["Winner", *(f"Player {seat}" for seat in range(1, 7))]]
    for game in games:
        seats = rng.sample([" + ".join(side) for _, side in sides(game)], len(sides(game)))
        winner = " + ".join(game[0][0])
        rows.append([rng.choice([winner, f"Player {seats.index(winner) + 1}", str(seats.index(winner) + 1)]), *seats])
    return rows, map(winner_only, games)


def winners_and_losers(games, rng):
    rows = ([" & ".join(side) for _, side in sides(game)] for game in games)
    return [["Winner", *(f"Loser {seat}" for seat in range(1, 6))], *rows], map(winner_only, games)


def sides_and_scores(games, rng):
    rows = [[header for seat in range(1, 7) for header in (f"Player {seat}", f"Score {seat}")]]
    for game in games:
        shuffled = rng.sample(sides(game), len(sides(game)))
        rows.append([cell for place, side in shuffled for cell in ("/".join(side), str(20 - 7 * place))])
    return rows, games


def player_rows(games, rng):
    rows = [
        [str(number), player, f"Side {team}", str(place)]
        for number, game in enumerate(games, 1)
        for team, (place, side) in enumerate(sides(game))
        for player in side
    ]
    return [["Game ID", "Player", "Team", "Place"], *rng.sample(rows, len(rows))], games


def player_columns(games, rng):
    places = [{side[0]: str(place) for place, side in sides(game)} for game in games]
    rows = ([D, *(game.get(name, rng.choice(["", "-"])) for name in NAMES)] for game in places)
    return [["Date", *(f"{name} Place" for name in NAMES)], *rows], games


@pytest.mark.parametrize(
    "write", [finishing_order, seats_and_winner, winners_and_losers, sides_and_scores, player_rows, player_columns]
)
@given(data=st.data(), rng=st.randoms(use_true_random=False))
@pytest.mark.slow
def test_random_games_are_read_back(write, data, rng):
    rows, games = write(data.draw(random_games(teams=write is not player_columns, ties=True)), rng)
    spelled = (">".join("=".join(sorted("+".join(sorted(s)) for s in tied)) for tied in game) for game in games)
    assert games_of(rated(rows)) == " ".join(spelled)
