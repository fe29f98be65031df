"""A row per game, from the keeper's answers. It comes to one of the layouts that headers give."""

from collections.abc import Sequence
from dataclasses import replace

from podrank.model import values
from podrank.model.answers import (
    ALONE,
    ALTERNATE,
    ALWAYS_PLAYING,
    FEWEST,
    FIRST_TO_LAST,
    HALVES,
    LAST_TO_FIRST,
    LIST,
    LOSER,
    MARKS,
    MOST,
    NAME_COLUMNS,
    NAME_ORDER,
    NONE,
    PLACES,
    RESULT_COLUMNS,
    SCORELINE,
    SIDES,
    WINNER,
    WINNER_FIRST,
)
from podrank.model.cells import Cell
from podrank.model.text import fold, listed, quote
from podrank.model.values import listed_results
from podrank.reading.extraction.columns import MOST_COMPARED, Column, Columns, pools
from podrank.reading.extraction.mapping import LAST_PLACE, Chair, Layout, Lists, Mapping, Naming, Slot
from podrank.reading.extraction.table import Cells
from podrank.reading.finding.interview.answers import Given
from podrank.reading.finding.interview.names import ask_names, has_several_names
from podrank.reading.finding.interview.question import PICK_TEXT, Option, Question
from podrank.reading.finding.interview.results import (
    Results,
    ask_about_numbers,
    ask_marks,
    ask_meaning,
    hold_numbers,
    with_direction,
)
from podrank.reading.finding.interview.steps import Interview, Step
from podrank.reading.finding.layouts.looks import cells_by_row, echoes, may_be_names, may_be_results, people_in
from podrank.reading.finding.layouts.slots import as_answered
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner, Role
from podrank.reading.wording import named

_PLAYERS = Step(
    "players",
    NAME_COLUMNS,
    "Which columns say who played? Tick each of them, but not one that only repeats the winner's name.",
    "The players are in {}",
    "No column says who played",
)
_SIDES = Step("sides", SIDES, "Who plays together?")
_RESULT = Step(
    "result",
    RESULT_COLUMNS,
    "Which columns say how the game ended, such as the winner or each side's score? "
    "If the winner's name is always written first, tick none.",
    "The result is in {}",
    "The order of the names says who won",
)
_ORDER = Step("order", NAME_ORDER, "What does the order of the names say?")
_ORDERS = {
    FIRST_TO_LAST: "The winner is first, the runner-up is next, and so on",
    WINNER_FIRST: "The winner is first, and the others are in no order",
    LAST_TO_FIRST: "The winner is last",
}
_MOST_BESIDE_A_KEEPER = 3  # columns of names
_A_STAND_IN = "Me"
_PARTNER = roles.words_of("Partner")


def by_answers(interview: Interview) -> Mapping:
    columns, usable = interview.columns, interview.usable
    names = interview.pick(_PLAYERS, lambda: list(filter(may_be_names, usable)), lambda: likely_names(columns))
    interview.note_columns_seen()
    keepers = _ask_keepers(interview, names)
    texts = [cell.text for column in names for cell in column.cells]
    is_list = ask_names(interview, texts, likely_a_list=len(names) == 1 or _is_a_winner_and_a_list(names)) == LIST
    chairs = [Chair(column, deck, is_list) for column, deck in zip(names, _decks(columns, names), strict=True)]
    seats = [*(Slot(name=name) for name in keepers), *(Slot((chair,)) for chair in chairs)]
    is_one_list = is_list and len(seats) == 1
    if is_one_list:
        seats = [Slot((chairs[0]._replace(is_table=True),), lists=Lists.EVERYONE)]
    if not seats:
        raise interview.again(_PLAYERS, "A game needs two players.")
    sides = _ask_sides(interview, seats)

    spare = [column for column in usable if may_be_results(column)]
    ticked = interview.pick(_RESULT, lambda: spare, lambda: _likely_results(columns, names, len(sides)))
    if not ticked:
        if len(seats) < 2 and not is_one_list:
            raise interview.again(_PLAYERS, "A game needs two players.")
        return _in_order(interview, sides)
    results = _ask_results(interview, ticked, sides, is_one_list)
    ask_marks(interview, results, "the player" if len(ticked) > 1 or is_one_list else _first_side(sides))
    return _with_results(interview, sides, names, results)


