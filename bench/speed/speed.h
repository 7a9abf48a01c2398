/* bench/speed/speed.h: the table of one benchmark section, and timing whole programs for it.
 *
 * A target is a ratio of two things measured in the same run wherever that is possible. A missed
 * target is a result, shown in the table. Only a benchmark that cannot run is a failure. */
#pragma once

#include "report/report.h"

typedef struct {
    const RunOptions *run; /* borrowed */
    const char *mmstrat;   /* the path of that peer, or NULL */
    int rounds;            /* of the server section */
    int connections;       /* of the soak section */
    Report report;
    Table table;
    json_t *figures;
    Error error; /* why a section returned false */
} Speed;

typedef enum { NO_TARGET, AT_LEAST, AT_MOST } Bound;

/* Written with designated initializers. */
typedef struct {
    const char *key; /* its name in the JSON */
    const char *what;
    double value; /* NAN if it was not measured */
    const char *unit;
    Bound bound;
    double target;
} Figure;

void speed_add(Speed *speed, Figure figure);

typedef struct {
    double seconds;
    double cpu_seconds;
    double peak_mib;
    json_t *json; /* owned: the output, or NULL if that was not JSON */
} Timing;

/* Runs a command, which must exit with 0. A first word without a slash is one of our programs. */
bool speed_time(Speed *speed, const char *const *argv, Timing *timing);
