#include "bench/check/odds.h"

#include "base/rng.h"

#include <criterion/criterion.h>
#include <math.h>

Test(odds, the_limit_of_dice_follows_from_its_false_alarms)
{
    cr_expect_eq(odds_too_many_alike(12, 16 * 16), 4);
    cr_expect_eq(odds_too_many_alike(12, 7 * 7), 6);
}

Test(odds, the_limit_of_first_games_follows_from_its_false_alarms)
{
    cr_expect_eq(odds_too_many_in_a_row(3 * 3, 2), 7);
    cr_expect_eq(odds_too_many_in_a_row(7 * 7, 2), 5);
}

/* The bound on false alarms rests on this. */
Test(odds, each_ratio_has_a_mean_of_one_on_a_right_server)
{
    for (int cells = 2; cells <= 256; cells++) {
        const double chance = 1.0 / cells;
        const OddsTrial hit = odds_trial(chance, true, AGAINST_TOO_MANY_OR_FEW);
        const OddsTrial miss = odds_trial(chance, false, AGAINST_TOO_MANY_OR_FEW);
        for (int i = 0; i < ODDS_RATIOS; i++) {
            const double mean =
                chance * exp(hit.log_ratios[i]) + (1 - chance) * exp(miss.log_ratios[i]);
            cr_assert_float_eq(mean, 1, 1e-12);
        }
    }
}

Test(odds, false_alarms_stay_within_a_budget_that_is_large_enough_to_count_them)
{
    enum { RUNS = 2000, TRIALS = 300, ONE_IN_TWENTY = 50000 };
    const OddsTrial trials[] = {odds_trial(1.0 / 9, false, AGAINST_TOO_MANY_OR_FEW),
                                odds_trial(1.0 / 9, true, AGAINST_TOO_MANY_OR_FEW)};
    const double threshold = odds_threshold(1, ONE_IN_TWENTY);
    Rng rng = rng_from_seed(1);
    int alarms = 0;
    for (int run = 0; run < RUNS; run++) {
        OddsTally tally = {0};
        while (tally.trials < TRIALS && tally.evidence < threshold) {
            odds_add(&tally, &trials[rng_chance(&rng, 1, 9)]);
        }
        alarms += tally.evidence >= threshold;
    }
    cr_expect(alarms > 0 && alarms <= RUNS / 20, "%d", alarms);
}
