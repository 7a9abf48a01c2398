#include "sim/subhunt/tournament/play/schedule.h"
#include "tests/sim/subhunt/tournament/pool.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

/* The missing games as "ab ba ...", with the first mover first. */
static const char *plan(const Standings *standings)
{
    Error error;
    Schedule *schedule = schedule_plan(standings, &error);
    cr_assert_not_null(schedule);
    const char *text = "";
    for (int64_t i = schedule->games.first; i < schedule->games.end; i++) {
        const Fixture fixture = schedule_fixture(schedule, standings->settings, i);
        text = scratch_text("%s%s%c%c", text, text[0] ? " " : "", 'a' + fixture.seated[SEAT_FIRST],
                            'a' + fixture.seated[SEAT_SECOND]);
    }
    free(schedule);
    return text;
}

Test(schedule, a_round_has_each_pair_once_and_the_first_move_changes_sides)
{
    Settings *settings = pool_settings("ppc", ORDER_ROUNDS, 2);
    const Standings *standings = pool_standings(settings);
    cr_expect_str_eq(plan(standings), "ab ac bc ba ca cb");
    cr_expect(schedule_allows(standings, fixture_of(0, 1, 0)));
    cr_expect_not(schedule_allows(standings, fixture_of(0, 2, 0)));
    settings->gauntlet = true;
    cr_expect_str_eq(plan(standings), "ab ac ba ca");
}

Test(schedule, a_block_has_all_that_a_pair_lacks_and_the_retired_have_none)
{
    Settings *settings = pool_settings("peee", ORDER_BLOCKS, 3);
    settings->entrants[2].retired = true;
    Standings *standings = pool_standings(settings);
    pool_play(standings, 0, 1, FORFEIT_NONE, 1);
    pool_play(standings, 1, 3, FORFEIT_NONE, 3);
    cr_expect_str_eq(plan(standings), "ba ab ad da ad");
}

Test(schedule, one_that_is_made_again_is_the_rest_of_the_one_before)
{
    for (GameOrder order = ORDER_ROUNDS; order <= ORDER_BLOCKS; order++) {
        Standings *standings = pool_standings(pool_settings("ccccccccccc", order, 2));
        const char *rest = plan(standings);
        cr_assert_eq(strlen(rest), 3 * 2 * pair_count(11) - 1);
        for (; strlen(rest) > 2; rest += 3) {
            pool_play(standings, rest[0] - 'a', rest[1] - 'a', FORFEIT_NONE, 1);
            cr_assert_str_eq(plan(standings), rest + 3);
        }
    }
}

Test(schedule, rounds_give_way_to_blocks_once_a_bot_is_set_aside)
{
    Standings *standings = pool_standings(pool_settings("cpp", ORDER_ROUNDS, 12));
    for (int round = 0; round < 10; round++) {
        cr_assert(schedule_is_in_rounds(standings));
        pool_play(standings, 1, 0, FORFEIT_CRASH, 1);
        pool_play(standings, 2, 0, FORFEIT_CRASH, 1);
        pool_play(standings, 1, 2, FORFEIT_NONE, 1);
    }
    cr_expect_str_eq(plan(standings), "bc cb");
}
