/* bench/speed/speed.h: the table of one benchmark section.
 *
 * A target is a ratio of two things measured in the same run wherever that is possible. A missed
 * target is a result, shown in the table. Only a benchmark that cannot run is a failure.
 *
 * Like a stream, a section remembers its first failure. From then on no program is run and no
 * figure is added, so a section need not check each step. Nothing may set `ok` back to true. */
#pragma once

#include "bench/compare/spread.h"
#include "report/report.h"

typedef struct {
    const RunOptions *run; /* borrowed */
    const char *mmstrat;   /* the path of that peer, or NULL */
    const char *baseline;  /* the folder of a built release 1.1.0, or NULL */
    int rounds;            /* of the server and generator sections */
    int connections;       /* of the soak section */
    Path bot;              /* the example; also in $HUNCH_BOT, so that no shell need parse it */
    Path scratch;          /* the folder for a tournament's files, removed after the section */
    Report report;
    Table table;
    json_t *figures;
    int targets; /* those that got a verdict */
    int missed;
    bool ok;
    Error error; /* why not */
} Speed;

/* Fails the section unless `condition` holds. */
void speed_require(Speed *speed, bool condition, const char *complaint);

typedef enum { NO_TARGET, AT_LEAST, AT_MOST } Bound;

typedef struct {
    const char *key; /* its name in the JSON */
    const char *what;
    double value; /* NAN if it was not measured */
    const char *unit;
    Bound bound;
    double target;
} Figure;

void speed_add(Speed *speed, Figure figure);

/* A figure that was measured in several rounds: its value is their median, and their range is
 * shown. If the target lies within that range, noise would decide, and so there is no verdict. */
void speed_add_rounds(Speed *speed, Figure figure, const Samples *rounds);

/* A figure that has no target. */
void speed_add_plain(Speed *speed, const char *key, const char *what, double value,
                     const char *unit);

/* What the keys and the labels of several figures start with. */
typedef struct {
    const char *key;
    const char *what;
} FigurePrefix;

void speed_add_about(Speed *speed, FigurePrefix prefix, Figure figure);
void speed_add_rounds_about(Speed *speed, FigurePrefix prefix, Figure figure,
                            const Samples *rounds);
