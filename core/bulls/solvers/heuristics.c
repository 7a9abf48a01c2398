#include "bulls/solvers/heuristics.h"

#include <math.h>

enum { LOG_FRACTION_BITS = 38 }; /* the cost of a million candidates still fits in a score */

static SplitScore size_itself(int size)
{
    return (SplitScore)size;
}

static SplitScore square(int size)
{
    return (SplitScore)size * (SplitScore)size;
}

/* Summed over the parts, this is the number of candidates less the number of parts. */
static SplitScore all_but_one(int size)
{
    return (SplitScore)MAX(size - 1, 0);
}

static SplitScore log_of_prime(int prime)
{
    return (SplitScore)ldexp(log2(prime), LOG_FRACTION_BITS);
}

/* The entropy is highest where the sum of size * log(size) is lowest. Adding up the logarithms of
 * the prime factors makes sums that are equal on paper equal here, so ties need no tolerance. For
 * a huge part the rounding of that sum would outweigh the curve, so its cost is rounded once. */
static SplitScore size_times_log(int size)
{
    if (size > UINT16_MAX) {
        return (SplitScore)ldexp(size * log2(size), LOG_FRACTION_BITS);
    }
    SplitScore logarithm = 0;
    int rest = size;
    for (int factor = 2; factor * factor <= rest; factor++) {
        for (; rest % factor == 0; rest /= factor) {
            logarithm += log_of_prime(factor);
        }
    }
    return (SplitScore)size * (rest > 1 ? logarithm + log_of_prime(rest) : logarithm);
}

static const Heuristic heuristics[] = {
    {.name = "first"},
    {.name = "random", .seeded_ties = true},
    {.name = "minimax", .cost = size_itself, .kind = COST_LARGEST},
    {.name = "expected", .cost = square, .kind = COST_SQUARES},
    {.name = "parts", .cost = all_but_one, .kind = COST_SUM},
    {.name = "entropy", .cost = size_times_log, .kind = COST_SUM},
};

_Static_assert(COUNT_OF(heuristics) <= HEURISTIC_LIMIT, "raise HEURISTIC_LIMIT");

int heuristic_count(void)
{
    return (int)COUNT_OF(heuristics);
}

const Heuristic *heuristic_at(int index)
{
    return &heuristics[index];
}

bool heuristic_find(Span name, int *index, Error *error)
{
    for (int i = 0; i < heuristic_count(); i++) {
        if (span_is(name, heuristics[i].name)) {
            *index = i;
            return true;
        }
    }
    error_set(error, "there is no solver called '%.*s': expected ", (int)name.length, name.data);
    for (size_t i = 0; i < COUNT_OF(heuristics); i++) {
        text_append_choice(error->text, sizeof error->text, heuristics[i].name, i,
                           COUNT_OF(heuristics));
    }
    return false;
}
