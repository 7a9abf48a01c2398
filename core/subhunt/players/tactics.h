/* subhunt/players/tactics.h: weighing up where to fire, where to hide and when to move.
 *
 * Each judgement is a sum of features of the public state, times weights that the caller brings.
 * `ace` is one set of weights, and the players that try to exploit it are others. */
#pragma once

#include "subhunt/belief.h"

/* What never changes about a board. */
typedef struct {
    Grid colour;   /* 1 or -1, as on a chessboard. Every step changes a sub's colour. */
    Grid exposure; /* how badly the walls hem in a sub that is hit there: 0 at sea, 1 by a wall */
} Terrain;

void terrain_start(Terrain *terrain, int size);

/* What the public knows of one sub. */
typedef struct {
    Belief belief;
    int lives;         /* the hits that would end the match */
    float last_colour; /* of the last shot that missed it, or 0 if it has moved since */
} Trail;

void trail_start(Trail *trail, SubhuntRules rules);
void trail_shot(Trail *trail, const Terrain *terrain, Event event);
void trail_step(Trail *trail, const Grid *appeal);

/* A hit is worth more where more hits will follow it, but only while more are needed. So exposure
 * has one weight for a sub's last life, one for its last but one, and one for the rest. */
enum { STAKE_COUNT = 3 };

static inline int trail_stake(const Trail *trail)
{
    return (trail->lives < STAKE_COUNT ? trail->lives : STAKE_COUNT) - (trail->lives > 0);
}

typedef enum {
    AIM_LIKELY,        /* the cell's odds, as a share of the best */
    AIM_LIKELY_CLOSE,  /* the same, the more the closer the chase */
    AIM_SUPPORT,       /* its share in the cells that the foe could reach with a step */
    AIM_SUPPORT_CLOSE, /* the same, the more the closer the chase */
    AIM_SOLE_SUPPORT,  /* the squares of those shares: high on the edge of a cleared patch */
    AIM_SAME_COLOUR,   /* as the last miss, while the foe has not moved */
    AIM_LIKELY_COLOUR, /* the odds of its colour */
    AIM_EXPOSURE,      /* by stake */
    AIM_WEIGHT_COUNT = AIM_EXPOSURE + STAKE_COUNT
} AimWeight;

/* Scores each cell as a target. Only the scores of cells where the foe can be mean anything, and
 * their mean is 0 when it is weighted by the odds. */
void tactics_score_shots(const Trail *foe, const Terrain *terrain, const float *weights,
                         Grid *scores);

typedef enum {
    HIDE_INFLOW,   /* the odds that lie around the cell */
    HIDE_EXPOSURE, /* by stake */
    HIDE_WEIGHT_COUNT = HIDE_EXPOSURE + STAKE_COUNT
} HideWeight;

/* Finds the appeal of each cell that makes a step leave the sub's odds as flat as they can be,
 * apart from the tilt that the weights ask for. More `rounds` come closer. */
void tactics_plan_step(const Trail *own, const Terrain *terrain, const float *weights, int rounds,
                       Grid *appeal);

typedef enum {
    MOVE_ALWAYS,
    MOVE_BALANCE,       /* the cover that a step gains, against the shot that it costs */
    MOVE_OWN_ROOM,      /* the cells where we can be, as a share of the board */
    MOVE_FOE_ROOM,      /* the same for the foe */
    MOVE_OWN_GROWTH,    /* the factor by which a step would widen our room */
    MOVE_FOE_GROWTH,    /* the same for the foe */
    MOVE_OWN_PEAK,      /* the odds of our likeliest cell */
    MOVE_FOE_PEAK,      /* the same for the foe */
    MOVE_UNEVEN,        /* how far our odds are from flat */
    MOVE_COLOUR_HIDDEN, /* whether the foe has yet to learn our colour */
    MOVE_LEAD,          /* our lives against the foe's */
    MOVE_LEAD_CLOSE,    /* the same, the more the closer our chase */
    MOVE_OWN_LAST_LIFE,
    MOVE_FOE_LAST_LIFE,
    MOVE_BOARD, /* its size */
    MOVE_WEIGHT_COUNT
} MoveWeight;

/* Positive where a step looks better than a shot. */
float tactics_urge_to_move(const Trail *own, const Trail *foe, const Terrain *terrain,
                           const float *weights);
