/* bulls/solvers/playout.h: plays one solver against many secrets, on several threads.
 *
 * Games that have had the same answers so far are played as one, so each guess of the strategy is
 * worked out once. The outcome does not depend on the number of threads. */
#pragma once

#include "bulls/solvers/solver.h"
#include "bulls/tree/tree.h"

typedef struct {
    SolverSettings solver;
    int sample_size; /* how many secrets to draw with playout_secret; 0 plays every secret once */
    uint64_t sample_seed;
    int threads;
    Tree *tree; /* an empty tree that gets the strategy, or NULL */
    /* May be NULL. It is told how many games are over, by one thread at a time. False stops. */
    bool (*keep_going)(void *context, int64_t games);
    void *context;
} PlayoutPlan;

typedef struct {
    Tally tally;
    uint64_t fingerprint; /* of the guesses played: if two differ, so do the strategies */
} PlayoutResult;

/* Fails if the secrets do not fit, the solver cannot be opened, memory ran out, or it was told to
 * stop. */
bool playout_run(const PlayoutPlan *plan, PlayoutResult *result, Error *error);

/* The secret of game number `game` in a sample. A secret may be drawn more than once. */
BullsCode playout_secret(BullsRules rules, uint64_t seed, int64_t game);
