"""The marks that Settings gives to quizzes which nobody has tried yet."""

from podrank.model.settings import DEFAULT_MARKS
from podrank.model.text import squash
from podrank.reading.log import Log


def untried_marks(log: Log) -> dict[str, float]:
    """By quiz. A group that plays no built-in quiz is not told of those, unless it changed their marks."""
    # An attempt that names no quiz takes the mark of its tab.
    tried = {_key(name) for name in {attempt.quiz or attempt.occasion.tab for attempt in log.attempts}}
    uses_built_in = not tried or not tried.isdisjoint(map(_key, DEFAULT_MARKS))
    return {
        quiz: mark
        for quiz, mark in log.settings.marks.items()
        if quiz and _key(quiz) not in tried and (uses_built_in or DEFAULT_MARKS.get(quiz) != mark)
    }


def _key(quiz: str) -> str:
    return squash(quiz) or quiz
