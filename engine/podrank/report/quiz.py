"""The report on a quiz ladder."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean

from podrank.model.games import Attempt
from podrank.model.lazy import lazy
from podrank.model.settings import ALL
from podrank.model.text import Spellings, fold, listed
from podrank.rating.ladder import Exchange, Ladders, RatedAttempt, Rules, run_ladders, those_that_count
from podrank.rating.standings import LOSS, WIN, Standing, Status, ranks
from podrank.reading.countries import country_of
from podrank.report.base import Move, Report, Yardstick
from podrank.report.marks import untried_marks
from podrank.report.selection import Selection
from podrank.report.story import Account, NameInStory, Phrase, Story
from podrank.report.words import Topics, isolated
from podrank.report.working import SumLine, exchange_working


class QuizReport(Report):
    unit = "attempt"
    has_tables = False

    @lazy
    def _tuning(self) -> Rules:
        return Rules(**self.settings.tuning)

    @property
    def method_name(self) -> str:
        return "ladder"

    @lazy
    def _ladders(self) -> Ladders:
        ladders = run_ladders(self.attempts, self._tuning, self.settings, self.log.roster.starts)
        for name in self._listed():
            ladders.players.enrol(name)
        return ladders

    def _listed(self) -> list[str]:
        """Those in Players are on today's ladder before their first attempt, but not on that of some other time."""
        if self.selection and self.selection != Selection(season=self.whole.latest_season):
            return []
        cannot_play = set(map(fold, (self.settings.house_name, *self.settings.guests)))
        return [name for name in self.log.roster.names.values() if fold(name) not in cannot_play]

    def _counted(self) -> Sequence[int]:
        attempts = [self._log_with_titles.attempts[index] for index in self._selected]
        return [self._selected[position] for position in those_that_count(attempts, self.settings.attempts_that_count)]

    @property
    def steps(self) -> list[RatedAttempt]:
        return self._ladders.steps

    @property
    def history_length(self) -> int:
        return self.games

    @property
    def formula(self) -> str:
        return f"Change = {self._tuning.k:g} × (1 for a win or 0 for a loss − Expected)."

    def entries(self, skip: int = 0) -> Iterator[RatedAttempt]:
        return islice(self.steps, skip, None)

    def story(self, number: int, only: str | None = None, with_means: bool = False) -> Story:
        _, attempt, player, country = self.steps[number - 1]
        finish = "Won" if attempt.won else "Lost"
        score = "" if attempt.score is None else f" with {attempt.score:.4g}%"
        result = f"{score} in {isolated(attempt.quiz)}" if attempt.quiz else score

        def account(who: NameInStory, exchange: Exchange, house: str) -> Account:
            working = [SumLine(_verdict(attempt)), *exchange_working(exchange, attempt.won, house, self._tuning)]
            return Account(who, finish, [result], exchange.change, working, exchange.before)

        accounts = [account(NameInStory(attempt.player), player, self.settings.house_name)]
        if country and not only:
            accounts.append(account(NameInStory(str(attempt.country)), country, self.settings.house_team_name))
        line: Phrase = [NameInStory(attempt.player), f" {finish.lower()}{result}"]
        return Story(number, attempt.occasion, line, accounts, player.change)

    def moves(self, number: int) -> list[Move]:
        _, attempt, exchange, _ = self.steps[number - 1]
        return [Move(attempt.player, WIN if attempt.won else LOSS, exchange.change)]

    def _standings(self) -> list[Standing]:
        standings = self._ladders.players.standings(self.settings, self._latest_day, self.retired)
        teams, compatriots = Spellings(self._ladders.countries.records), defaultdict(list)
        for standing in standings:
            scores = [score for number in standing.numbers if (score := self.attempts[number - 1].score) is not None]
            standing.mean_score = fmean(scores) if scores and standing.status is not Status.HOUSE else None
            if in_roster := self.log.roster.countries.get(standing.name):
                standing.country = country_of(teams[in_roster])
            if standing.country and standing.rank:
                compatriots[standing.country].append(standing)
        for players in compatriots.values():
            for standing, rank in zip(players, ranks(players), strict=True):
                standing.country_rank = rank
        return standings

    def _countries(self) -> list[Standing]:
        ladder = self._ladders.countries
        return ladder.standings(self.settings, self._latest_day) if ladder.records else []

    def yardsticks(self, player: Standing) -> list[Yardstick]:
        """An attempt moves the country that it was made for, which need not be the player's country today."""
        _, players, countries = self._ladders
        steps = [self.steps[number - 1] for number in player.numbers]
        by_country = defaultdict(list)
        for step in steps:
            if step.attempt.country and step.country:
                by_country[step.attempt.country.name].append(step.country.change)
        moved = [
            (players.house, [-step.player.change for step in steps]),
            *((country, by_country[country.name]) for country in self.countries if country is not countries.house),
            (countries.house, [-step.country.change for step in steps if step.country]),
        ]
        return [Yardstick(standing, len(changes), sum(changes)) for standing, changes in moved if changes]

    def _rules(self) -> Topics:
        tuning, settings = self._tuning, self.settings
        topics = [
            (
                "The ladder",
                f"Each attempt is a game against the house, {settings.house_name}, which starts at "
                f"{settings.house_rating:g}. Players start at {tuning.start:g}, or at a start rating of their own.",
            ),
            ("Winning", self._what_wins()),
            ("Expected", f"Expected = 1 / (1 + 10^((house rating − your rating) / {tuning.scale:g}))."),
            (
                "Change",
                f"Change = {tuning.k:g} × (result − expected), where a win is 1 and a loss is 0. The house moves by "
                "the opposite amount, so the points always add up to what they started at.",
            ),
        ]
        if (rule := settings.attempts_that_count) != ALL:
            topics.append(("Retakes", f"Only a player's {rule} attempt at each quiz counts."))
        if self.countries:
            moves = f"The same result moves the player's country against {settings.house_team_name}"
            topics.append(("Countries", f"{moves}, in a ladder of its own."))
        return topics

    def _what_wins(self) -> str:
        """Every mark of the log and of Settings, whatever is selected."""
        attempts = self.log.attempts
        tried = {attempt.quiz: attempt.mark for attempt in attempts if attempt.score is not None}
        if attempts and not tried:
            return "The log says whether each attempt was won."
        marks = {**tried, **untried_marks(self.log)}
        each = [f"{mark:g}% in {isolated(quiz)}" if quiz else f"{mark:g}%" for quiz, mark in marks.items()]
        if (for_the_rest := self.settings.marks.get("")) is not None and marks.get("") != for_the_rest:
            each.append(f"{for_the_rest:g}% in any other quiz")
        return f"A win takes more than {listed(each or ['the mark of its quiz'])}. Exactly the mark is a loss."


def _verdict(attempt: Attempt) -> str:
    outcome = "a win" if attempt.won else "a loss"
    where = f" in {isolated(attempt.quiz)}" if attempt.quiz else ""
    if attempt.score is None:
        return f"Logged as {outcome}{where}."
    return f"{attempt.score:g}%{where} is {'' if attempt.won else 'not '}above {attempt.mark:g}%, so it is {outcome}."
