#include "sim/bulls/solve/population.h"

#include "os/interrupt.h"
#include "report/progress.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    GAMES_PER_BATCH = 25000, /* some tens of milliseconds of work */
    MAX_BATCH = 64,
    MAX_DUPLICATES_IN_A_ROW = 1000,
};

typedef struct {
    SolverSettings common;
    HeuristicList heuristics;
} VariantSettings;

typedef struct {
    Population *population;
    int wanted;
    json_t *fingerprints; /* owned; a set, with a key for each variant */
    int duplicates_in_a_row;
    Progress progress;
} VariantCollector;

static bool is_uninterrupted(void *context, int64_t games)
{
    (void)context;
    (void)games;
    return !interrupt_seen();
}

static PlayoutPlan plan_for(const VariantSettings *settings, int64_t number)
{
    SolverSettings solver = settings->common;
    solver.heuristic = settings->heuristics.indexes[number % settings->heuristics.count];
    solver.seed = rng_derive(solver.seed, (uint64_t)number);
    solver.varied = true;
    return (PlayoutPlan){.solver = solver, .threads = 1, .keep_going = is_uninterrupted};
}

static bool play_variants(void *worker, JobRange batch, Buffer *results, Error *error)
{
    for (int64_t number = batch.first; number < batch.end; number++) {
        const PlayoutPlan plan = plan_for(worker, number);
        const Nanoseconds start = clock_now();
        PlayoutResult result;
        if (!playout_run(&plan, &result, error)) {
            return false;
        }
        const SolverVariant variant = {number,
                                       result.fingerprint,
                                       tally_total(&result.tally),
                                       plan.solver.heuristic,
                                       tally_worst(&result.tally),
                                       result.tally,
                                       clock_seconds_since(start)};
        buffer_append(results, &variant, sizeof variant);
    }
    return true;
}

const JobKind variant_job = {.run = play_variants};

static bool admit(VariantCollector *collector, const SolverVariant *variant, Error *error)
{
    Population *population = collector->population;
    const ShortText key = short_text("%" PRIx64, variant->fingerprint);
    if (json_object_get(collector->fingerprints, key.text)) {
        population->duplicates++;
        return ++collector->duplicates_in_a_row < MAX_DUPLICATES_IN_A_ROW ||
               error_set(error,
                         "this game is too small for %d different solvers: only %d turned up",
                         collector->wanted, population->count);
    }
    collector->duplicates_in_a_row = 0;
    population->variants[population->count++] = *variant;
    return json_object_set_new(collector->fingerprints, key.text, json_null()) == 0 ||
           error_out_of_memory(error);
}

static JobStatus collect(void *context, JobRange batch, Span results, Error *error)
{
    VariantCollector *collector = context;
    const SolverVariant *variants = (const void *)results.data;
    for (int64_t i = 0; i < batch.end - batch.first; i++) {
        if (!admit(collector, &variants[i], error)) {
            return JOB_FAILED;
        }
        if (collector->population->count == collector->wanted) {
            return JOB_FINISHED;
        }
    }
    progress_bar(&collector->progress, "solvers", collector->population->count, collector->wanted);
    return JOB_GOING;
}

static bool gather(Population *population, const SolveRequest *request,
                   const VariantSettings *settings, Error *error)
{
    VariantCollector collector = {.population = population,
                                  .wanted = request->population,
                                  .fingerprints = json_object(),
                                  .progress = progress_start(request->run.quiet)};
    const Job job = {
        .kind = &variant_job,
        .settings = settings,
        .settings_size = sizeof *settings,
        .items = {0, (int64_t)request->population * MAX_DUPLICATES_IN_A_ROW},
        .batch_size = MIN(1 + GAMES_PER_BATCH / candidates_count(request->rules), MAX_BATCH),
        .threads = request->run.jobs,
        .collect = collect,
        .context = &collector,
    };
    const JobStatus status = job_run(&job, error);
    progress_clear(&collector.progress);
    json_decref(collector.fingerprints);
    return status == JOB_FINISHED;
}

static int compare_variants(const void *left, const void *right)
{
    const SolverVariant *a = left;
    const SolverVariant *b = right;
    int64_t difference = a->total - b->total;
    difference = difference ? difference : a->worst - b->worst;
    difference = difference ? difference : a->number - b->number;
    return (difference > 0) - (difference < 0);
}

/* Only the figures of a variant are kept, so the best one is played again. */
static bool write_best_tree(const Population *population, const SolveRequest *request,
                            const VariantSettings *settings, Error *error)
{
    Tree tree = {0};
    PlayoutPlan plan = plan_for(settings, population->variants[0].number);
    plan.threads = request->run.jobs;
    plan.tree = &tree;
    PlayoutResult result;
    bool written = false;
    const bool done = playout_run(&plan, &result, error) &&
                      solve_offer_tree(request, &tree, &result.tally, &written, error);
    tree_free(&tree);
    return done;
}

bool population_run(Population *population, const SolveRequest *request, Error *error)
{
    const VariantSettings settings = {solve_solver_settings(request, request->digits.first),
                                      request->heuristics};
    *population =
        (Population){.common = settings.common,
                     .variants = calloc((size_t)request->population, sizeof(SolverVariant))};
    if (!population->variants) {
        return error_out_of_memory(error);
    }
    const Nanoseconds start = clock_now();
    if (!gather(population, request, &settings, error)) {
        return false;
    }
    population->seconds = clock_seconds_since(start);
    qsort(population->variants, (size_t)population->count, sizeof(SolverVariant), compare_variants);
    return !request->tree_path || write_best_tree(population, request, &settings, error);
}
