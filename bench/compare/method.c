/* What every report of bench/compare/comparison.h says about how its figures were got. */
#include "bench/compare/comparison.h"

#include <inttypes.h>

bool comparison_has_floor(const Comparison *comparison)
{
    for (int i = 0; i < comparison->server_count; i++) {
        if (comparison->servers[i].program == catalog_server(SERVER_FLOOR)) {
            return true;
        }
    }
    return false;
}

void comparison_describe_method(const Comparison *comparison, const json_t *skipped, Report *report)
{
    const LoadPlan *plan = &comparison->plan;
    report_say(report,
               "Workload %s. Medians of %d run%s of %g s after %g s of warm-up. Seed %" PRIu64 ".",
               workload_names[plan->workload], comparison->repeats,
               text_plural(comparison->repeats), plan->duration, plan->warmup, plan->seed);
    if (plan->think_ms > 0) {
        report_say(report, "Clients think for %g ms before a turn, on average.", plan->think_ms);
    } else {
        report_say(report, "Clients never pause, which flatters a server that takes them in turn: "
                           "try --think 200.");
    }
    if (comparison_has_floor(comparison)) {
        report_say(report, "The floor's replies are canned, and so are not checked.");
    }
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        report_say(report, "Not installed, and so left out: %s.",
                   json_string_value(json_array_get(skipped, i)));
    }
}

/* The fewest clients with which the generator was a bottleneck, or 0. */
static int first_bottleneck(const Comparison *comparison)
{
    for (int place = 0; place < comparison->counts.length; place++) {
        for (int i = 0; i < comparison->server_count; i++) {
            if (comparison->servers[i].entries[place].generator_limited) {
                return comparison->counts.values[place];
            }
        }
    }
    return 0;
}

LoadWarnings comparison_own_warnings(const Comparison *comparison)
{
    LoadWarnings ours = {0};
    const int clients = first_bottleneck(comparison);
    if (clients > 0) {
        error_set(&ours.of[WARNING_GENERATOR],
                  "the load generator was a bottleneck too, first with %d client%s, which narrows "
                  "the gaps between the servers",
                  clients, text_plural(clients));
    }
    return ours;
}

json_t *comparison_summary(const Comparison *comparison, json_t *skipped, json_t *results,
                           json_t *warnings)
{
    const LoadPlan *plan = &comparison->plan;
    return json_pack("{s:I, s:s, s:f, s:i, s:b, s:O, s:o, s:f, s:o}", "seed",
                     (json_int_t)plan->seed, "workload", workload_names[plan->workload], "seconds",
                     plan->duration, "repeats", comparison->repeats, "checked", !plan->unchecked,
                     "skipped", skipped, "results", results, "think_ms", plan->think_ms, "warnings",
                     warnings);
}
