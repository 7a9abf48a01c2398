/* bench/load/result.h: what a load test found. Its size does not depend on the length of the run,
 * but is too large for a thread's stack. A zeroed LoadResult is empty. */
#pragma once

#include "base/error.h"
#include "base/excerpt.h"
#include "os/clock.h"
#include "stats/histogram.h"

typedef enum {
    FAILURE_CONNECT,
    FAILURE_TIMEOUT,
    FAILURE_CLOSED,
    FAILURE_BUSY,
    FAILURE_PROTOCOL,
    FAILURE_LOCAL, /* this machine ran out of something, which is no error of the server's */
} FailureKind;
enum { FAILURE_KINDS = FAILURE_LOCAL + 1 };

typedef struct {
    FailureKind kind;
    Error error;
} Failure;

typedef enum {
    WAIT_TURN,     /* from when a turn was due to its reply */
    WAIT_GREETING, /* from connecting to HELLO */
    WAIT_NEW_GAME, /* from NEW to its reply */
    WAIT_LAG,      /* from when a turn was due to our sending it, if the client was free */
} WaitKind;
enum { WAIT_KINDS = WAIT_LAG + 1, TIMELINE_MAX_SLICES = 100 };

typedef struct {
    int64_t turns;
    int64_t connections;
    int64_t errors;
    double latency_sum;
    Nanoseconds latency_max;
    int in_game; /* clients, towards the end of the slice */
} TimeSlice;

/* The whole run, with its warm-up, in equal slices. */
typedef struct {
    Nanoseconds slice_length;
    int slice_count;
    TimeSlice slices[TIMELINE_MAX_SLICES];
} Timeline;

/* The waits that were open at the end of the run, and never ended, but for those in a queue.
 * Each is also a timeout. */
typedef struct {
    int count;
    Nanoseconds longest;
    Error example; /* the longest */
} Stalls;

typedef struct {
    /* These, and WAIT_TURN and WAIT_LAG, leave out the warm-up. */
    double seconds;
    int64_t connections;
    int64_t games;
    int64_t turns;
    int64_t due_turns; /* that a fixed rate asked for */

    int64_t failures[FAILURE_KINDS];
    Error first_failures[FAILURE_KINDS];
    Histogram waits[WAIT_KINDS];          /* in nanoseconds */
    Nanoseconds shortest_cut[WAIT_KINDS]; /* of the waits that we gave up on, or 0 */
    double queued_seconds; /* of the measured time, that all clients spent waiting for a game */
    Timeline timeline;
    Stalls stalls;
    Nanoseconds overtime;     /* from the end until the last answer came */
    int served;               /* clients that got a game before the end */
    int unserved;             /* and those that did not, unless they had only just come */
    int64_t dropped_connects; /* connections whose first attempt got no answer */
    int peak_in_game;
    double all_in_game_seconds; /* NAN if they never were all in a game at once */

    Excerpt server_lines; /* the end of its output, where a trial has started the server */

    /* The load generator's own part. */
    double cpu_seconds;
    double busy_share; /* of its busiest thread's time: running, or waiting for a core */
    bool interrupted;
} LoadResult;

/* "connect", "timeout" and so on. */
const char *failure_name(FailureKind kind);

/* Returns false. */
bool failure_set(Failure *failure, FailureKind kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* For the errno of a socket call, which was or was not part of connecting. */
void failure_from_errno(Failure *failure, int cause, bool connecting);

void stalls_merge(Stalls *stalls, const Stalls *other);

/* Adds the result of another thread of the same run. */
void result_merge(LoadResult *result, const LoadResult *other);

/* The server's, so without FAILURE_LOCAL. */
int64_t result_errors(const LoadResult *result);

/* Notes that a wait of that length was cut short. */
void result_note_cut(LoadResult *result, WaitKind kind, Nanoseconds length);

/* Whether a percentile is only a lower bound, since a wait at or below it was cut short. */
bool result_is_at_least(const LoadResult *result, WaitKind kind, double percent);

/* Whether clients went unserved by a server that was still filling up: it had more in a game at the
 * end than ever in the first three quarters of the run. */
bool result_ended_too_soon(const LoadResult *result);

/* Each of these is NAN if there is nothing to go by. */
double result_per_second(const LoadResult *result, int64_t count);
double result_microseconds(const LoadResult *result, WaitKind kind, double percent);
double result_mean_in_game(const LoadResult *result, double warmup);

/* The middle of a slice, and a count in it as a rate. */
double timeline_seconds(const Timeline *timeline, int index);
double timeline_per_second(const Timeline *timeline, int64_t count);

typedef enum { THROUGHPUT_TURNS, THROUGHPUT_CONNECTIONS } ThroughputKind;

/* The rate around a slice, for a plot. One event in a short slice is no high rate, so where they
 * are few it is the mean of as many slices as hold 20 on average. */
double timeline_throughput(const Timeline *timeline, ThroughputKind kind, int index);

#define MEDIAN 50.0
#define P99 99.0
#define MICROSECONDS_PER_MS 1000.0
