/* bulls/optimal/round.h: a search under way, and one round of it: its threads work through the
 * subproblems of one width. */
#pragma once

#include "bulls/optimal/optimal.h"
#include "bulls/optimal/subproblems.h"

#include <pthread.h>

/* Where the order of rounds stands. */
typedef struct {
    int finished;     /* the widest round that was */
    int widening;     /* the width of the round that was begun after it, or 0 */
    int total_before; /* that round */
    int64_t quota;    /* of work for the attempt at a proof that is due, or 0 */
    int64_t work;     /* of that attempt, or else of that round */
} RoundSchedule;

enum { NEWS_RING_SIZE = 1 << 16 };

struct OptimalSearch {
    OptimalSettings settings;
    GuessPool pool;
    TranspositionTable *table; /* owned */
    Searcher *searches;        /* owned; one for each thread */
    int jobs;
    pthread_mutex_t watching; /* held during a call of the watcher */

    pthread_mutex_t lock; /* for all that follows */
    pthread_cond_t changed;
    Openings openings;
    int counted_total; /* what counting alone says of the least total */
    SubproblemList subproblems;
    RoundSchedule schedule;
    int width;     /* of the current round; SEARCH_EVERY_GUESS for a proof */
    int64_t quota; /* it gives up after this much work */
    int64_t work;  /* of this run */
    bool stopped;
    bool out_of_memory;
    bool ended;
    TranspositionEntry *news; /* owned; a ring of the latest, if there are helpers */
    int64_t news_count;       /* ever */
};

/* All of these are called with the lock held. */

/* False if it ended early. All that it had done by then is kept. It lets go of the lock meanwhile.
 */
bool round_run(OptimalSearch *search, int width, int64_t quota);

/* Notes that the round of this width is done, and gives `quota` to any attempt at a proof that is
 * now due. */
void round_finish_widening(OptimalSearch *search, int width, int64_t quota);

/* Keeps the best plans and the table, and starts the rounds afresh for another goal. */
void round_set_goal(OptimalSearch *search, Goal goal);

/* Whether it was stopped, or ran out of memory. */
bool round_is_broken_off(const OptimalSearch *search);

/* Whether no more tasks of the current round are to be begun. */
bool round_is_over(const OptimalSearch *search);

/* Where the whole search stands. */
OptimalProgress round_progress(const OptimalSearch *search);

/* For a worker that a round of some width leaves idle: a task of the proof, if that has begun. */
bool round_take_spare_task(OptimalSearch *search, SearchTask *task);

void round_add_news(OptimalSearch *search, const TranspositionEntry *entry);
