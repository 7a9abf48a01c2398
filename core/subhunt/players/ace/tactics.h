/* subhunt/players/ace/tactics.h: weighing up where to fire, where to hide and when to move.
 *
 * Each judgement is a sum of features of the public state, times weights that the caller brings.
 * `ace` is one set of weights, and the players that try to exploit it are others. */
#pragma once

#include "subhunt/players/ace/cell_features.h"

/* A phased feature has three weights in a row: one that always counts, and two that count as far as
 * the sub is in the opening or in a chase. */
enum { PHASE_ALWAYS, PHASE_OPENING, PHASE_CHASE, PHASE_COUNT };

static inline float tactics_phased(const float *weights, const PublicState *state)
{
    return weights[PHASE_ALWAYS] + weights[PHASE_OPENING] * state->opening +
           weights[PHASE_CHASE] * state->chase;
}

/* The features of a cell. Those up to CELL_EXPOSURE are phased. */
typedef enum {
    /* Its odds, as a share of the best of its colour. */
    CELL_LIKELY = 0,
    /* Its share in the cells that the sub could reach with a step, and the squares of those shares.
     * They are high on the edge of a cleared patch. */
    CELL_SUPPORT = CELL_LIKELY + PHASE_COUNT,
    CELL_SOLE_SUPPORT = CELL_SUPPORT + PHASE_COUNT,
    /* How far the cells two steps from it have been cleared. Shots that keep together clear a
     * patch, which one step cannot fill again. */
    CELL_HOLES = CELL_SOLE_SUPPORT + PHASE_COUNT,
    /* The same for four steps. */
    CELL_WIDE_HOLES = CELL_HOLES + PHASE_COUNT,
    /* How much the sub would need the cell in order to flatten its odds with a step. */
    CELL_SCARCITY = CELL_WIDE_HOLES + PHASE_COUNT,
    CELL_EXPOSURE = CELL_SCARCITY + PHASE_COUNT,
    /* A hit is worth more where more hits will follow it, but only while more are needed. */
    CELL_EXPOSURE_LAST_LIFE = CELL_EXPOSURE + PHASE_COUNT,
    CELL_EXPOSURE_TWO_LIVES,
    /* More of these until the sub has had time to leave a bad start cell. */
    CELL_FRESH_EXPOSURE,
    CELL_FRESH_HOLES,
    /* More of these, the longer the sub has stood still. */
    CELL_LATE_SUPPORT,
    CELL_LATE_SOLE_SUPPORT,
    CELL_LATE_LIKELY,
    /* More of CELL_LIKELY when one more hit will sink the sub. */
    CELL_LIKELY_LAST_LIFE,
    /* Whether its colour is that of the last miss, has the higher peak, has fewer cells left, or
     * is where the sub would be if it had stepped because its colour was under fire. */
    CELL_SAME_COLOUR,
    CELL_DENSE_COLOUR,
    CELL_CLEARED_COLOUR,
    CELL_FLED_COLOUR,
    CELL_WEIGHT_COUNT
} CellWeight;

/* The weight of exposure, from the five that start at `weights`. */
float tactics_exposure_weight(const float *weights, const PublicState *state);

/* As cell_features_score, by the sum of `weights` and `more`, which may be NULL. */
void tactics_score_cells(const PublicState *state, const Terrain *terrain, const float *weights,
                         const Features *more, Grid *scores);

/* The features of the choice between a step and a shot. Those up to MOVE_LEAD are phased, by our
 * own sub. */
typedef enum {
    MOVE_ALWAYS = 0,
    MOVE_GAIN = MOVE_ALWAYS + PHASE_COUNT,    /* the room that a step gains, against its cost */
    MOVE_BACKLOG = MOVE_GAIN + PHASE_COUNT,   /* the room that many steps would gain */
    MOVE_MISSES = MOVE_BACKLOG + PHASE_COUNT, /* since our last step */
    MOVE_SHOT = MOVE_MISSES + PHASE_COUNT,    /* the chance of the shot that we would give up */
    MOVE_LEAD = MOVE_SHOT + PHASE_COUNT,      /* our lives against the foe's */
    MOVE_UNEVEN = MOVE_LEAD + PHASE_COUNT,    /* how far our odds are from flat */
    MOVE_FOE_GROWTH,                          /* the room that the foe would gain by a step */
    MOVE_FOE_OPENING,
    MOVE_FOE_CHASE_LEAD,
    MOVE_OWN_LAST_LIFE,
    MOVE_FOE_LAST_LIFE,
    MOVE_BOARD, /* its size */
    MOVE_WEIGHT_COUNT
} MoveWeight;

/* The same choice's features as a table weighs them. Ace has no weights for the last five. */
typedef enum {
    URGE_ALWAYS,
    URGE_GAIN,
    URGE_BACKLOG,
    URGE_MISSES,
    URGE_SHOT,
    URGE_UNEVEN,
    URGE_FOE_GROWTH,
    URGE_OWN_PEAK, /* the odds of the best shot at us, and of ours */
    URGE_FOE_PEAK,
    URGE_FOE_LATE,       /* how long the foe has stood still */
    URGE_CLEARED_COLOUR, /* how far our two colours differ in their cells, and in their peaks */
    URGE_DENSE_COLOUR,
    URGE_FEATURE_COUNT
} UrgeFeature;

Features tactics_move_features(const PublicState *own, const PublicState *foe);

/* Positive where a step looks better than a shot. */
float tactics_urge_to_move(const PublicState *own, const PublicState *foe, const Features *features,
                           const float *weights);
