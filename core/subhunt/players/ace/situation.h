/* subhunt/players/ace/situation.h: weights that change with the situation.
 *
 * A judgement is a sum of features times weights. A table gives each feature a weight for each
 * factor of the situation, such as how long ago the sub stepped, and the weight that counts is the
 * sum of those times the factors. */
#pragma once

#include "subhunt/players/ace/public_state.h"

/* A table is an array of TABLE_SIZE floats: a row of features for each factor. */
enum { FEATURE_COUNT = 16, FACTOR_COUNT = 16, TABLE_SIZE = FACTOR_COUNT * FEATURE_COUNT };

/* A number for each feature of one judgement: its value, its weight or a slope along that. */
typedef struct {
    float values[FEATURE_COUNT];
} Features;

/* Each factor stays within about 1 of 0, on any board and to any score. */
typedef struct {
    float factors[FACTOR_COUNT];
} Situation;

/* `sub` is the one that hides in this judgement. */
Situation situation_of(const PublicState *sub, const PublicState *other);

/* The weights that a table gives to the features in the situation of these two. */
Features situation_weights(const float *table, const PublicState *sub, const PublicState *other);

float features_dot(const Features *a, const Features *b);

/* Adds `factor` times `more` to `sum`. Both hold a number for each feature. */
static inline void features_add(float *sum, float factor, const float *more)
{
#pragma GCC unroll 4
    for (int i = 0; i < FEATURE_COUNT; i += GRID_LANES) {
        *(Lanes *)&sum[i] += factor * *(const Lanes *)&more[i];
    }
}
