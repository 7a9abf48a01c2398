/* bench/compare/comparison.h: several servers at several numbers of clients, each measured several
 * times. The repeats are interleaved, so that a change in the machine's speed hits all alike. */
#pragma once

#include "bench/compare/spread.h"
#include "bench/compare/trial.h"
#include "bench/load/verdict.h"
#include "bench/load/warnings.h"
#include "report/report.h"

enum { COMPARISON_MAX_COUNTS = 16, COMPARISON_MAX_SERVERS = SERVER_KINDS + SERVER_LIST_MAX };

typedef enum {
    METRIC_TURNS,
    METRIC_CONNECTIONS,
    METRIC_P50,
    METRIC_P99,
    METRIC_GREETING_P50,
    METRIC_GREETING_P99,
    METRIC_IN_GAME,
    METRIC_UNSERVED,
    METRIC_SERVED,
    METRIC_MEMORY,
    METRIC_MEMORY_PER_CLIENT,
    METRIC_CONNECTION_COST,
} Metric;
enum { METRIC_COUNT = METRIC_CONNECTION_COST + 1 };

/* One server at one number of clients. */
typedef struct {
    Samples samples[METRIC_COUNT];
    bool at_least[METRIC_COUNT]; /* in any repeat, it was only a lower bound */
    int64_t errors;
    bool generator_limited;    /* in any repeat */
    Samples generator_percent; /* of the time of its threads */
} ComparisonEntry;

typedef struct {
    int values[COMPARISON_MAX_COUNTS]; /* ascending */
    int length;
} ClientCounts;

typedef struct {
    const ServerProgram *program; /* borrowed */
    ComparisonEntry entries[COMPARISON_MAX_COUNTS];
    Timeline timeline; /* of the last repeat with the most clients */
    LoadWarnings warnings;
    bool dropped_out;   /* it could not be started, or failed a brisk comparison, and is not tried
                           again */
    Excerpt last_lines; /* of its output, if it failed a brisk comparison */
} ComparedServer;

/* Zero it, and set the members up to `server_count` and the programs. It is too large for a stack.
 */
typedef struct {
    LoadPlan plan; /* without an address or a number of clients */
    ClientCounts counts;
    int repeats;
    bool rates_only; /* leave out the memory and the cost of a connection */
    /* For one server of many: its first failure is its last run, its memory is measured only with
     * the most clients, and the cost of a connection not at all. */
    bool brisk;
    int server_count;
    ComparedServer servers[COMPARISON_MAX_SERVERS];
    LoadVerdict verdict; /* a reason for each run that failed */
    LoadResult latest;
} Comparison;

/* A server that fails stops no other. False after Ctrl-C. */
bool comparison_run(Comparison *comparison, Progress *progress);

/* Follows report_title, and returns the list of entries for the summary. */
json_t *comparison_report(const Comparison *comparison, Report *report);

bool comparison_has_floor(const Comparison *comparison);

/* Says how the figures were got. `skipped` names the servers that are not installed. */
void comparison_describe_method(const Comparison *comparison, const json_t *skipped,
                                Report *report);

/* What is to be said of the load generator itself. */
LoadWarnings comparison_own_warnings(const Comparison *comparison);

/* A new object for report_finish. It takes over `results` and `warnings`. */
json_t *comparison_summary(const Comparison *comparison, json_t *skipped, json_t *results,
                           json_t *warnings);

/* A new one of `results`: that server, at the number of clients in that place. */
json_t *comparison_entry_to_json(const Comparison *comparison, const ComparedServer *server,
                                 int place);

enum { COMPARISON_MEASURE_COLUMNS = 7 };
extern const Column comparison_measure_columns[COMPARISON_MEASURE_COLUMNS];

/* Adds the cells for those columns, from one of `results`. */
void comparison_add_measure(Table *table, const json_t *result, Metric metric);
