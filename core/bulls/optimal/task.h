/* bulls/optimal/task.h: one short piece of the search, for any thread or machine.
 *
 * A try works on its parts for about a slice of work. A part that needs more than that is handed
 * over: it becomes a subproblem, whose guesses are tried by further tasks. So however long a guess
 * takes to refute, little work is ever held inside a thread. */
#pragma once

#include "bulls/optimal/plan.h"

/* Some hundredths of a second. */
#define TASK_DEFAULT_SLICE (INT64_C(1) << 24)

typedef enum {
    TASK_TRY,    /* the guess on the set */
    TASK_LIST,   /* the guesses that are worth a try on the set */
    TASK_RECORD, /* the plan that starts with the guess */
} TaskKind;

typedef enum { TASK_UNFINISHED, TASK_FINISHED, TASK_HANDED_OVER } TaskOutcome;

/* How far a try has come. It holds all that the try relies on, whatever a table has forgotten. */
typedef struct {
    int step;
    int count;   /* of parts; 0 before the first step */
    int awaited; /* the part that was handed over */
    KnownTotal parts[KERNEL_MAX_PARTS];
} TryProgress;

typedef struct {
    int64_t id; /* of its subproblem */
    TaskKind kind;
    int width;
    int64_t slice;
    SearchNode node; /* owns its canonical set; after a handover it is the part */
    int ceiling;     /* likewise the part's */
    PackedCode guess;
    Labels labels; /* of the set, for a plan */
    TryProgress progress;

    TaskOutcome outcome;
    int64_t work;         /* that it took; until then, that it is likely to take */
    int total;            /* of a finished try, as from search_try */
    GuessRanking ranking; /* owned; of a finished list */
    GuessPlan plan;       /* owned; of a finished record */
} SearchTask;

/* It sets the limit of the search's budget. If that is interrupted, the task is unfinished. */
void task_run(SearchTask *task, Searcher *search);

void task_free(SearchTask *task);
