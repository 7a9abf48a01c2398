/* subhunt/player.h: what a computer player is, and one at work in a match. Nothing allocates.
 *
 * A player is given its view, its own memory and its own random generator, and can see no more. */
#pragma once

#include "subhunt/match.h"

#include <stdalign.h>
#include <stddef.h>

enum { PLAYER_MEMORY_LIMIT = 24576 };

typedef struct Policy Policy;

typedef struct {
    const char *name;
    const char *summary;
    const char *difficulty; /* for a menu: "very easy" to "hardest" */
    /* Stored games are played again from their seed, so raise this whenever a move could change. */
    int version;
    /* At most PLAYER_MEMORY_LIMIT. The memory is zeroed before each match. */
    size_t memory_size;
    /* Passed to `start`, so that a family of players can share their functions. May be NULL. */
    const void *settings;
    /* Called before the first turn. May be NULL. */
    void (*start)(void *memory, const View *view, const void *settings);
    /* Called once for each turn. The action must be legal. */
    Action (*choose)(void *memory, const View *view, Rng *rng);
    /* The odds that `choose` plays by. Every built-in player states them; others leave it NULL. */
    const Policy *policy;
} Player;

/* A player in one seat of one match. */
typedef struct {
    const Player *player; /* borrowed */
    Rng rng;
    alignas(max_align_t) unsigned char memory[PLAYER_MEMORY_LIMIT];
} Agent;

/* Seats `player` in a match that has just started. */
void agent_start(Agent *agent, const Player *player, const Match *match, Seat seat);

static inline Action agent_choose(Agent *agent, const View *view)
{
    return agent->player->choose(agent->memory, view, &agent->rng);
}
