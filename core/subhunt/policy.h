/* subhunt/policy.h: the odds behind a player's choices, for those who would study it.
 *
 * These functions work on the player's memory, but draw nothing and never read `view->at`. So
 * anyone who sees the public events can keep a copy of that memory, and know all but the player's
 * random draws. */
#pragma once

#include "subhunt/grid.h"
#include "subhunt/player.h"

struct Policy {
    /* Takes in the view's events. Either may be EVENT_NONE, so they can be given one at a time. */
    void (*observe)(void *memory, const View *view);
    /* For each cell that it might be on, the chance that its next turn is a step. Call it before
     * `steer`, and before that turn is observed. */
    void (*move_chances)(void *memory, const View *view, Grid *chances);
    /* If it fires, it picks a cell in proportion to these weights. */
    void (*aim)(const void *memory, const View *view, Grid *weights);
    /* If it steps, it picks a neighbour in proportion to this. Call it before that step is
     * observed. */
    void (*steer)(void *memory, const View *view, Grid *appeal);
};

/* The odds by which a turn was played. */
typedef struct {
    Grid move_chances;
    Grid weights; /* from `steer` for a step, and from `aim` for a shot */
} TurnOdds;

/* Plays one turn by the policy: observes the view, and draws an action. */
Action policy_choose(const Policy *policy, void *memory, const View *view, Rng *rng,
                     TurnOdds *turn_odds);
