/* sim/subhunt/train/critic.h: an estimate of the champion's chance to win, by which a choice can be
 * judged a few turns after it was made. It is a linear regression that is fitted as games come in.
 * Nothing allocates. */
#pragma once

#include "subhunt/players/ace/public_state.h"

enum { CRITIC_INPUTS = 32 };

typedef enum { SIDE_CHAMPION, SIDE_RIVAL, SIDE_COUNT } Side;

/* How well one sub is hidden. */
typedef struct {
    int lives;
    float opening;
    float peak;
    float room;
    float next_room;
    float full_room;
    float exposure; /* of the cells where it is likely to be */
    float risk;     /* the odds that the foe gives to those cells */
} Cover;

/* `whereabouts` are the odds of its cell as the critic knows them, which may be certain. */
Cover cover_of(const PublicState *state, const Terrain *terrain, const Grid *whereabouts);

/* About what a shot leaves of it. The miss was one with that chance of a hit. */
Cover cover_after_hit(Cover cover, const Terrain *terrain, Cell cell);
Cover cover_after_miss(Cover cover, float chance);

typedef struct {
    Cover covers[SIDE_COUNT];
    Side to_move;
} Position;

/* The sums of a least squares fit, for each side that can be to move. */
typedef struct {
    float products[SIDE_COUNT][CRITIC_INPUTS][CRITIC_INPUTS];
    float targets[SIDE_COUNT][CRITIC_INPUTS];
} CriticSums;

/* A zeroed one goes by the lives alone. */
typedef struct {
    float weights[SIDE_COUNT][CRITIC_INPUTS];
    CriticSums recent;
} Critic;

float critic_value(const Critic *critic, const Position *position);

/* Notes what a position turned out to be worth. */
void critic_sums_add(CriticSums *sums, const Position *position, float value);

/* Fits the weights to these sums and to the recent ones. */
void critic_learn(Critic *critic, const CriticSums *sums);
