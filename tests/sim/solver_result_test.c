#include "sim/bulls/solve/solver_result.h"

#include "tests/support/expect.h"

#include <math.h>

Test(solver_result, the_interval_of_a_small_sample_follows_students_t)
{
    const struct {
        int games;
        double quantile;
    } cases[] = {{2, 12.706}, {12, 2.201}, {14, 2.160}, {20, 2.093}, {1000, 1.962}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        /* Every game is one guess off the mean, so the standard error is 1 / sqrt(games - 1). */
        SolverResult result = {.sampled = true};
        for (int game = 0; game < cases[i].games; game++) {
            tally_add(&result.tally, game % 2 ? 4 : 6);
        }
        cr_expect_float_eq(solver_result_mean_error(&result) * sqrt(cases[i].games - 1),
                           cases[i].quantile, 0.002);
    }
}
