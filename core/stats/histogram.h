/* stats/histogram.h: percentiles of any number of values, within 1% and in constant memory.
 *
 * Small values have a bucket each. Above them, each power of two is cut into 128 equal buckets, so
 * no bucket is wider than 0.8% of what it holds. Nothing here allocates. */
#pragma once

#include <stdint.h>

enum {
    HISTOGRAM_STEP_BITS = 7,
    HISTOGRAM_STEPS = 1 << HISTOGRAM_STEP_BITS,
    HISTOGRAM_BUCKETS = (64 - HISTOGRAM_STEP_BITS) * HISTOGRAM_STEPS,
};

/* A zeroed Histogram is empty. */
typedef struct {
    int64_t count;
    int64_t max; /* exact */
    int64_t buckets[HISTOGRAM_BUCKETS];
} Histogram;

/* A negative value counts as 0. */
void histogram_add(Histogram *histogram, int64_t value);

/* Adds `highest`, `highest - step` and so on while they are positive, in a time that does not
 * depend on how many they are. `step` must be positive. Returns how many it added. */
int64_t histogram_add_countdown(Histogram *histogram, int64_t highest, int64_t step);

void histogram_merge(Histogram *histogram, const Histogram *other);

/* The least value that `percent` of all values do not exceed. It is never too low, and less than 1%
 * too high. NAN if there are no values. */
double histogram_percentile(const Histogram *histogram, double percent);
