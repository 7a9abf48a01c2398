#include "bench/compare/class_rows.h"

#include "report/finding.h"

#include <math.h>

double class_row_figure(const json_t *row, const char *key)
{
    const json_t *figure = json_object_get(row, key);
    return json_is_number(figure) ? json_number_value(figure) : NAN;
}

double class_row_median(const json_t *result, const char *key)
{
    return class_row_figure(json_object_get(result, key), "median");
}

static const json_t *with_most_clients(const json_t *results)
{
    return json_array_get(results, json_array_size(results) - 1);
}

/* A server that takes clients in turn is quick for the one whose turn it is. So turns are weighed
 * by the clients that play at once, and connections by those that get a game at all. */
static double merit_of(const json_t *result, const LoadPlan *plan)
{
    return plan->workload == WORKLOAD_CHURN
               ? class_row_median(result, "connections_per_s") *
                     class_row_median(result, "served_percent")
               : class_row_median(result, "turns_per_s") * class_row_median(result, "in_game");
}

static void add_figures(json_t *row, const json_t *result)
{
    static const struct {
        const char *key;
        const char *measure;
        double divisor;
    } figures[] = {
        {"turns_per_s", "turns_per_s", 1},
        {"connections_per_s", "connections_per_s", 1},
        {"in_game", "in_game", 1},
        {"served_percent", "served_percent", 1},
        {"p99_ms", "p99_us", MICROSECONDS_PER_MS},
        {"greeting_p99_ms", "greeting_p99_us", MICROSECONDS_PER_MS},
        {"memory_per_client_kib", "memory_per_client_kib", 1},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        json_object_set_new(
            row, figures[i].key,
            json_measure(class_row_median(result, figures[i].measure) / figures[i].divisor));
    }
}

/* Scores can be compared only where these agree. */
static json_t *describe_load(const Comparison *comparison)
{
    const LoadPlan *plan = &comparison->plan;
    return json_pack("{s:s, s:i, s:f, s:i}", "workload", workload_names[plan->workload], "clients",
                     comparison->counts.values[comparison->counts.length - 1], "think_ms",
                     plan->think_ms, "turns", plan->turns);
}

void class_row_fill(json_t *row, const Comparison *comparison, json_t *yardstick)
{
    const ComparedServer *server = &comparison->servers[0];
    const bool failed = comparison->verdict.count > 0;
    json_t *results = json_array();
    json_int_t errors = 0;
    for (int place = 0; place < comparison->counts.length; place++) {
        json_array_append_new(results, comparison_entry_to_json(comparison, server, place));
        errors += server->entries[place].errors;
    }
    const json_t *busiest = with_most_clients(results);
    const double score =
        100 * merit_of(busiest, &comparison->plan) /
        merit_of(yardstick ? with_most_clients(yardstick) : busiest, &comparison->plan);
    json_object_update_new(row,
                           json_pack("{s:s, s:s?, s:o, s:i, s:I, s:I, s:o}", "status",
                                     failed ? CLASS_FAILED : CLASS_MEASURED, "problem",
                                     failed ? comparison->verdict.reasons[0].text : NULL, "score",
                                     json_measure(failed ? NAN : round(10 * score) / 10), "clients",
                                     comparison->counts.values[comparison->counts.length - 1],
                                     "errors", errors, "seed", (json_int_t)comparison->plan.seed,
                                     "load", describe_load(comparison)));
    add_figures(row, busiest);
    json_object_set_new(row, "stderr", excerpt_to_json(&server->last_lines));
    json_object_set_new(row, "results", results);
    if (yardstick) {
        json_object_set(row, "yardstick", yardstick);
    }
}

void class_row_set_absent(json_t *row, const char *problem, const Excerpt *build_errors)
{
    json_object_update_new(row,
                           json_pack("{s:s, s:s, s:n, s:n, s:n, s:o, s:[]}", "status", CLASS_ABSENT,
                                     "problem", problem, "score", "clients", "errors",
                                     "build_errors", excerpt_to_json(build_errors), "results"));
    add_figures(row, NULL);
}

bool class_row_is_sound(const json_t *row)
{
    return json_is_string(json_object_get(row, "status")) &&
           json_is_array(json_object_get(row, "results"));
}
