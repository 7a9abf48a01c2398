/* sim/bulls/solve/comparison.h: every solver of a request, played at one size on the same secrets.
 */
#pragma once

#include "entries/entries.h"
#include "sim/bulls/solve/bot_row.h"
#include "sim/bulls/solve/request.h"

/* The bot's row is borrowed, and its log owned. */
typedef struct {
    const json_t *row;
    Buffer text;
} PlayedLog;

typedef struct {
    SolverSettings built_in;  /* what those solvers have in common, such as their rules */
    BullsRules loosest_rules; /* of the bots, if there are any */
    int sample_size;          /* 0 if every secret was asked for */
    uint64_t secrets_seed;
    json_t *solvers; /* owned; a row for each built-in solver */
    json_t *bots; /* owned; a row of bot_row.h and of the gradebook for each bot, then each entry */
    json_t *rows; /* owned; both lists in one, from comparison_rank */
    json_t *ranked; /* owned; those of them that played, the best first */
    bool has_class;
    ARRAY(PlayedLog) logs;
    const char *tree_solver; /* whose strategy was written, or NULL */
} SolverComparison;

/* Who plays besides the solvers and commands of the request, and on which secrets. */
typedef struct {
    int digits;
    uint64_t secrets_seed;
    EntryList entries; /* borrowed */
} Contest;

/* It also writes the tree file, if one was asked for. Ctrl-C makes it fail. Either way
 * comparison_free must follow. */
bool comparison_run(SolverComparison *comparison, const SolveRequest *request,
                    const Contest *contest, Error *error);

/* Once the list of bots is complete. A built-in solver whose name a student has is left out. */
bool comparison_rank(SolverComparison *comparison, Error *error);

/* The fewest guesses a game that counting allows. */
double information_bound(BullsRules rules);

/* A new row of the gradebook, as yet without figures. */
json_t *comparison_entry_row(const SolveRequest *request, const Entry *entry);

/* A zeroed one may be freed too. */
void comparison_free(SolverComparison *comparison);
