"""From a log to its report."""

from datetime import date

from podrank.model.cells import Book
from podrank.model.problems import Refusal
from podrank.reading.log import Log, read_log
from podrank.report.base import Report
from podrank.report.games import GameReport
from podrank.report.quiz import QuizReport
from podrank.report.selection import EVERYTHING, Selection


def rate(log: Log, selection: Selection = EVERYTHING) -> Report:
    return (QuizReport(log) if log.is_quiz else GameReport(log)).select(selection)


def rate_or_refuse(book: Book, today: date) -> Report | Refusal:
    try:
        return rate(read_log(book, today))
    except Refusal as refusal:
        return refusal
