/* subhunt/players/ace/public_state.h: what the public knows of one sub: its odds, and a few figures
 * that sum them up. Nothing allocates.
 *
 * Every step changes a sub's colour on the chessboard, and every step is announced. So the odds of
 * the two colours never mix, and once a sub has been hit half of the board is ruled out for good.
 */
#pragma once

#include "subhunt/belief.h"

/* What never changes about a board. */
typedef struct {
    Grid colour;   /* 1 or -1, and 0 off the board */
    Grid exposure; /* how badly the walls hem in a sub that is hit there: 0 at sea, 1 by a wall */
} Terrain;

void terrain_start(Terrain *terrain, int size);

/* `lanes` on the board, and 0 in the spare slots. */
static inline Lanes terrain_mask(const Terrain *terrain, int slot, Lanes lanes)
{
    return lanes_where(grid_load(&terrain->colour, slot) != 0, lanes);
}

/* `light` or `dark` as the cell is, and 0 in the spare slots. */
static inline Lanes terrain_by_colour(const Terrain *terrain, int slot, Lanes light, Lanes dark)
{
    const Lanes colour = grid_load(&terrain->colour, slot);
    return lanes_where(colour > 0, light) + lanes_where(colour < 0, dark);
}

/* The cells of one colour. */
typedef struct {
    float odds;
    float peak;
    float cells;      /* where the sub can be */
    float next_cells; /* where it could be after a step from those */
} ColourOdds;

typedef struct {
    Belief belief;
    /* High next to the cells that it had most reason to leave with its latest step, and 0 if it
     * had the same reason everywhere. */
    Grid trail;
    int lives;  /* the hits that would end the match */
    int misses; /* that were not wasted, since it last moved or was hit */
    bool shot_at;
    Cell last_shot;    /* at it, if there has been one */
    float last_colour; /* of the latest of those misses, or 0 */
    float miss_colour; /* the sum of their colours */
    float fled_colour; /* the colour that it has now, if it has been stepping out of the fire */
    float waste;       /* the share of recent shots that fell where it could not be */
    float fresh;       /* 1 on its start cell, halved by each step, and 0 once it has been hit */
    ColourOdds light;  /* colour 1 */
    ColourOdds dark;
    float peak;
    /* The number of equally likely cells that would hide it as well as it is hidden now, as a step
     * could make it, and as any number of steps could. */
    float room;
    float next_room;
    float full_room;
    float opening; /* 1 while its colour is a toss-up, and 0 once that is known */
    float chase;   /* 1 just after a hit, and 0 once it has its full room */
} PublicState;

void public_state_start(PublicState *state, const Terrain *terrain, int lives);

/* Takes in an event if it is a shot at this sub. */
void public_state_shot(PublicState *state, const Terrain *terrain, Event event);

/* Before a step, lays the trail by how much reason it had to leave each cell. `pressure` has any
 * scale, and is positive on some cell where it can be. */
void public_state_flee(PublicState *state, const Terrain *terrain, const Grid *pressure);

/* As belief_step and belief_weigh. */
void public_state_step(PublicState *state, const Terrain *terrain, const Grid *appeal);
void public_state_weigh(PublicState *state, const Terrain *terrain, const Grid *move_chances,
                        bool moved);

bool public_state_is_certain(const PublicState *state);

/* From -1 just after a step, through 0 half way to the usual next one. */
static inline float public_state_lateness(const PublicState *state)
{
    const float waited = (float)(state->misses * state->misses);
    return (2 * waited - state->full_room) / (2 * waited + state->full_room);
}
