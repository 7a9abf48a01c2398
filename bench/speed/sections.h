/* bench/speed/sections.h: the benchmarks. Each is one function here and one row in main.c. */
#pragma once

#include "bench/speed/speed.h"

/* A proof of ten seconds or more on one core, which is timed on threads and on ranks. */
#define LONG_PROOF_RULES "--repeats=all", "--symbols=10"
#define LONG_PROOF_PREFIX ((FigurePrefix){"mastermind_4_10", "optimal, Mastermind 4/10"})

void measure_kernel(Speed *speed);
void measure_solvers(Speed *speed);
void measure_optimal(Speed *speed);
void measure_proofs(Speed *speed);
void measure_matches(Speed *speed);
void measure_players(Speed *speed);
void measure_ladder(Speed *speed);
void measure_server(Speed *speed);
void measure_generator(Speed *speed);
void measure_soak(Speed *speed);
void measure_mpi(Speed *speed);
void measure_history(Speed *speed);
void measure_tournaments(Speed *speed);
void measure_bots(Speed *speed);
void measure_sandbox(Speed *speed);
void measure_entries(Speed *speed);
void measure_statistics(Speed *speed);
