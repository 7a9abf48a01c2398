#include "sim/bulls/solve/comparison.h"

#include "os/interrupt.h"
#include "report/progress.h"

#include <stdlib.h>

typedef struct {
    Progress progress;
    ShortText unit;
    int64_t games;
} PlayoutProgress;

/* Takes over `tree`, which may be empty, and keeps the one with the least total in `best`. */
static void offer_tree(SolverComparison *comparison, const SolverResult *result, Tree tree,
                       Tree *best)
{
    const SolverResult *holder = comparison->tree_solver;
    if (tree.count > 0 && (!holder || tally_total(&result->tally) < tally_total(&holder->tally))) {
        tree_free(best);
        *best = tree;
        comparison->tree_solver = result;
    } else {
        tree_free(&tree);
    }
}

static bool play_bot(SolverComparison *comparison, const SolveRequest *request, int index,
                     Tree *best, Error *error)
{
    Tree tree = {0};
    const BotRunPlan plan = {.spec = &request->bots.items[index],
                             .times = request->times,
                             .confinement = request->confinement,
                             .rules = comparison->loosest_rules,
                             .sample_size = comparison->sample_size,
                             .secrets_seed = comparison->secrets_seed,
                             .options = &request->run};
    BotRun *bot = &comparison->bots[index];
    const Nanoseconds start = clock_now();
    const bool played = bot_run_play(&plan, bot, &tree, error);
    SolverResult *result = &comparison->results[request->heuristics.count + index];
    *result = (SolverResult){.name = plan.spec->name,
                             .tally = bot->tally,
                             .failed = bot->failed,
                             .bot = bot,
                             .sampled = plan.sample_size > 0 || bot->varies,
                             .seconds = clock_seconds_since(start)};
    if (played && request->tree_path && bot->no_tree.text[0] != '\0') {
        program_warn("the bot %s has no tree: %s", result->name, bot->no_tree.text);
    }
    if (!request->tree_path || bot->no_tree.text[0] != '\0') {
        tree_free(&tree);
    }
    offer_tree(comparison, result, tree, best);
    return played;
}

static bool keep_going(void *context, int64_t games)
{
    PlayoutProgress *shown = context;
    progress_bar(&shown->progress, shown->unit.text, games, shown->games);
    return !interrupt_seen();
}

/* `best` is NULL if its tree is not wanted. */
static bool play_heuristic(SolverComparison *comparison, const SolveRequest *request, int index,
                           Tree *best, Error *error)
{
    const int heuristic = request->heuristics.indexes[index];
    const char *name = heuristic_at(heuristic)->name;
    const BullsRules rules = comparison->rules;
    const int sample_size = comparison->sample_size;
    PlayoutProgress shown = {progress_start(request->run.quiet), short_text("games of %s", name),
                             sample_size > 0 ? sample_size : candidates_count(rules)};
    Tree tree = {0};
    const PlayoutPlan plan = {
        .solver = {rules, heuristic, request->simd, request->run.seed.value, false},
        .sample_size = sample_size,
        .sample_seed = comparison->secrets_seed,
        .threads = request->run.jobs,
        .tree = best ? &tree : NULL,
        .keep_going = keep_going,
        .context = &shown,
    };
    const Nanoseconds start = clock_now();
    PlayoutResult playout;
    const bool played = playout_run(&plan, &playout, error);
    progress_clear(&shown.progress);
    comparison->results[index] = (SolverResult){.name = name,
                                                .tally = playout.tally,
                                                .sampled = sample_size > 0,
                                                .guesses_sampled = solver_samples(&plan.solver),
                                                .seconds = clock_seconds_since(start)};
    offer_tree(comparison, &comparison->results[index], tree, best);
    return played;
}

/* Failures count first, so that giving up on hard secrets gains nothing. All played as many games,
 * so with as many failures the lower total is the lower mean. Equals stay as they were entered. */
static int compare_results(const void *left, const void *right)
{
    const SolverResult *a = *(const SolverResult *const *)left;
    const SolverResult *b = *(const SolverResult *const *)right;
    int64_t difference = a->failed - b->failed;
    difference = difference ? difference : tally_total(&a->tally) - tally_total(&b->tally);
    difference = difference ? difference : a - b;
    return (difference > 0) - (difference < 0);
}

bool comparison_run(SolverComparison *comparison, const SolveRequest *request, int digits,
                    Error *error)
{
    *comparison = (SolverComparison){.rules = solve_rules(request, digits),
                                     .loosest_rules = solve_rules(request, digits),
                                     .sample_size = solve_sample_size(request, digits),
                                     .secrets_seed = solve_secrets_seed(request, digits),
                                     .count = request->heuristics.count + request->bots.count};
    comparison->loosest_rules.repeats = request->loosest_repeats;
    /* Bots go first, so that one that cannot start is found at once. */
    Tree best = {0};
    bool done = true;
    for (int i = 0; done && i < request->bots.count; i++) {
        done = play_bot(comparison, request, i, &best, error);
    }
    if (done && request->tree_of_bot && best.count == 0) {
        done = error_set(error, "no bot has a tree, so %s was not written", request->tree_path);
    }
    const bool wants_trees = request->tree_path && !request->tree_of_bot;
    for (int i = 0; done && i < request->heuristics.count; i++) {
        done = play_heuristic(comparison, request, i, wants_trees ? &best : NULL, error);
    }
    bool written = false;
    done = done &&
           (!request->tree_path ||
            solve_offer_tree(request, &best, &comparison->tree_solver->tally, &written, error));
    comparison->tree_solver = written ? comparison->tree_solver : NULL;
    tree_free(&best);
    for (int i = 0; i < comparison->count; i++) {
        comparison->ranked[i] = &comparison->results[i];
    }
    qsort(comparison->ranked, (size_t)comparison->count, sizeof(SolverResult *), compare_results);
    return done;
}

void comparison_free(SolverComparison *comparison)
{
    for (size_t i = 0; i < COUNT_OF(comparison->bots); i++) {
        bot_run_free(&comparison->bots[i]);
    }
}