def _ask_keepers(interview: Interview, names: Sequence[Column]) -> list[str]:
    answers = interview.answers
    keepers = answers.items(ALWAYS_PLAYING)
    is_possible = len(names) <= _MOST_BESIDE_A_KEEPER or any("opponent" in column.words for column in names)
    if keepers is None and is_possible:
        likely = ", ".join(_likely_keepers(interview.columns, names))
        options = [Option("No, everyone is listed", NONE, answers.set(ALWAYS_PLAYING, NONE), ticked=not likely)]
        if likely:
            options.append(Option(f"Yes: {likely}", likely, answers.set(ALWAYS_PLAYING, likely), ticked=True))
        text = (
            "Is anyone in every game without being listed, such as you? If so, type their names, with commas between."
        )
        raise Question("keeper", text, options, PICK_TEXT, answers.setting(ALWAYS_PLAYING))
    words = f"In every game: {listed(keepers)}" if keepers else "Everyone who played is listed" if is_possible else ""
    interview.given.append(Given(ALWAYS_PLAYING, ", ".join(keepers or ()) or NONE, words))
    return keepers or []


def _likely_keepers(columns: Columns, names: Sequence[Column]) -> list[str]:
    if not names:  # two people who write down only who won
        winners = {fold(cell.text): cell.text for column in columns.players(Owner.WINNER) for cell in column.cells}
        people = [name for name in winners.values() if not values.is_draw(Cell(name))]
        return people if len(people) == 2 else []
    is_of_others = any("opponent" in column.words or column.words == _PARTNER for column in names)
    return [_A_STAND_IN] if is_of_others and not any("player" in c.words or "name" in c.words for c in names) else []


def _ask_sides(interview: Interview, seats: list[Slot]) -> list[list[Slot]]:
    half = (len(seats) + 1) // 2
    ways = {ALONE: [[seat] for seat in seats]}
    if len(seats) > 2:
        ways[HALVES] = [seats[:half], seats[half:]]
    if len(seats) > 2 and len(seats) == 2 * half:
        ways[ALTERNATE] = [seats[::2], seats[1::2]]
    labels = {way: " against ".join(map(_in_words, sides)) for way, sides in ways.items()}
    labels[ALONE] = "Everyone plays for themselves"
    are_headed_as_teams = all(
        len({seat.first.role.side.partition(" ")[0] for seat in side}) == 1 for side in ways.get(HALVES, ())
    )
    scores = [column for column in interview.columns if column.cells.are_scorelines or column.role.kind is Kind.SCORE]
    are_teams = ALTERNATE in ways and (are_headed_as_teams or 0 < len(scores) <= 2 or seats[0].name)
    return ways[interview.choose(_SIDES, labels, list(dict.fromkeys([HALVES if are_teams else ALONE, *ways])))]


def _in_words(side: Sequence[Slot]) -> str:
    return " + ".join(
        seat.name or (quote(seat.first.label) if seat.first.header else f"column {seat.first.label}") for seat in side
    )


def _first_side(sides: Sequence[Sequence[Slot]]) -> str:
    return sides[0][0].name or f"the player in {named([sides[0][0].first])}"


def _as_one(side: Sequence[Slot], number: int) -> Slot:
    name = " + ".join(seat.name for seat in side if seat.name)
    chairs = tuple(chair for seat in side for chair in seat.chairs)
    return Slot(chairs, name, Lists.TEAM if len(side) > 1 else side[0].lists, str(number))


def _in_order(interview: Interview, sides: list[list[Slot]]) -> Mapping:
    order = interview.choose(_ORDER, _ORDERS, list(_ORDERS) if len(sides) > 2 else [FIRST_TO_LAST])
    slots = [_as_one(side, number) for number, side in enumerate(sides, 1)][:: -1 if order == LAST_TO_FIRST else 1]
    if len(slots) == 1:
        slots = [slots[0]._replace(chairs=(slots[0].chairs[0]._replace(is_table=False),), lists=Lists.IN_ORDER)]
    ranked = (slot._replace(rank=min(n, 2) if order == WINNER_FIRST else n) for n, slot in enumerate(slots, 1))
    return _mapping(interview, Layout.FINISHING_ORDER, list(ranked), [], Owner.PLACE)


