/* sim/bulls/solve/population.h: many different solvers, each played against every secret.
 *
 * Variant k takes its heuristic from the list in turn, and its random numbers from the seed and k.
 * One that turns out to play as an earlier one does is dropped, and a later one takes its place. */
#pragma once

#include "sim/bulls/solve/request.h"
#include "sim/jobs/job.h"

/* Item k plays variant k. */
extern const JobKind variant_job;

typedef struct {
    int64_t number;
    uint64_t fingerprint;
    int64_t total;
    int32_t heuristic;
    int32_t worst;
    Tally tally;
    double seconds;
} SolverVariant;

typedef struct {
    SolverSettings common;   /* of all variants */
    SolverVariant *variants; /* owned; the best first */
    int count;
    int64_t duplicates;
    double seconds;
} Population;

/* It also writes the best variant's tree file, if one was asked for. It fails on Ctrl-C, and if the
 * game is too small for that many solvers. Either way the caller frees the variants. */
bool population_run(Population *population, const SolveRequest *request, Error *error);
