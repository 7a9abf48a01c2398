/* bench/load/generator.h: runs a plan on its threads. */
#pragma once

#include "bench/load/recorder.h"
#include "report/progress.h"

typedef struct Generator Generator;

/* Makes sure that this process may hold that many connections at once. It raises the soft limit on
 * descriptors, and the error says what else to raise. */
bool generator_reserve(int clients, int jobs, Error *error);

/* Returns at once, with the load running, or NULL. generator_finish must follow. */
Generator *generator_start(const LoadPlan *plan, Error *error);

const Gauges *generator_gauges(const Generator *generator);
bool generator_is_running(const Generator *generator);

/* Waits until `count` clients are in a game at once, and returns how many are. They are fewer if
 * the run ends or has an error first, or if `patience` passes after one came in and no other
 * follows. The first has the timeout of the plan, if that is longer. */
int generator_await_players(const Generator *generator, int count, Nanoseconds patience);

/* Ends the run as if its time were over, waits for the clients to leave, and frees the generator.
 * `result` may be NULL. */
void generator_finish(Generator *generator, LoadResult *result);

/* All of a run, with a progress line that begins with `label`. It gives up early if nothing
 * listens. Failure means that the run could not begin. */
bool generator_run(const LoadPlan *plan, Progress *progress, const char *label, LoadResult *result,
                   Error *error);