def _ask_results(
    interview: Interview, ticked: list[Column], sides: list[list[Slot]], is_one_list: bool
) -> list[Results]:
    rows = interview.columns.table.sample.rows
    # How many columns can hold a result for each: one for each side, or for each player.
    counts = {1} if is_one_list else {len(sides), sum(map(len, sides))}
    if is_one_list:
        ticked = [replace(c, cells=_items(c)) if c.cells.mostly(_lists_figures) else c for c in ticked]

    def cells(columns: Sequence[Column]) -> list[list[Cell]]:
        games = cells_by_row(rows, columns)
        return [list(map(Cell, listed_results(game[0].text))) for game in games if game] if is_one_list else games

    def possible(columns: Sequence[Column]) -> list[str]:
        """Between two sides, one column can also hold the first side's margin."""
        is_duel, is_lone, is_each = len(sides) == 2 or is_one_list, len(columns) == 1, len(columns) in counts
        found = {
            **dict.fromkeys((WINNER, LOSER), is_lone or not any(c.cells.are_numbers for c in columns)),
            **dict.fromkeys((MOST, FEWEST), is_each or (is_duel and is_lone)),
            PLACES: is_each,
            MARKS: is_each or is_lone,
            SCORELINE: is_duel and any(column.cells.share(values.any_scoreline) for column in columns),
        }
        return [meaning for meaning, is_possible in found.items() if is_possible]

    numbers = [c for c in ticked if not c.cells or (hold_numbers(c.cells) and not c.cells.are_scorelines)]
    figures = [column for column in ticked if column.cells.are_numbers]  # which may be only 1s and 0s so far
    numbers = figures if len(figures) in counts and len(figures) < len(ticked) and not is_one_list else numbers
    if len(numbers) == len(ticked) and len(numbers) not in counts:  # the winner's seat, or places, beside scores
        by_size = sorted(numbers, key=lambda c: max((values.score(cell) or 0 for cell in c.cells), default=0))
        numbers = [column for column in numbers if column in by_size[-len(sides) :]]
    first = [column for column in ticked if column not in numbers]
    if first and len(numbers) in counts and possible(first):
        return [ask_meaning(interview, first, possible(first), cells), ask_about_numbers(interview, numbers, cells)]
    if not possible(ticked):
        raise interview.again(_RESULT, f"Tick one column of numbers for each of the {len(sides)} sides.")
    return [ask_meaning(interview, ticked, possible(ticked), cells)]


def _lists_figures(cell: Cell) -> bool:
    items = listed_results(cell.text)
    return len(items) > 1 and all(values.is_result(Cell(item)) for item in items)


def _items(column: Column) -> Cells:
    return Cells(Cell(item) for cell in column.cells for item in listed_results(cell.text))


def _with_results(
    interview: Interview, sides: list[list[Slot]], names: Sequence[Column], results: Sequence[Results]
) -> Mapping:
    """Result columns pair with the sides from left to right, or else with the players."""
    own = [each for each in results if each.meaning not in (WINNER, LOSER, SCORELINE)]
    if any(len(each.columns) > len(sides) for each in own):
        slots = [seat._replace(side=str(number)) for number, side in enumerate(sides, 1) for seat in side]
    else:
        slots = [_as_one(side, number) for number, side in enumerate(sides, 1)]
    for each in own:
        slots[: len(each.columns)] = map(each.put_in, slots, each.columns)
    for column in (column for each in results if each.meaning in (WINNER, LOSER) for column in each.columns):
        if _names_someone_else(interview.columns, column, names, slots):
            slots.append(Slot((Chair(column),), side=str(len(slots) + 1)))
    if len(slots) < 2 and not any(slot.lists is Lists.EVERYONE for slot in slots):
        raise interview.again(_PLAYERS, "A game needs two players.")
    has_winner = len(own) < len(results) and results[0].meaning != SCORELINE
    layout = Layout.SEATS_AND_WINNER if has_winner else Layout.SIDES_AND_SCORES
    return _mapping(interview, layout, slots, results, Owner.SEAT)


def _names_someone_else(columns: Columns, column: Column, names: Sequence[Column], slots: Sequence[Slot]) -> bool:
    """Whether the winner is written only there, beside a list of those who lost."""
    if column in names or not column.cells.are_names or any(slot.name for slot in slots):
        return False
    words = {word for other in names for word in (*other.words, *roles.words_of(other.header), fold(other.header))}
    is_a_side = column.cells.mostly(lambda cell: len(cell.text) == 1 or not words.isdisjoint(roles.words_of(cell.text)))
    seated = (
        fold(row.at(column.index).text) in fold(row.at(other.index).text)
        for row in columns.table.sample.rows
        if row.at(column.index).text
        for other in (*names, *columns.having(Kind.DECK, Owner.SEAT))
    )
    return not is_a_side and not any(seated) and "team" not in roles.words_of(column.cells[0].text)


