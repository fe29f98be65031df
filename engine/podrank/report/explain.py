"""The ratings in plain words, for the How it works tab and the scoreboard."""

from podrank.model.games import Attempt
from podrank.model.settings import Settings
from podrank.model.text import count, listed, ordinal
from podrank.rating.ladder import Duel, Rules, Step
from podrank.rating.methods import Method
from podrank.rating.replay import Entry, entries_of
from podrank.rating.standings import DRAW
from podrank.report.report import AnyReport, GameReport, QuizReport

Topics = list[tuple[str, str]]


def signed(number: float, decimals: int = 1) -> str:
    rounded = round(number, decimals)
    return f"{rounded:+.{decimals}f}".replace("-", "−") if rounded else f"{0:.{decimals}f}"


def finish(entry: Entry) -> str:
    if entry.result == DRAW:
        return "Draw"
    return f"{'Joint ' * (entry.tied > 1)}{ordinal(entry.place)} of {entry.sides}"


def game_sum(entry: Entry, method: Method) -> str:
    last = entry.place + entry.tied - 1
    shared = f" shares places {entry.place} to {last}, which" if entry.tied > 1 else ""
    rated = f"A rating of {entry.before:.1f}" if entry.team_rating is None else f"A team rated {entry.team_rating:.1f}"
    adjusted = f" (adjusted by {signed(entry.adjustment or 0)})" if round(entry.adjustment or 0, 1) else ""
    uneven = f"The sides are uneven, so K is {entry.k:.5g}. " if entry.k != method.k else ""
    exact = signed(entry.k * (entry.reward - entry.expected), 2)
    whole = f", or {signed(entry.change, 0)} {method.rounding}" if method.rounding else ""
    ending = "A guest keeps nothing." if entry.seat.guest else f"{entry.before:.1f} → {entry.after:.1f}."
    return (
        f"{finish(entry)}{shared} earns {entry.reward:.4g}. {rated} against a table average of "
        f"{entry.table_average:.1f}{adjusted} was expected to earn {entry.expected:.4f}. "
        f"{uneven}{entry.k:.5g} × ({entry.reward:.4g} − {entry.expected:.4f}) = {exact}{whole}. {ending}"
    )


def verdict(attempt: Attempt) -> str:
    outcome = "a win" if attempt.won else "a loss"
    where = f" in {attempt.quiz}" if attempt.quiz else ""
    if attempt.score is None:
        return f"Logged as {outcome}{where}."
    return f"{attempt.score:g}%{where} is {'' if attempt.won else 'not '}above {attempt.mark:g}%, so it is {outcome}."


def duel_sum(duel: Duel, won: bool, rules: Rules) -> str:
    return (
        f"A rating of {duel.before:.1f} against the house at {duel.house_before:.1f} was expected to earn "
        f"{duel.expected:.4f}. "
        f"{rules.k:g} × ({won:d} − {duel.expected:.4f}) = {signed(duel.change, 2)}. "
        f"{duel.before:.1f} → {duel.after:.1f}, and the house → {duel.house_after:.1f}."
    )


def rules_of(report: AnyReport) -> Topics:
    own = _game_rules(report) if isinstance(report, GameReport) else _quiz_rules(report)
    return [*own, _ranks(report.settings, report.unit)]


def latest_of(report: AnyReport) -> Topics:
    """The latest game, worked through."""
    if not report.games:
        return []
    when = report.played[-1].occasion.when
    heading = (
        f"Latest {report.unit}",
        f"{report.unit.title()} {report.games:,}{f', on {when:%Y-%m-%d}' if when else ''}.",
    )
    if isinstance(report, QuizReport):
        return [heading, *_attempt(report.steps[-1], report.rules)]
    entries = entries_of(report.history[-1], report.method)
    return [heading, *((entry.seat.player, game_sum(entry, report.method)) for entry in entries)]


def _game_rules(report: GameReport) -> Topics:
    method = report.method
    return [
        (
            "Method",
            f"{method.name}, with K factor {method.k:g} and scale {method.scale:g}. New players start at "
            f"{method.start:g}, unless they have a start rating of their own.",
        ),
        *method.explain(),
        ("Draws and zaps", "In a draw all sides tie. In a table zap, or if only the winner is logged, the losers tie."),
        (
            "Teams",
            "A team's rating is its members' mean. For each member, K is multiplied by the mean side size over their "
            "own side's size, so that uneven teams trade equal totals.",
        ),
        ("Guests", f"A guest plays at {method.start:g} every time and has no standing."),
        ("Wins by luck", "The wins that a player would expect if every side at their tables had the same chance."),
    ]


def _quiz_rules(report: QuizReport) -> Topics:
    rules, settings = report.rules, report.settings
    marks = [f"{mark:g}% in {quiz or 'any other quiz'}" for quiz, mark in settings.marks.items()]
    return [
        (
            "The ladder",
            f"Each attempt is a game against the house, {settings.house_name}, which starts at "
            f"{settings.house_rating:g}. Players start at {rules.start:g}, or at a start rating of their own.",
        ),
        ("Winning", f"A win takes more than {listed(marks)}. Exactly the mark is a loss."),
        ("Expected", f"Expected = 1 / (1 + 10^((house rating − your rating) / {rules.scale:g}))."),
        (
            "Change",
            f"Change = {rules.k:g} × (result − expected), where a win is 1 and a loss is 0. The house moves by the "
            "opposite amount, so the points always add up to what they started at.",
        ),
        (
            "Countries",
            f"The same result moves the player's country against {settings.house_team_name}, in a ladder of its own.",
        ),
    ]


def _ranks(settings: Settings, unit: str) -> tuple[str, str]:
    return "Ranks", (
        f"With fewer than {count(settings.games_to_be_ranked, unit)} a player is provisional. With none in the "
        f"{count(settings.days_until_inactive, 'day')} before the latest {unit} they are inactive. Both are listed "
        "without a rank, unless that would leave fewer than two ranked."
    )


def _attempt(step: Step, rules: Rules) -> Topics:
    attempt = step.attempt
    topics = [(attempt.player, f"{verdict(attempt)} {duel_sum(step.player, attempt.won, rules)}")]
    if step.country:
        topics.append((str(attempt.country), duel_sum(step.country, attempt.won, rules)))
    return topics
