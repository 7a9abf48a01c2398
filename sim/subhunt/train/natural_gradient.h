/* sim/subhunt/train/natural_gradient.h: steps along the slopes of a table of weights.
 *
 * Features overlap and so do the factors of a situation, so a plain step would be far too long in
 * some directions and far too short in others. The noise in the slopes shows how they overlap, and
 * a step divides by that on both sides of the table (a Kronecker-factored natural gradient). */
#pragma once

#include "subhunt/players/ace/situation.h"

/* A zeroed one is ready. */
typedef struct {
    double by_factor[TABLE_SIZE]; /* the recent mean products of the slopes' rows */
    double by_feature[TABLE_SIZE];
    int steps;
} NaturalGradient;

/* `rate` is about how far noise alone would move a judgement along each direction. */
void natural_gradient_step(NaturalGradient *gradient, float *table, const float *slopes,
                           double rate);