def _mapping(
    interview: Interview, layout: Layout, slots: Sequence[Slot], results: Sequence[Results], owner: Owner
) -> Mapping:
    given = {column: each.role for each in results for column in each.columns}
    for slot in slots:
        side = str(slot.rank) if slot.rank else slot.side
        given |= {column: given[column]._replace(owner=owner, side=side) for column in slot.own}
        for member, chair in enumerate(slot.chairs, 1):
            given[chair.column] = Role(Kind.PLAYER, owner, side, member if len(slot.chairs) > 1 else 0)
    columns = with_direction(as_answered(interview.columns, given), results)
    namings = [
        Naming(replace(column, role=each.role._replace(member=number)), 1 if each.meaning == WINNER else LAST_PLACE)
        for each in results
        if each.meaning in (WINNER, LOSER)
        for number, column in enumerate(each.columns, 1)
    ]
    scorelines = [column for each in results if each.meaning == SCORELINE for column in each.columns]
    return Mapping(columns, layout, tuple(slots), tuple(namings), tuple(scorelines))


def _decks(columns: Columns, names: Sequence[Column]) -> list[Column | None]:
    """Each player's deck: the column that is headed as theirs, or else one each from left to right."""
    decks = [column for column in columns.having(Kind.DECK, *Owner) if column not in names]
    seated = [column for column in decks if column.role.owner is not Owner.WINNER]
    numbers = [column.role.side for column in seated]
    count_the_seats = numbers == [str(seat) for seat in range(1, len(names) + 1)]
    go_by_headers = sorted(numbers) == sorted(column.role.side for column in names)
    if len(seated) == len(names) and (not any(numbers) or (count_the_seats and not go_by_headers)):
        return list(seated)
    return [
        next((d for d in decks if d.role[1:] in (column.role[1:], (Owner.SEAT, str(seat), 0))), None)
        for seat, column in enumerate(names, 1)
    ]


def likely_names(columns: Columns) -> list[Column]:
    """The columns that are headed as players, or that share their names, without one that repeats the winner."""
    people, games = people_in(columns), [(row,) for row in columns.table.sample.rows]
    headed = [column for column in people if column.role.kind is Kind.PLAYER and column.header]
    lists = [column for column in people if column.cells.mostly(lambda cell: has_several_names(cell.text))]
    pool = next(iter(pools(people)), lists[:1] or people[:2])
    stems = {roles.stem(column.header) for column in pool if column.header}
    # Whoever is always Red shares no names with Blue and Green.
    fixed = [c for c in people if c.header and roles.stem(c.header) in stems and len(c.cells.pool) == 1]
    found = [column for column in people if column in (*pool, *headed, *fixed)]
    if len(found) == 1 and found[0].role.owner is Owner.WINNER:
        return []
    for column in reversed(found):
        is_headed_as_winner = (
            column.role.owner is Owner.WINNER and len(found) > 2 and not columns.players(Owner.LOSER, Owner.PLACE)
        )
        if is_headed_as_winner or echoes(column, found, games):
            found.remove(column)
    return found


def _is_a_winner_and_a_list(names: Sequence[Column]) -> bool:
    """As a form asks: one name, and then tick boxes for the others."""
    return len(names) == 2 and [any("," in cell.text for cell in column.cells) for column in names] == [False, True]


def _likely_results(columns: Columns, names: Sequence[Column], sides: int) -> list[Column]:
    kinds, games = (Kind.UNKNOWN, Kind.PLAYER, Kind.SCORELINE, *RESULT_KINDS), [(r,) for r in columns.table.sample.rows]
    spare = [c for c in columns if c.cells and c not in names and c.role.kind in kinds][:MOST_COMPARED]
    scorelines = [
        column
        for column in spare
        if column.cells.mostly(values.any_scoreline) and not column.cells.mostly(values.duration)
    ]
    figures = [column for column in spare if column.cells.are_results or column.cells.mostly(_lists_figures)]
    siblings: dict[object, list[Column]] = {}
    for column in sorted(figures, key=lambda column: column.role.kind is Kind.UNKNOWN):
        siblings.setdefault(
            roles.stem(column.header) if column.role.kind is Kind.UNKNOWN else column.role.kind, []
        ).append(column)
    marks = [column for column in figures if not hold_numbers(column.cells)]
    beside = [column for column in figures if columns.all[column.index - 1] in names]
    in_order = (
        [column for column in spare if column.role.owner is Owner.WINNER and column.role.kind is Kind.PLAYER][:1],
        *(each for each in (*siblings.values(), beside) if len(each) == sides),
        [column for column in scorelines if roles.stem(column.header) == roles.stem(scorelines[0].header)],
        [column for column in spare if not column.cells.are_results and echoes(column, names, games)][:1],
        figures if len(figures) == sides else [],
        sorted(marks, key=lambda column: column.role.kind is Kind.UNKNOWN)[:1],
    )
    return next(filter(None, in_order), [])
