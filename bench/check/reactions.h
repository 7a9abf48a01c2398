/* bench/check/reactions.h: the games by which `strategy` learns whether a foe reacts to hits. Like
 * the survey, it chooses requests and takes replies. Pure.
 *
 * The player's steps and targets are random, so every shot of either side is an experiment: it hits
 * with a known chance, and luck alone decides. What a foe that ignores hits does next is then
 * independent of the outcome, whatever its habits are. So the likelihood ratio of a reaction
 * against none has a mean of 1, and odds.h tells how seldom it gets large. */
#pragma once

#include "bench/check/whereabouts.h"
#include "wire/reply.h"
#include "wire/request.h"

typedef enum {
    REACTION_FLIGHT,    /* it steps after it is hit */
    REACTION_FOLLOW_UP, /* it fires at or beside the cell that it has hit */
    REACTION_KINDS,
} ReactionKind;

enum {
    REACTION_DELAYS = 2, /* it may show in the foe's next turn, or in the one after */
    REACTION_MODELS = 5,
    /* So many show even a foe that steps at random and flees half as much as `classic` besides.
     * That is the hardest case, and it needs 2,900 on average. */
    REACTIONS_REQUESTS = 24000,
    /* So many show `classic` with one of its two reactions, at half the strength. That needs up to
     * 1,400 on average, and the chance of needing more falls off exponentially. Both limits are
     * thus well within ALARMS_REACTIONS. */
    REACTIONS_FEWEST_REQUESTS = 6000,
};

/* A shot whose effect on the foe is still to be seen. */
typedef struct {
    double chance; /* of its hitting; 0 if there is no shot to learn from */
    bool hit;
    Cell target;
} Stimulus;

/* The counts are by whether the shot hit. */
typedef struct {
    int shots[2];
    int responses[2];
    double log_ratios[REACTION_MODELS];
} ReactionTally;

typedef struct {
    bool on;
    int turn;
    SubhuntRules rules;
    Cell at;
    Whereabouts player;
    int scores[REACTION_KINDS];    /* of the side whose shots are the stimuli */
    int calm_from[REACTION_KINDS]; /* the turn by which the last hit has worn off */
    Stimulus pending[REACTION_KINDS][REACTION_DELAYS];
} ReactionGame;

/* Set `rng`, and zero the rest. */
typedef struct {
    Rng rng;
    int requests;
    ReactionGame game;
    ReactionTally tallies[REACTION_KINDS][REACTION_DELAYS];
} Reactions;

/* A NEW asks for a long game on the smallest board, but any game will do. */
Request reactions_next(Reactions *reactions);

/* Takes the reply, which must be of a kind that answers the request. */
void reactions_note(Reactions *reactions, const Request *request, const Reply *reply);

/* The tally that shows this reaction, or NULL. A foe that ignores hits ever shows one in at most 1
 * run of 10,000. */
const ReactionTally *reactions_shown(const Reactions *reactions, ReactionKind kind);
