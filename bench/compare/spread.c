#include "bench/compare/spread.h"

#include <math.h>
#include <stdlib.h>

void spread_add(Samples *samples, double value)
{
    if (isfinite(value) && samples->count < SPREAD_MAX_REPEATS) {
        samples->values[samples->count++] = value;
    }
}

static int compare_values(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

SampleSpread spread_of_samples(const Samples *samples)
{
    const int count = samples->count;
    if (count == 0) {
        return (SampleSpread){NAN, NAN, NAN};
    }
    Samples copy = *samples;
    double *sorted = copy.values;
    qsort(sorted, (size_t)count, sizeof *sorted, compare_values);
    return (SampleSpread){(sorted[(count - 1) / 2] + sorted[count / 2]) / 2.0, sorted[0],
                          sorted[count - 1]};
}
