#include "sim/bulls/solve/comparison.h"

#include "bulls/bound.h"
#include "os/interrupt.h"
#include "report/gradebook.h"
#include "report/progress.h"
#include "sim/bulls/solve/solver_ranking.h"
#include "sim/bulls/solve/solver_result.h"

#include <string.h>

typedef struct {
    Progress progress;
    ShortText unit;
    int64_t games;
} PlayoutProgress;

/* The strategy with the least total so far. */
typedef struct {
    Tree tree;
    Tally tally;
    const char *solver;
} BestTree;

/* Takes over the offer's tree, which may be empty. */
static void offer_tree(BestTree *best, BestTree offer)
{
    if (offer.tree.count > 0 &&
        (!best->solver || tally_total(&offer.tally) < tally_total(&best->tally))) {
        tree_free(&best->tree);
        *best = offer;
    } else {
        tree_free(&offer.tree);
    }
}

/* Adds its figures to `row`. */
static bool play_bot(SolverComparison *comparison, const SolveRequest *request, const BotSpec *spec,
                     json_t *row, BestTree *best, Error *error)
{
    const bool is_entry = bot_spec_is_entry(spec);
    const BotRunPlan plan = {.spec = spec,
                             .times = request->times,
                             .confinement = request->confinement,
                             .rules = comparison->loosest_rules,
                             .sample_size = comparison->sample_size,
                             .secrets_seed = comparison->secrets_seed,
                             .total_time = is_entry ? solve_total_seconds(request) * SECOND : 0,
                             .options = &request->run};
    BotRun run;
    Tree tree = {0};
    const Nanoseconds start = clock_now();
    bool played = bot_run_play(&plan, &run, &tree, error);
    if (played && request->tree_path && run.no_tree.text[0] != '\0') {
        program_warn("the bot %s has no tree: %s", spec->name, run.no_tree.text);
    }
    if (!request->tree_path || run.no_tree.text[0] != '\0') {
        tree_free(&tree);
    }
    offer_tree(best, (BestTree){tree, run.tally, spec->name});
    played = played &&
             ((json_object_update_new(row, bot_row(&plan, &run, clock_seconds_since(start))) == 0 &&
               ARRAY_PUSH(&comparison->logs, (PlayedLog){row, run.log})) ||
              error_out_of_memory(error));
    if (played) {
        run.log = (Buffer){0};
    }
    bot_run_free(&run);
    return played;
}

json_t *comparison_entry_row(const SolveRequest *request, const Entry *entry)
{
    return gradebook_row(&(Student){entry->student, entry->id, entry->late, entry->contents.hex,
                                    entry->submission, request->class_path});
}

static bool play_entry(SolverComparison *comparison, const SolveRequest *request,
                       const Entry *entry, BestTree *best, Error *error)
{
    json_t *row = comparison_entry_row(request, entry);
    if (json_array_append_new(comparison->bots, row) != 0) {
        return error_out_of_memory(error);
    }
    if (entry->problem.text[0] == '\0') {
        return play_bot(comparison, request, &entry->spec, row, best, error);
    }
    return (json_object_update_new(row, bot_row_absent(entry->problem.text)) == 0 &&
            json_object_set_new(row, "build_errors", excerpt_to_json(&entry->build_errors)) == 0) ||
           error_out_of_memory(error);
}

/* Commands go first, so that one that cannot start is found at once. */
static bool play_bots(SolverComparison *comparison, const SolveRequest *request, EntryList entries,
                      BestTree *best, Error *error)
{
    bool done = true;
    for (int i = 0; done && i < request->bots.count; i++) {
        const BotSpec *spec = &request->bots.items[i];
        json_t *row = gradebook_row(&(Student){.name = spec->name});
        done = (json_array_append_new(comparison->bots, row) == 0 || error_out_of_memory(error)) &&
               play_bot(comparison, request, spec, row, best, error);
    }
    for (size_t i = 0; done && i < entries.count; i++) {
        done = play_entry(comparison, request, &entries.items[i], best, error);
    }
    return done;
}

static bool keep_going(void *context, int64_t games)
{
    PlayoutProgress *shown = context;
    progress_bar(&shown->progress, shown->unit.text, games, shown->games);
    return !interrupt_seen();
}

