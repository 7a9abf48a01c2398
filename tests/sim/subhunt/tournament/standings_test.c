#include "sim/subhunt/tournament/report/ranking.h"
#include "tests/sim/subhunt/tournament/pool.h"
#include "tests/support/expect.h"

Test(standings, each_of_a_pair_sees_the_results_and_forfeits_from_its_own_side)
{
    Standings *standings = pool_standings(pool_settings("pee", ORDER_BLOCKS, 100));
    pool_play(standings, 2, 1, FORFEIT_NONE, 3);
    pool_play(standings, 1, 2, FORFEIT_TIMEOUT, 2);
    cr_expect_eq(standings_between(standings, 2, 1).wins, 3);
    cr_expect_eq(standings_between(standings, 1, 2).wins, 2);
    cr_expect_eq(standings_between(standings, 1, 2).losses, 3);
    cr_expect_eq(results_games(standings_between(standings, 0, 1)), 0);
    cr_expect_eq(standings_forfeits(standings, 2, 1)[FORFEIT_TIMEOUT], 2);
    cr_expect_eq(standings_forfeit_total(standings, 1, 2), 0);
    cr_expect_eq(standings->entrants[2].first_forfeits[FORFEIT_TIMEOUT].number, 4);
}

Test(standings, a_game_that_is_played_out_ends_a_streak_and_a_foes_forfeit_does_not)
{
    Standings *standings = pool_standings(pool_settings("ce", ORDER_BLOCKS, 100));
    pool_play(standings, 1, 0, FORFEIT_CRASH, FORFEITS_IN_A_ROW_LIMIT - 1);
    pool_play(standings, 1, 0, FORFEIT_NONE, 1);
    pool_play(standings, 1, 0, FORFEIT_CRASH, FORFEITS_IN_A_ROW_LIMIT - 1);
    pool_play(standings, 0, 1, FORFEIT_CRASH, 1);
    cr_expect(standings_can_play(standings, 0));
    pool_play(standings, 1, 0, FORFEIT_ILLEGAL, 1);
    cr_expect(standings_set_aside(standings, 0));
    cr_expect_eq(standings->entrants[0].streak_start.number, FORFEITS_IN_A_ROW_LIMIT + 1);
    cr_expect(standings_can_play(standings, 1));
}

Test(standings, the_games_of_one_that_is_set_aside_count_for_nobody_and_the_retired_come_last)
{
    Settings *settings = pool_settings("eeee", ORDER_BLOCKS, 100);
    settings->entrants[0].retired = true;
    Standings *standings = pool_standings(settings);
    pool_play(standings, 0, 1, FORFEIT_NONE, 9);
    pool_play(standings, 2, 1, FORFEIT_NONE, 2);
    pool_play(standings, 1, 2, FORFEIT_NONE, 1);
    pool_play(standings, 1, 3, FORFEIT_CRASH, FORFEITS_IN_A_ROW_LIMIT);
    Ranking *ranking = ranking_make(standings, true);
    cr_assert_eq(ranking->count, 3);
    cr_expect_str_eq(ranking->names[0], "c");
    cr_expect_str_eq(ranking->names[2], "a");
    cr_expect_eq(results_games(ranking->records[1].results), 12);
    expect_contains(ranking->records[3].set_aside_reason, "20 games in a row");
    ranking_free(ranking);
}
