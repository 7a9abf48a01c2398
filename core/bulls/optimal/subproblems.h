/* bulls/optimal/subproblems.h: all that the search has begun and not finished. This one list gives
 * threads and ranks their tasks, and is what a checkpoint keeps. One thread at a time.
 *
 * The subproblems form trees. A root is a branch of an opening, and a child is one guess on its
 * parent's set. While a child has handed over one of its parts, that part is its own set. */
#pragma once

#include "bulls/optimal/opening.h"
#include "bulls/optimal/task.h"

#include <sys/queue.h>

typedef struct Subproblem {
    TAILQ_ENTRY(Subproblem) link;
    int64_t id;
    struct Subproblem *parent; /* NULL for a root */
    int opening;               /* these two are the indexes of a root's branch */
    int branch;
    int width;
    bool is_open;  /* its guesses are listed, and it waits for its children */
    TaskKind kind; /* or else what it needs next */
    bool is_taken; /* and whether someone is at that */

    RankedGuess ranked; /* a child's guess and bound; or its total, while the plan is recorded */
    TryProgress progress;

    SearchNode node;      /* owns its set, if it has one */
    KnownTotal best;      /* the ceiling, until some guess does better */
    GuessRanking ranking; /* owned */
    size_t next;          /* the first guess that has not been begun */
    int children;
    int64_t usual_work; /* of their recent tries */
} Subproblem;

/* What the proof of the current goal has done, for forecast.h. */
typedef struct {
    int64_t work;
    double weight; /* of the roots that it has finished */
} ProofEffort;

/* Parents come before their children. It must not be moved. */
typedef struct {
    TAILQ_HEAD(, Subproblem) all;
    Openings *openings; /* borrowed; gets any better plan, and from a proof rising lower bounds */
    int64_t last_id;
    int64_t slice;
    ProofEffort proof;
    bool finished_root; /* while the latest task was taken back */
    bool out_of_memory; /* from then on it may lack a subproblem */
} SubproblemList;

void subproblems_open(SubproblemList *list, Openings *openings, int64_t slice);

/* Empties it, as a new goal demands. It may be used again. */
void subproblems_close(SubproblemList *list);

/* Adds a root for each branch of the next opening that a round of this width has work for. False if
 * there is none. */
bool subproblems_refill(SubproblemList *list, int width);

/* Appends a copy with a new id, or returns NULL. Either way it takes over the set and ranking. */
Subproblem *subproblems_append(SubproblemList *list, Subproblem *model);

/* NULL if it is no longer there. */
Subproblem *subproblems_find(const SubproblemList *list, int64_t id);

/* The first of that width, which is a root, or NULL. */
Subproblem *subproblems_first(const SubproblemList *list, int width);
void subproblems_drop(SubproblemList *list, int width);

/* False if there is no task of that width just now. */
bool subproblems_take(SubproblemList *list, int width, bool only_tries, SearchTask *task);

/* Every task must come back, finished or not. This frees it. */
void subproblems_give(SubproblemList *list, SearchTask *task);
