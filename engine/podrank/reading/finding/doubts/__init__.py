"""The checks that guard a reading. Each yields its doubts, if it has any."""

from collections.abc import Iterator

from podrank.reading.finding.doubts import grids, names, new_columns, players, results, rows
from podrank.reading.finding.doubts.doubt import Check, Doubt, Inquiry

# Who played comes before who won, since the second answer means little without the first.
_OF_HEADERS: tuple[Check, ...] = (
    rows.a_second_table,
    rows.a_quiz_has_no_mark,
    rows.two_columns_in_one_role,
    players.results_under_a_players_header,
    players.bare_column_holds_no_players,
    names.names_come_with_decks,
    names.a_team_may_be_one_name,
    players.a_player_is_left_over,
    grids.the_players_may_be_elsewhere,
    grids.a_column_may_be_a_players,
    players.winners_are_teams,
    rows.a_column_parts_the_games,
    results.a_result_is_left_over,
    results.position_may_be_the_seat,
    results.winner_and_place_disagree,
    results.winners_count_from_zero,
    results.a_scoreline_may_be_backwards,
    rows.most_rows_give_no_game,
    rows.each_game_is_there_twice,
    results.nobody_ever_wins,
    results.places_have_no_first,
    results.scores_are_times,
)
_OF_ANSWERS: tuple[Check, ...] = (names.names_come_with_decks, new_columns.a_new_column)
_OF_BOTH: tuple[Check, ...] = (rows.dates_go_both_ways, rows.quiz_scores_may_be_counts)


def doubts_about(inquiry: Inquiry) -> Iterator[Doubt]:
    """What the keeper has confirmed is not doubted again."""
    for check in (*(_OF_ANSWERS if inquiry.mapping.is_answered else _OF_HEADERS), *_OF_BOTH):
        yield from check(inquiry)
