#include "sim/solve/contest.h"

#include "os/interrupt.h"
#include "report/progress.h"
#include "sim/trees/tree_file.h"

#include <stdlib.h>

enum { UNIT_SIZE = 64 };

typedef struct {
    Progress progress;
    char unit[UNIT_SIZE];
    int64_t games;
} Watch;

/* The strategy with the least total so far. */
typedef struct {
    Tree tree;
    int64_t total;
} Leader;

static bool keep_going(void *context, int64_t games)
{
    Watch *watch = context;
    progress_bar(&watch->progress, watch->unit, games, watch->games);
    return !interrupt_seen();
}

static bool play_heuristic(Contest *contest, const SolveRequest *request, int heuristic, Tree *tree,
                           Error *error)
{
    const char *name = heuristic_at(heuristic)->name;
    const BullsSize size = contest->size;
    Watch watch = {.progress = progress_start(request->run.quiet),
                   .games = contest->sample_size ? contest->sample_size : bulls_secret_count(size)};
    text_append(watch.unit, sizeof watch.unit, "games of %s", name);
    const PlayoutPlan plan = {
        .solver = {size, heuristic, request->simd, request->run.seed.value, false},
        .sample_size = contest->sample_size,
        .threads = request->run.jobs,
        .tree = tree,
        .keep_going = keep_going,
        .context = &watch,
    };
    const Nanoseconds start = clock_now();
    PlayoutResult result;
    const bool played = playout_run(&plan, &result, error);
    progress_clear(&watch.progress);
    contest->standings[contest->count] = (Standing){.name = name,
                                                    .entry = contest->count,
                                                    .tally = result.tally,
                                                    .sampled = contest->sample_size > 0,
                                                    .guesses_sampled = solver_samples(&plan.solver),
                                                    .seconds = clock_seconds_since(start)};
    contest->count++;
    return played;
}

static bool play_heuristics(Contest *contest, const SolveRequest *request, Leader *leader,
                            Error *error)
{
    bool played = true;
    for (int i = 0; played && i < request->heuristics.count; i++) {
        Tree tree = {0};
        played = play_heuristic(contest, request, request->heuristics.indexes[i],
                                request->tree_path ? &tree : NULL, error);
        const Standing *standing = &contest->standings[i];
        if (request->tree_path && tally_total(&standing->tally) < leader->total) {
            tree_free(&leader->tree);
            *leader = (Leader){tree, tally_total(&standing->tally)};
            contest->tree_solver = standing->name;
        } else {
            tree_free(&tree);
        }
    }
    return played;
}

bool contest_run(Contest *contest, const SolveRequest *request, int digits, Error *error)
{
    *contest = (Contest){.size = {digits, request->symbols},
                         .sample_size = solve_sample_size(request, digits)};
    Leader leader = {.total = INT64_MAX};
    const bool done = play_heuristics(contest, request, &leader, error) &&
                      (!request->tree_path ||
                       tree_file_write(request->tree_path, &leader.tree, contest->size, error));
    tree_free(&leader.tree);
    qsort(contest->standings, (size_t)contest->count, sizeof(Standing), standing_compare);
    return done;
}
