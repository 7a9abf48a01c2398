#include "bench/load/rate_search.h"

#include <math.h>

static const double close_enough = 1.05;

void rate_search_step(RateSearch *search, bool passed)
{
    *(passed ? &search->passed : &search->failed) = search->next;
    if (search->failed == 0) {
        search->next = 2.0 * search->passed;
    } else if (search->passed == 0) {
        search->next = search->failed / 2.0;
    } else {
        const bool done = search->failed <= close_enough * search->passed;
        search->next = done ? 0 : sqrt(search->passed * search->failed);
    }
    if (++search->steps == RATE_SEARCH_MAX_STEPS || search->next < search->lowest) {
        search->next = 0;
    }
}
