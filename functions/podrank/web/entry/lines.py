"""The rows for a posted game. A correction keeps whatever it does not send from the game that it replaces."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.entered import EnteredRow, EnteredValue
from podrank.model.nights import night_at
from podrank.reading.names import person_called
from podrank.web.entry.form import PostedGame, SentCells
from podrank.web.entry.ledger import Ledger

_TEXTS = ("Title", "Player", "Deck", "Round ID")
_OF_THE_GAME = ("Title", "Table Zap", "Round ID", "Table")
_OF_A_PLAYER = ("Player", "Team", "Place", "Deck", "Seat", "Score")


def lines_for(posted: PostedGame, ledger: Ledger) -> list[EnteredRow]:
    old_rows = ledger.entered.game(posted.replaces).rows if posted.replaces in ledger.entered.versions else []
    shared: SentCells = {"Game ID": posted.id, "Entered": ledger.now.replace(tzinfo=None)}
    shared["Date"] = posted.day or _night_of(posted, ledger)
    if old_rows:
        shared |= _kept(old_rows, _OF_THE_GAME, ledger) | {"Replaces": posted.replaces}
    elif ledger.round and posted.cells.get("Round ID") == ledger.round.id:
        shared["Title"] = ledger.round.title or ""

    old = [_kept([row], _OF_A_PLAYER, ledger) | _users_cells(row, ledger) for row in old_rows]
    old_rows_of: defaultdict[str, list[SentCells]] = defaultdict(list)  # guests share a name
    for cells in old:
        old_rows_of[person_called(str(cells["Player"]), ledger.names)].append(cells)

    def with_old_cells(sent: EnteredRow) -> SentCells:
        earlier = old_rows_of[person_called(str(sent["Player"]), ledger.names)]
        return {**(earlier.pop(0) if earlier else {}), **sent}

    players = list(map(with_old_cells, posted.players_cells())) or old
    shared |= posted.cells | ({} if old_rows else _place_in_the_round(posted, ledger))
    return [{**shared, **own, "Line": line} for line, own in enumerate(players, 1)]


def _place_in_the_round(posted: PostedGame, ledger: Ledger) -> SentCells:
    """The players may have been moved since their phone showed the table, and a bye may be sent with no round."""
    current, table = ledger.round, posted.cells.get("Table")
    if not current:
        return {}

    def people(names: Iterable[str]) -> set[str]:
        return {person_called(name, ledger.names) for name in names if not ledger.names.is_guest(name)}

    own = people(posted.players.values())
    if len(posted.players) == 1 and own and own <= people(current.out) and posted.day in (None, current.day):
        if posted.cells.get("Round ID", current.id) != current.id:
            return {}
        return {"Round ID": current.id, "Title": posted.cells.get("Title") or current.title or ""}
    seated = {number: people(names) for number, names in enumerate(current.tables, 1)}
    is_moved = any(own & others for number, others in seated.items() if number != table)
    if posted.cells.get("Round ID") != current.id or table not in seated or not is_moved:
        return {}
    return {"Table": next((number for number, others in seated.items() if 2 * len(own & others) > len(own)), "")}


def _night_of(posted: PostedGame, ledger: Ledger) -> date:
    """For a game that was sent with no date."""
    corrected = ledger.read([posted.replaces]).played if posted.replaces in ledger.entered.versions else []
    days = (game.occasion.day for _, game in corrected if game.occasion.entered_as == posted.replaces)
    return next(filter(None, days), night_at(ledger.now))


def _kept(rows: list[Row], headers: tuple[str, ...], ledger: Ledger) -> SentCells:
    """Under each header, the first of these rows' cells that is filled."""
    found: SentCells = dict.fromkeys(headers, "")
    for header in headers:
        cells = (ledger.entered.cell(row, header) for row in rows)
        if cell := next((each for each in cells if each.text), None):
            found[header] = cell.text if header in _TEXTS else _value_of(cell)
    return found


def _users_cells(row: Row, ledger: Ledger) -> SentCells:
    ours = set(ledger.entered.columns.values())
    return {index: _value_of(cell) for index, cell in enumerate(row.cells) if cell.text and index not in ours}


def _value_of(cell: Cell) -> EnteredValue:
    """A plain number or a tick stays one. Anything else is kept as it was shown."""
    if cell.text in ("TRUE", "FALSE"):
        return cell.text == "TRUE" or ""
    number = values.number(Cell(cell.text))
    if number is None or (cell.number is None and f"{number:.15g}" != cell.text):
        return cell.text
    number = number if cell.number is None else cell.number
    return int(number) if number == int(number) else number
