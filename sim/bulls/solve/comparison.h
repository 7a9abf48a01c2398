/* sim/bulls/solve/comparison.h: every solver of a request, played at one size and ranked. */
#pragma once

#include "sim/bulls/solve/request.h"
#include "sim/bulls/solve/solver_result.h"

enum { COMPARISON_LIMIT = HEURISTIC_LIMIT + BOT_MAX_COUNT };

/* It points into itself, so it must not be moved. */
typedef struct {
    BullsRules rules;         /* of the built-in solvers */
    BullsRules loosest_rules; /* of the bots, if there are any */
    int sample_size;          /* 0 if every secret was asked for */
    uint64_t secrets_seed;
    int count;
    SolverResult results[COMPARISON_LIMIT]; /* as they were entered: built-in solvers, then bots */
    const SolverResult *ranked[COMPARISON_LIMIT]; /* the best first */
    const SolverResult *tree_solver;              /* whose strategy was written, or NULL */
    BotRun bots[BOT_MAX_COUNT];
} SolverComparison;

/* It also writes the tree file, if one was asked for. Ctrl-C makes it fail. Either way
 * comparison_free must follow. */
bool comparison_run(SolverComparison *comparison, const SolveRequest *request, int digits,
                    Error *error);

/* A zeroed one may be freed too. */
void comparison_free(SolverComparison *comparison);
