/* bench/compare/spread.h: the repeats of one measurement. */
#pragma once

enum { SPREAD_MAX_REPEATS = 25 };

/* A zeroed Samples is empty. */
typedef struct {
    int count;
    double values[SPREAD_MAX_REPEATS]; /* in the order of the repeats */
} Samples;

/* All NAN if there are no samples. */
typedef struct {
    double median;
    double low;
    double high;
} SampleSpread;

/* A value that is not finite is left out, and so is one beyond SPREAD_MAX_REPEATS. */
void spread_add(Samples *samples, double value);

SampleSpread spread_of_samples(const Samples *samples);
