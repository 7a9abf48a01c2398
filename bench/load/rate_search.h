/* bench/load/rate_search.h: which rate to try next, on the way to the highest one that passes.
 * It halves until a rate passes, or doubles until one fails, and then bisects. */
#pragma once

#include <stdbool.h>

enum { RATE_SEARCH_MAX_STEPS = 16 };

/* Set `next` to the first rate, and `lowest`. */
typedef struct {
    double next;   /* 0 once the search is over */
    double lowest; /* that is worth trying */
    double passed; /* the highest rate that did, or 0 */
    double failed; /* the lowest rate that did, or 0 */
    int steps;
} RateSearch;

/* Takes the outcome at `next`. The search is over when `failed` is within 5% of `passed`. */
void rate_search_step(RateSearch *search, bool passed);
