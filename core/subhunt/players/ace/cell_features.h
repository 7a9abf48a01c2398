/* subhunt/players/ace/cell_features.h: what can make one cell a better target than another, by the
 * public state of the sub that may be there. tactics.h describes those that ace has weights for. */
#pragma once

#include "subhunt/players/ace/situation.h"

typedef enum {
    FEATURE_LIKELY,
    FEATURE_SUPPORT,
    FEATURE_SOLE_SUPPORT,
    FEATURE_HOLES,
    FEATURE_WIDE_HOLES,
    FEATURE_SCARCITY,
    FEATURE_EXPOSURE,
    FEATURE_SAME_COLOUR,
    FEATURE_FLED_COLOUR,
    FEATURE_DENSE_COLOUR,
    FEATURE_CLEARED_COLOUR,
    /* Ace has no weights for the rest. */
    FEATURE_TRAIL,      /* as in the public state */
    FEATURE_CROWD,      /* the odds two steps from it */
    FEATURE_CORNER,     /* the square of its exposure */
    FEATURE_OFF_CENTRE, /* the square of its distance from the centre */
    FEATURE_SHOT_GAP,   /* its distance from the latest shot */
} CellFeature;

/* Scores each cell by the weights. Only the scores of cells where the sub can be mean anything, and
 * their mean under its odds is 0. */
void cell_features_score(const PublicState *state, const Terrain *terrain, const Features *weights,
                         Grid *scores);

/* If each cell's score is worth `worth` a unit, this is what a unit of each weight is worth.
 * `worth` is 0 off the board. */
Features cell_features_slopes(const PublicState *state, const Terrain *terrain, const Grid *worth);
