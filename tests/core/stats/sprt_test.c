#include "base/macros.h"
#include "stats/sprt.h"
#include "tests/support/expect.h"

#include <math.h>

Test(sprt, the_published_ratios_come_out)
{
    cr_expect_float_eq(sprt_llr((Sprt){0.5, 2.5}, (Results){21404, 21184, 40708}), -1.57, 0.01);
    cr_expect_float_eq(sprt_llr((Sprt){0, 2}, (Results){57433, 57030, 106593}), -2.59, 0.01);
    cr_expect_float_eq(sprt_llr((Sprt){0, 10}, (Results){3, 149, 1}), -4.29, 0.01);
    cr_expect_str_eq(sprt_verdict_name(sprt_verdict(-2.95)), "H0");
    cr_expect_str_eq(sprt_verdict_name(sprt_verdict(2.94)), "undecided");
    cr_expect_str_eq(sprt_verdict_name(sprt_verdict(2.95)), "H1");
}

/* The plain twin of the closed form: finds the tilt by bisection. */
static double searched_log_likelihood(Results results, double elo)
{
    const double score = elo_to_score(elo);
    const double counts[] = {fmax((double)results.losses, 0.001),
                             fmax((double)results.draws, 0.001), fmax((double)results.wins, 0.001)};
    double low = -1 / (1 - score);
    double high = 1 / score;
    double sum = 0;
    for (int step = 0; step < 100; step++) {
        const double tilt = (low + high) / 2;
        double mean_gap = 0;
        sum = 0;
        for (int i = 0; i < 3; i++) {
            const double gap = i / 2.0 - score;
            mean_gap += counts[i] * gap / (1 + tilt * gap);
            sum -= counts[i] * log1p(tilt * gap);
        }
        *(mean_gap > 0 ? &low : &high) = tilt;
    }
    return sum;
}

Test(sprt, the_closed_form_agrees_with_a_search_at_the_extremes)
{
    const int64_t counts[] = {0, 1, 40, 1000000};
    const Sprt tests[] = {{0, 5}, {-10, 0}, {400, 420}, {-1000, 1000}};
    int wrong = 0;
    for (size_t i = 0; i < 64 * COUNT_OF(tests); i++) {
        const Results results = {counts[i % 4], counts[i / 4 % 4], counts[i / 16 % 4]};
        const Sprt sprt = tests[i / 64];
        const double expected = searched_log_likelihood(results, sprt.elo1) -
                                searched_log_likelihood(results, sprt.elo0);
        wrong += !(fabs(sprt_llr(sprt, results) - expected) < 1e-5 * (1 + fabs(expected)));
    }
    cr_expect_eq(wrong, 0);
}
