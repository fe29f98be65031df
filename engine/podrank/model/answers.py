"""The rows of Settings that hold answers about a log, and the values that they take. Users store both."""

from podrank.model.text import fold

LAYOUT, FIRST_ROW = "Layout", "First row"
NAME_COLUMNS, ALWAYS_PLAYING, NAMES_ARE = "Name columns", "Always playing", "Names are"
SIDES, TEAM_COLUMN, GAME_COLUMNS = "Sides", "Team column", "Game columns"
RESULT_COLUMNS, RESULTS_ARE, NUMBERS_ARE, NAME_ORDER = "Result columns", "Results are", "Numbers are", "Name order"
MEANS_WIN, MEANS_DRAW, MEANS_LOSS = "Means a win", "Means a draw", "Means a loss"
MEANS_ABSENT, MEANS_LAST, MEANS_ZERO, MEANS_SKIP = "Means absent", "Means last", "Means zero", "Means skip"
NAMED_TWICE, COLUMNS_SEEN = "Named twice", "Columns seen"
ANSWERED_TAB, CONFIRMED = "Answers are for", "Answers confirmed"

NONE = "none"  # an empty list. A blank value would withdraw the answer
YES, NO = "yes", "no"

ROW_PER_GAME, ROW_PER_PLAYER, COLUMN_PER_PLAYER = "a row per game", "a row per player", "a column per player"
DOWN_THE_SIDE, ROW_PER_ATTEMPT = "players down the side", "a quiz"
HEADERS, A_GAME = "headers", "a game"
ONE, TEAM, LIST, PLAYER_DECK, DECK_PLAYER = "one", "team", "list", "player(deck)", "deck(player)"
ALONE, HALVES, ALTERNATE, TOGETHER = "alone", "halves", "alternate", "together"
WINNER, LOSER, PLACES, MOST, FEWEST = "winner", "loser", "places", "most", "fewest"
RUNNING, MARKS, SCORELINE = "running", "marks", "scoreline"
FIRST_TO_LAST, WINNER_FIRST, LAST_TO_FIRST = "first to last", "winner first", "last to first"
NEW_GAME, MISTAKE = "new game", "mistake"

# The values of each answer that is a choice. The other answers are lists, with commas between their items.
CHOICES = {
    LAYOUT: (ROW_PER_GAME, ROW_PER_PLAYER, COLUMN_PER_PLAYER, DOWN_THE_SIDE, ROW_PER_ATTEMPT),
    FIRST_ROW: (HEADERS, A_GAME),
    NAMES_ARE: (ONE, TEAM, LIST, PLAYER_DECK, DECK_PLAYER),
    SIDES: (ALONE, HALVES, ALTERNATE, TOGETHER),
    RESULTS_ARE: (WINNER, LOSER, PLACES, MOST, FEWEST, RUNNING, MARKS, SCORELINE),
    NUMBERS_ARE: (MOST, FEWEST, PLACES),
    NAME_ORDER: (FIRST_TO_LAST, WINNER_FIRST, LAST_TO_FIRST),
    NAMED_TWICE: (NEW_GAME, MISTAKE),
    CONFIRMED: (YES, NO),
}
MARK_LISTS = (MEANS_WIN, MEANS_DRAW, MEANS_LOSS, MEANS_ABSENT, MEANS_LAST, MEANS_ZERO, MEANS_SKIP)
LISTS = (NAME_COLUMNS, ALWAYS_PLAYING, TEAM_COLUMN, GAME_COLUMNS, RESULT_COLUMNS, COLUMNS_SEEN, *MARK_LISTS)


def tab_key(tab: str) -> str:
    """How a tab is known before the ! of an answer's name. An = would end that name."""
    return fold(tab).replace("=", "≡")