/* `best` is NULL if its tree is not wanted. */
static bool play_heuristic(SolverComparison *comparison, const SolveRequest *request, int heuristic,
                           BestTree *best, Error *error)
{
    const char *name = heuristic_at(heuristic)->name;
    PlayoutProgress shown = {progress_start(request->run.quiet), short_text("games of %s", name),
                             solve_game_count(request, comparison->built_in.rules.digits)};
    Tree tree = {0};
    PlayoutPlan plan = {
        .solver = comparison->built_in,
        .sample_size = comparison->sample_size,
        .sample_seed = comparison->secrets_seed,
        .threads = request->run.jobs,
        .tree = best ? &tree : NULL,
        .keep_going = keep_going,
        .context = &shown,
    };
    plan.solver.heuristic = heuristic;
    const Nanoseconds start = clock_now();
    PlayoutResult playout;
    const bool played = playout_run(&plan, &playout, error);
    progress_clear(&shown.progress);
    if (!played) {
        tree_free(&tree);
        return false;
    }
    const SolverResult result = {.name = name,
                                 .tally = playout.tally,
                                 .sampled = plan.sample_size > 0,
                                 .guesses_sampled = solver_samples(&plan.solver),
                                 .seconds = clock_seconds_since(start)};
    if (best) {
        offer_tree(best, (BestTree){tree, playout.tally, name});
    }
    return json_array_append_new(comparison->solvers, solver_result_json(&result)) == 0 ||
           error_out_of_memory(error);
}

bool comparison_run(SolverComparison *comparison, const SolveRequest *request,
                    const Contest *contest, Error *error)
{
    *comparison = (SolverComparison){.built_in = solve_solver_settings(request, contest->digits),
                                     .loosest_rules = solve_loosest_rules(request, contest->digits),
                                     .sample_size = solve_sample_size(request, contest->digits),
                                     .secrets_seed = contest->secrets_seed,
                                     .solvers = json_array(),
                                     .bots = json_array(),
                                     .has_class = request->class_path != NULL};
    BestTree best = {0};
    bool done = play_bots(comparison, request, contest->entries, &best, error);
    if (done && request->tree_of_bot && !best.solver) {
        done = error_set(error, "no bot has a tree, so %s was not written", request->tree_path);
    }
    const bool wants_trees = request->tree_path && !request->tree_of_bot;
    for (int i = 0; done && i < request->heuristics.count; i++) {
        done = play_heuristic(comparison, request, request->heuristics.indexes[i],
                              wants_trees ? &best : NULL, error);
    }
    bool written = false;
    done = done && (!request->tree_path ||
                    solve_offer_tree(request, &best.tree, &best.tally, &written, error));
    comparison->tree_solver = written ? best.solver : NULL;
    tree_free(&best.tree);
    return done;
}

static bool has_name(const json_t *rows, const char *name)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (strcmp(gradebook_text(json_array_get(rows, i), "name"), name) == 0) {
            return true;
        }
    }
    return false;
}

bool comparison_rank(SolverComparison *comparison, Error *error)
{
    comparison->rows = json_array();
    bool sound = true;
    for (size_t i = 0; sound && i < json_array_size(comparison->solvers); i++) {
        json_t *row = json_array_get(comparison->solvers, i);
        sound = has_name(comparison->bots, gradebook_text(row, "name")) ||
                json_array_append(comparison->rows, row) == 0;
    }
    sound = sound && json_array_extend(comparison->rows, comparison->bots) == 0;
    comparison->ranked = sound ? ranking_sort(comparison->rows) : NULL;
    return comparison->ranked || error_out_of_memory(error);
}

double information_bound(BullsRules rules)
{
    const int secrets = candidates_count(rules);
    return (double)bound_total(rules, secrets) / secrets;
}

void comparison_free(SolverComparison *comparison)
{
    for (size_t i = 0; i < comparison->logs.count; i++) {
        buffer_free(&comparison->logs.items[i].text);
    }
    free(comparison->logs.items);
    json_decref(comparison->solvers);
    json_decref(comparison->bots);
    json_decref(comparison->rows);
    json_decref(comparison->ranked);
}
