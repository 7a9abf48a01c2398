/* sim/bulls/solve/solver_result.h: how one solver did. */
#pragma once

#include "report/json.h"
#include "sim/bulls/solve/bot_run.h"

typedef struct {
    const char *name; /* borrowed */
    Tally tally;      /* the games that it won */
    int64_t failed;
    const BotRun *bot; /* borrowed; NULL for a built-in solver */
    bool sampled;      /* its secrets were drawn, and not each played once */
    bool guesses_sampled;
    double seconds;
} SolverResult;

int64_t solver_result_games(const SolverResult *result);

/* The guesses of the games that it won, or NAN where that would pass for a total over all secrets
 * and is none. */
double solver_result_total(const SolverResult *result);

/* The standard errors on each side of a 95% interval, by Student's t. */
double student_95(int64_t degrees);

/* Half the width of the 95% interval of the mean: 0 if chance had no part, and NAN if unknown. */
double solver_result_mean_error(const SolverResult *result);

/* A new object, for the list of `solvers`. */
json_t *solver_result_json(const SolverResult *result);
