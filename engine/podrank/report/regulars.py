"""Who plays in a log and with what, to offer at the table and to check a new name against."""

from collections import Counter, defaultdict
from difflib import get_close_matches

from podrank.model.emails import masked
from podrank.model.games import Game, Unrated, UnratedReason
from podrank.model.lazy import lazy
from podrank.model.text import fold, squash
from podrank.reading.entered import has_scores
from podrank.reading.log import Log
from podrank.reading.names import Names

_GAMES_FOR_USUAL_DECKS = 30
_ALIKE, _MOST_ALIKE = 0.75, 3
_SHORTEST_SHORT_FORM = 3  # Dan for Daniel


class Regulars:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._names = Names(log.roster, log.settings.guests)
        self._retired = log.roster.retired
        played = (game for game in reversed(log.played) if isinstance(game, Game | Unrated))
        self._latest_first = [game for game in played if isinstance(game, Game) or game.why is not UnratedReason.VOID]
        self._last_played: dict[str, int] = {}  # in days
        self._decks: defaultdict[str, list[str]] = defaultdict(list)
        for game in self._latest_first:
            for seat in (seat for seat in game.seats if not seat.guest):
                self._last_played.setdefault(seat.player, game.occasion.day.toordinal() if game.occasion.day else 0)
                if seat.deck:
                    self._decks[seat.player].append(seat.deck)
        listed = sorted({name for name in log.roster.names.values() if not self.is_guest(name)}, key=fold)
        self._spellings = {fold(name): name for name in (*listed, *self._last_played)}

    @property
    def players(self) -> list[str]:
        """Recent players first, then those who are only in Players, then the retired.

        Each night's are in the order of the alphabet, so that a name stays where the thumb left it between games.
        """
        days = self._last_played
        recent = sorted(days, key=lambda name: (-days[name], fold(name) if days[name] else ""))
        return sorted(dict.fromkeys([*recent, *self._spellings.values()]), key=self._retired.__contains__)

    @property
    def titles(self) -> list[str]:
        """The titles that have been played, latest first."""
        return list({game.occasion.title: None for game in self._latest_first if game.occasion.title})

    @lazy
    def scored_titles(self) -> dict[str, bool]:
        """The titles that were last logged with scores, each with whether the lowest won. "" stands for no title."""
        latest = {game.occasion.title: game for game in reversed(self._latest_first) if isinstance(game, Game)}
        return {title: self._lowest_wins(game) for title, game in latest.items() if has_scores(game)}

    def _lowest_wins(self, game: Game) -> bool:
        best, worst = game.seats[0].score, game.seats[-1].score
        is_plain = best is not None and worst is not None and best != worst and set(game.sizes) == {1} and game.winners
        return (best or 0) < (worst or 0) if is_plain else self._log.lowest_wins(game.occasion.title)

    @property
    def decks(self) -> list[str]:
        return list({seat.deck: None for game in self._latest_first for seat in game.seats if seat.deck})

    def decks_of(self, player: str) -> list[str]:
        """A player's decks, with those that they have lately played most coming first."""
        decks = self._decks.get(player, [])
        usual = Counter(decks[:_GAMES_FOR_USUAL_DECKS]).most_common()
        return list(dict.fromkeys([*(deck for deck, _ in usual), *decks]))

    def is_guest(self, name: str) -> bool:
        return self._names.is_guest(name)

    def known_as(self, name: str) -> str | None:
        """The log's spelling of a name or an alias, or None for someone new."""
        return self._spellings.get(self._names.key(name)) or self._spellings.get(self._names.key(masked(name)))

    def alike(self, name: str) -> list[str]:
        """The players that a new name may be a slip or a short form for."""
        key, by_key = squash(name), {squash(player): player for player in reversed(self.players)}
        # Someone who types the start of a name to find it may press Enter too soon.
        starts = [
            other
            for other in reversed(by_key)
            if (key and other.startswith(key)) or (len(other) >= _SHORTEST_SHORT_FORM and key.startswith(other))
        ]
        close = get_close_matches(key, by_key, _MOST_ALIKE, _ALIKE) if key else []
        return [by_key[other] for other in dict.fromkeys([*close, *starts])][:_MOST_ALIKE]
