/* stats/sprt.h: the generalised sequential probability ratio test on logistic Elo. Asked after
 * every game, it picks the wrong one of its two hypotheses at most about 5% of the time. */
#pragma once

#include "stats/elo.h"

/* ln(0.95 / 0.05). The test ends when the log-likelihood ratio is this far from zero. */
#define SPRT_BOUND 2.9444389791664403

/* H0 says that the player is `elo0` stronger than its foe, and H1 says `elo1`. */
typedef struct {
    double elo0;
    double elo1;
} Sprt;

typedef enum { SPRT_UNDECIDED, SPRT_H0, SPRT_H1 } SprtVerdict;

/* The log-likelihood ratio of H1 to H0. */
double sprt_llr(Sprt sprt, Results results);

SprtVerdict sprt_verdict(double llr);

/* "undecided", "H0" or "H1". */
const char *sprt_verdict_name(SprtVerdict verdict);
