#include "stats/sprt.h"

#include <math.h>

enum { KINDS = 3 }; /* a loss, a draw and a win, worth 0, 1 and 2 halves */

/* Stands in for a count of zero, so that no kind of result is impossible. */
static const double empty_count = 0.001;

/* The log-likelihood of the best odds whose mean is `score`, less that of the observed shares.
 *
 * By Lagrange, those odds are share / (1 + tilt * gap), where a gap is a result's worth less
 * `score`, and the tilt makes the mean gap zero. With three kinds of result that condition is a
 * quadratic, and the tilt is the root at which it falls. */
static double best_log_likelihood(const double counts[KINDS], double score)
{
    const double gaps[KINDS] = {-score, 0.5 - score, 1 - score};
    double a = 0;
    double b = 0;
    double c = 0;
    for (int i = 0; i < KINDS; i++) {
        a += counts[i] * gaps[0] * gaps[1] * gaps[2];
        b += counts[i] * gaps[i] * (gaps[(i + 1) % KINDS] + gaps[(i + 2) % KINDS]);
        c += counts[i] * gaps[i];
    }
    /* Of the two forms of that root, take the one that does not subtract near-equal numbers. */
    const double root = sqrt(fmax(b * b - 4 * a * c, 0));
    const double tilt = b < 0 ? 2 * c / (root - b) : -(b + root) / (2 * a);

    double sum = 0;
    for (int i = 0; i < KINDS; i++) {
        sum -= counts[i] * log1p(tilt * gaps[i]);
    }
    return sum;
}

double sprt_llr(Sprt sprt, Results results)
{
    const double counts[KINDS] = {fmax((double)results.losses, empty_count),
                                  fmax((double)results.draws, empty_count),
                                  fmax((double)results.wins, empty_count)};
    return best_log_likelihood(counts, elo_to_score(sprt.elo1)) -
           best_log_likelihood(counts, elo_to_score(sprt.elo0));
}

SprtVerdict sprt_verdict(double llr)
{
    if (llr >= SPRT_BOUND) {
        return SPRT_H1;
    }
    return llr <= -SPRT_BOUND ? SPRT_H0 : SPRT_UNDECIDED;
}

const char *sprt_verdict_name(SprtVerdict verdict)
{
    static const char *const names[] = {"undecided", "H0", "H1"};
    return names[verdict];
}
