"""The checks that every mapping meets. A log is rated only if none of them has a doubt."""

from collections.abc import Callable

from podrank.reading.finding.doubts import (
    grid_cells,
    grids,
    names,
    odd_columns,
    players,
    quizzes,
    results,
    rows,
    spare_results,
)
from podrank.reading.finding.doubts.trial import Doubt, Trial

# Who played comes before who won, since the second answer means little without the first.
VETOES: tuple[Callable[[Trial], Doubt | None], ...] = (
    rows.a_second_table,
    rows.dates_go_both_ways,
    quizzes.a_quiz_has_no_mark,
    rows.two_columns_in_one_role,
    players.results_under_a_players_header,
    players.bare_column_holds_no_players,
    names.names_come_with_decks,
    names.a_team_may_be_one_name,
    players.a_player_is_left_over,
    players.winners_are_teams,
    grids.headers_are_no_people,
    grids.a_players_column_is_left_over,
    odd_columns.a_column_is_unlike_the_rest,
    grid_cells.cells_are_unclear,
    grids.numbers_have_no_occasion,
    grid_cells.zeros_may_be_absence,
    rows.a_column_parts_the_games,
    spare_results.a_result_is_left_over,
    results.position_may_be_the_seat,
    results.winner_and_place_disagree,
    results.winners_count_from_zero,
    results.a_scoreline_may_be_backwards,
    rows.most_rows_give_no_game,
    rows.each_game_is_there_twice,
    results.nobody_ever_wins,
    results.places_have_no_first,
    results.lowest_may_win,
    quizzes.quiz_scores_may_be_counts,
)


def doubt_about(trial: Trial) -> Doubt | None:
    return next(filter(None, (veto(trial) for veto in VETOES)), None)
