/* bench/speed/timing.h: whole runs of a program, timed alone, against mmstrat, or on two cores. */
#pragma once

#include "bench/speed/speed.h"
#include "os/process/process.h"

enum { TIMING_ROUNDS = 3 };

/* The words of a command. A first word without a slash is one of our programs. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* process_start for such a command. process_end may follow even if it failed. */
void timing_start(Speed *speed, Process *process, ProcessPlan plan);

typedef struct {
    double seconds;
    double work_seconds; /* without starting and plotting, if its JSON gives `seconds` */
    double cpu_seconds;
    double peak_mib;
} Timing;

/* The command must exit with 0. `json` may be NULL, or else gets any output, for the caller to
 * free. */
Timing timing_run(Speed *speed, const char *const *argv, json_t **json);

/* Other work on the machine only ever slows a run down, so the fastest counts. */
Timing timing_best(Speed *speed, const char *const *argv, int rounds);

/* Runs `measure` with this process, and all that it starts, kept to one core. */
void timing_on_one_core(Speed *speed, void (*measure)(Speed *speed));

typedef struct {
    const char *rules; /* these two are in mmstrat's words */
    const char *strategy;
    double target; /* how many times faster we mean to be */
} PeerRun;

/* Adds the peer's time and the ratio, which are unknown if no peer was named. */
void timing_against_mmstrat(Speed *speed, FigurePrefix prefix, PeerRun peer, Timing ours);

typedef struct {
    Samples ratios;     /* one for each round */
    double least_alone; /* the shortest work_seconds on one core */
} Speedup;

/* Times the same work on one core and on two. */
Speedup timing_speedup(Speed *speed, int rounds, const char *const *one_core,
                       const char *const *two_cores);
