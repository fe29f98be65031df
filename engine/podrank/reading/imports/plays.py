"""One imported play to a game, or to the reason why it is none."""

from enum import StrEnum

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.games import Game, Occasion, Seat, Unrated, UnratedReason
from podrank.model.imports import ImportedPlay, ImportedSeat
from podrank.model.problems import Address, Problem, Skip
from podrank.model.settings import Settings
from podrank.model.text import quote
from podrank.reading.extraction.assembly import game_of, unrated
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.direction import Sign, lowest_won
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.games import too_many_sides
from podrank.reading.imports.people import People
from podrank.reading.imports.results import is_one_team, places_in, sides_of
from podrank.reading.imports.scores import score_in

_GUEST = "Guest"


class NoGame(StrEnum):
    """Why a play is only counted. These are too usual to be a problem each."""

    NO_PLAYERS = "no players"
    ONE_PLAYER = "one player"
    NO_WINNER = "no winner"


def is_cooperative(play: ImportedPlay) -> bool:
    """It matters only where all won, or none did."""
    return play.is_cooperative or is_one_team(play.seats)


class PlayReader:
    def __init__(self, settings: Settings, cast: Cast, people: People) -> None:
        self._settings, self._cast, self._people = settings, cast, people
        names = (name for name in (_GUEST, *settings.guests) if not values.is_nobody(Cell(name)))
        self._guest = next(filter(cast.names.is_guest, names), _GUEST)
        self.signs: list[Sign] = []
        self.problems: list[Problem] = []

    def outcome(self, play: ImportedPlay, occasion: Occasion, address: Address) -> Game | Unrated | NoGame:
        """Raises Skip if it cannot be rated."""
        if play.has_unknown_player and not play.is_void:
            raise Skip(address, "This play has a player whom the file does not list.", "Export it from the app again.")
        if not play.seats:
            return NoGame.NO_PLAYERS
        if play.is_void:
            return Unrated(occasion, self._seats(play, address), UnratedReason.VOID)
        if len(play.seats) == 1:
            return NoGame.ONE_PLAYER
        winners = sum(seat.won for seat in play.seats)
        if not winners and not is_cooperative(play):
            return NoGame.NO_WINNER
        sides = sides_of(play.seats, self._seats(play, address), address)
        _check_nobody_is_there_twice(sides, address)
        if winners in (0, len(play.seats)):
            why = UnratedReason.WON_TOGETHER if winners else UnratedReason.LOST_TOGETHER
            return unrated(occasion, sides, why)._replace(sizes=())  # they were one side, however they are listed
        if len(sides) > self._settings.most_sides:
            raise Skip(address, *too_many_sides(len(sides), self._settings))
        self._check_scores(play, address)
        if (is_lowest := lowest_won(sides)) is not None:
            self.signs.append((occasion, is_lowest))
        return game_of(occasion, sides, places_in(sides), zap=False)

    def _seats(self, play: ImportedPlay, address: Address) -> tuple[Seat, ...]:
        return tuple(self._seat(recorded, address) for recorded in play.seats)

    def _seat(self, recorded: ImportedSeat, address: Address) -> Seat:
        name = self._guest if recorded.is_guest else self._people.name_of(recorded, address)
        role = "" if values.is_nobody(Cell(recorded.role)) else recorded.role
        name, deck, is_guest = self._cast.member(name, role, address)
        return Seat(name, deck, is_guest or recorded.is_guest, address.row, 0, score_in(recorded.score))

    def _check_scores(self, play: ImportedPlay, address: Address) -> None:
        for seat in play.seats:
            if not values.is_nobody(Cell(seat.score)) and score_in(seat.score) is None:
                what = f"{quote(seat.score)} cannot be read as a score, so the play was rated without it."
                self.problems.append(Problem(address, what, "In the app, type a plain number, or a sum with + and -."))


def _check_nobody_is_there_twice(sides: list[Entrant], address: Address) -> None:
    seated: set[str] = set()
    for seat in (seat for side in sides for seat in side.seats if not seat.guest):
        if seat.player in seated:
            what = f"{quote(seat.player)} is in this play twice."
            raise Skip(address, what, "If they are two people, give each a name of their own in the app.")
        seated.add(seat.player)
