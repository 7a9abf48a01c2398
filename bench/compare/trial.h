/* bench/compare/trial.h: one measurement of one server, which is started afresh for it. */
#pragma once

#include "bench/load/generator.h"
#include "bench/servers/catalog.h"

/* Makes a plan the same work for the canned floor as for a real referee: the clients decide how
 * long each game is. */
void trial_equalize(LoadPlan *plan);

/* Like generator_run. It sets the address in the plan. An interruption is a failure. */
bool trial_run(const ServerProgram *program, LoadPlan *plan, Progress *progress, const char *label,
               LoadResult *result, Error *error);

/* Clients that sit in a game each until generator_finish. Of `plan` it takes the server, the
 * number of clients, the seed, the timeout, whether to check and `queues`. */
Generator *trial_hold(const LoadPlan *plan, Error *error);

/* In KiB, and NAN where it could not be measured. See bench/servers/process_stats.h. */
typedef struct {
    int players; /* the clients that got a game */
    double total;
    double per_client;         /* of those */
    double machine_per_client; /* also sockets and our own side; needs an idle machine */
} ServerMemory;

/* The server's memory while the plan's clients are idle. `result` gets their run. */
bool trial_memory(const ServerProgram *program, const LoadPlan *plan, LoadResult *result,
                  ServerMemory *memory, Error *error);

/* The usual time that the last of the plan's clients takes to connect and start a game, while the
 * others are idle. The server must have room for all. `result` gets the run of that client. */
bool trial_connection_cost(const ServerProgram *program, const LoadPlan *plan, LoadResult *result,
                           double *microseconds, Error *error);
