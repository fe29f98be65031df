"""The layouts, in the order that they are tried.

A quiz's questions can look like any header, so it comes first. A winner column beats column order.
"""

from podrank.reading.layouts.base import Layout
from podrank.reading.layouts.finishing_order import FinishingOrder
from podrank.reading.layouts.player_columns import PlayerColumns
from podrank.reading.layouts.player_rows import PlayerRows
from podrank.reading.layouts.quiz_attempts import QuizAttempts
from podrank.reading.layouts.seats_and_winner import SeatsAndWinner
from podrank.reading.layouts.sides_and_scores import SidesAndScores
from podrank.reading.layouts.winners_and_losers import WinnersAndLosers

LAYOUTS: tuple[type[Layout], ...] = (
    QuizAttempts,
    SeatsAndWinner,
    WinnersAndLosers,
    SidesAndScores,
    FinishingOrder,
    PlayerRows,
    PlayerColumns,
)
