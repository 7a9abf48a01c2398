/* sim/bulls/solve/request.h: what `solve` was asked to do, from its command line. */
#pragma once

#include "bots/options.h"
#include "bulls/solvers/playout.h"
#include "sim/bulls/trees/tree_target.h"

enum { GAMES_BY_SIZE = 0, GAMES_ALL = -1 };

typedef struct {
    int count;
    int indexes[HEURISTIC_LIMIT];
} HeuristicList;

typedef struct {
    int first;
    int last;
    bool is_range; /* it was written as one, so that 4-4 gives the output of a range */
} DigitRange;

typedef struct {
    DigitRange digits;
    BullsRules rules;        /* of the built-in solvers, at the first digit count */
    Repeats loosest_repeats; /* those of bots are looser, unless --repeats was given */
    HeuristicList heuristics;
    BullsCode opening; /* of the built-in solvers; empty if they choose it */
    bool candidates_only;
    BotList bots;
    const char *class_path; /* NULL without --bots */
    BotTimes times;
    int total_seconds; /* for all games of one entry; 0 for the default */
    Confinement confinement;
    int games;             /* the size of a sample, or one of the two values above */
    int population;        /* 0 for none */
    const char *tree_path; /* may be NULL */
    bool tree_of_bot;      /* there are bots and no solver was named, so no other tree will do */
    Simd simd;
    RunOptions run;
} SolveRequest;

/* Like command_parse, it may end the program. */
void solve_request_parse(SolveRequest *request, int argc, char **argv);

static inline BullsRules solve_rules(const SolveRequest *request, int digits)
{
    BullsRules rules = request->rules;
    rules.digits = digits;
    return rules;
}

static inline bool solve_has_bots(const SolveRequest *request)
{
    return request->bots.count > 0 || request->class_path;
}

/* The rules of the bots, or of the built-in solvers if there are none. */
static inline BullsRules solve_loosest_rules(const SolveRequest *request, int digits)
{
    BullsRules rules = solve_rules(request, digits);
    rules.repeats = request->loosest_repeats;
    return rules;
}

/* What all built-in solvers have in common. The caller sets the heuristic. */
SolverSettings solve_solver_settings(const SolveRequest *request, int digits);

/* The time that an entry has for all of its games. */
int solve_total_seconds(const SolveRequest *request);

TreeTarget solve_tree_target(const SolveRequest *request);

/* tree_target_offer, with a warning if the file keeps a better tree. */
bool solve_offer_tree(const SolveRequest *request, const Tree *tree, const Tally *tally,
                      bool *written, Error *error);

/* How many secrets to draw at this digit count, or 0 to play them all. */
int solve_sample_size(const SolveRequest *request, int digits);

/* How many games each solver plays at this digit count. */
int solve_game_count(const SolveRequest *request, int digits);

/* The seed of the secrets at this digit count, unless a class plays. Where bots compete it is made
 * from all of them, so that none can work it out from --seed, and it must never be shown. */
uint64_t solve_secrets_seed(const SolveRequest *request, int digits);
