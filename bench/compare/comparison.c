#include "bench/compare/comparison.h"

#include "base/rng.h"
#include "os/interrupt.h"

static ShortText describe_run(const char *name, const LoadPlan *plan)
{
    return short_text("%s with %d client%s", name, plan->clients, text_plural(plan->clients));
}

static void record_failures(Comparison *comparison, const char *name, const LoadPlan *plan,
                            ComparisonEntry *entry)
{
    Error error;
    entry->errors += result_errors(&comparison->latest);
    if (!verdict_passed(plan, &comparison->latest, (LoadLimits){0}, &error)) {
        const ShortText run = describe_run(comparison->brisk ? "in the run" : name, plan);
        verdict_add(&comparison->verdict, "%s: %s", run.text, error.text);
    }
}

static void add_wait(ComparisonEntry *entry, Metric metric, const LoadResult *result, WaitKind kind,
                     double percent)
{
    spread_add(&entry->samples[metric], result_microseconds(result, kind, percent));
    entry->at_least[metric] |= result_is_at_least(result, kind, percent);
}

static void add_samples(ComparisonEntry *entry, const LoadPlan *plan, const LoadResult *result)
{
    Samples *samples = entry->samples;
    spread_add(&samples[METRIC_TURNS], result_per_second(result, result->turns));
    spread_add(&samples[METRIC_CONNECTIONS], result_per_second(result, result->connections));
    spread_add(&samples[METRIC_IN_GAME], result_mean_in_game(result, plan->warmup));
    spread_add(&samples[METRIC_UNSERVED], result->unserved);
    spread_add(&samples[METRIC_SERVED],
               100.0 * result->served / (result->served + result->unserved));
    add_wait(entry, METRIC_P50, result, WAIT_TURN, MEDIAN);
    add_wait(entry, METRIC_P99, result, WAIT_TURN, P99);
    add_wait(entry, METRIC_GREETING_P50, result, WAIT_GREETING, MEDIAN);
    add_wait(entry, METRIC_GREETING_P99, result, WAIT_GREETING, P99);
    spread_add(&entry->generator_percent, 100.0 * result->cpu_seconds /
                                              (plan->warmup + plan->duration) /
                                              MIN(plan->jobs, plan->clients));
}

/* The two measurements beside idle clients. */
static bool measure_costs(Comparison *comparison, const ServerProgram *program, LoadPlan plan,
                          ComparisonEntry *entry, Error *error)
{
    ServerMemory memory;
    if (!trial_memory(program, &plan, &comparison->latest, &memory, error)) {
        return false;
    }
    spread_add(&entry->samples[METRIC_MEMORY], memory.total);
    if (program->places != 1) {
        spread_add(&entry->samples[METRIC_MEMORY_PER_CLIENT], memory.per_client);
    }
    plan.workload = WORKLOAD_IDLE;
    record_failures(comparison, program->name, &plan, entry);
    if (memory.players < plan.clients || comparison->brisk) {
        return true;
    }
    double cost = 0;
    if (!trial_connection_cost(program, &plan, &comparison->latest, &cost, error)) {
        return false;
    }
    spread_add(&entry->samples[METRIC_CONNECTION_COST], cost);
    /* A server that is too slow for so short a run has no figure, but has done no wrong. */
    if (result_errors(&comparison->latest) > 0) {
        record_failures(comparison, program->name, &plan, entry);
    }
    return true;
}

static bool measure(Comparison *comparison, ComparedServer *server, int place, int repeat,
                    Progress *progress, Error *error)
{
    const ServerProgram *program = server->program;
    ComparisonEntry *entry = &server->entries[place];
    LoadPlan plan = comparison->plan;
    plan.clients = comparison->counts.values[place];
    plan.queues = program->places > 0 || !program->executable;
    plan.unchecked |= program->canned;
    plan.seed = rng_derive(plan.seed, (uint64_t)repeat) >> 1;
    const ShortText label = short_text("%d/%d %s, %d client%s, ", repeat + 1, comparison->repeats,
                                       program->name, plan.clients, text_plural(plan.clients));
    if (!trial_run(program, &plan, progress, label.text, &comparison->latest, error)) {
        return false;
    }
    add_samples(entry, &plan, &comparison->latest);
    record_failures(comparison, program->name, &plan, entry);
    server->timeline = comparison->latest.timeline;
    const LoadWarnings warnings = warnings_of_run(&plan, &comparison->latest);
    entry->generator_limited |= warnings_have(&warnings, WARNING_GENERATOR);
    warnings_collect(&server->warnings, &warnings, describe_run(program->name, &plan).text);
    const bool cut_short = comparison->brisk &&
                           (comparison->verdict.count > 0 || place < comparison->counts.length - 1);
    return repeat > 0 || comparison->rates_only || cut_short ||
           measure_costs(comparison, program, plan, entry, error);
}

static void take_turn(Comparison *comparison, ComparedServer *server, int place, int repeat,
                      Progress *progress)
{
    Error error;
    if (!measure(comparison, server, place, repeat, progress, &error)) {
        server->dropped_out = true;
        verdict_add(&comparison->verdict, "%s", error.text);
    }
    if (comparison->brisk && comparison->verdict.count > 0) {
        server->dropped_out = true;
        server->last_lines = comparison->latest.server_lines;
    }
}

bool comparison_run(Comparison *comparison, Progress *progress)
{
    const int count = comparison->server_count;
    for (int repeat = 0; repeat < comparison->repeats; repeat++) {
        for (int place = 0; place < comparison->counts.length; place++) {
            for (int i = 0; i < count; i++) {
                /* No server always follows the same other one. */
                ComparedServer *server = &comparison->servers[repeat % 2 ? count - 1 - i : i];
                if (!server->dropped_out) {
                    take_turn(comparison, server, place, repeat, progress);
                }
                if (interrupt_seen()) {
                    return false;
                }
            }
        }
    }
    return true;
}
