/* The tables, plots and JSON of bench/compare/comparison.h. */
#include "bench/compare/comparison.h"

#include "bench/load/load_report.h"

#include <math.h>

static const char *const keys[METRIC_COUNT] = {
    "turns_per_s",           "connections_per_s", "p50_us",   "p99_us",         "greeting_p50_us",
    "greeting_p99_us",       "in_game",           "unserved", "served_percent", "memory_kib",
    "memory_per_client_kib", "connection_us"};

static SampleSpread spread_of(const ComparisonEntry *entry, Metric metric)
{
    return spread_of_samples(&entry->samples[metric]);
}

static Metric throughput_metric(const Comparison *comparison)
{
    return comparison->plan.workload == WORKLOAD_CHURN ? METRIC_CONNECTIONS : METRIC_TURNS;
}

static const char *throughput_label(const Comparison *comparison)
{
    return comparison->plan.workload == WORKLOAD_CHURN ? "connections a second" : "turns a second";
}

static void add_milliseconds(Table *table, const ComparisonEntry *entry, Metric wait, int decimals)
{
    table_add_wait(table, spread_of(entry, wait).median / MICROSECONDS_PER_MS, decimals,
                   entry->at_least[wait]);
}

static void add_overview_row(Table *table, const ComparisonEntry *entry, Metric throughput)
{
    const SampleSpread rate = spread_of(entry, throughput);
    const bool repeated = entry->samples[throughput].count > 1;
    table_add_double(table, rate.median, rate.median < 10 ? 1 : 0);
    table_add_double(table, repeated ? 100.0 * (rate.high - rate.low) / 2.0 / rate.median : NAN, 0);
    add_milliseconds(table, entry, METRIC_P99, 2);
    add_milliseconds(table, entry, METRIC_GREETING_P99, 1);
    table_add_double(table, spread_of(entry, METRIC_IN_GAME).median, 0);
    table_add_double(table, spread_of(entry, METRIC_UNSERVED).median, 0);
    table_add_double(table, spread_of(entry, METRIC_MEMORY_PER_CLIENT).median, 0);
    table_add_int(table, entry->errors);
    table_add_double(table, spread_of(entry, METRIC_CONNECTION_COST).median, 0);
}

static void report_overview(const Comparison *comparison, Report *report)
{
    const Metric throughput = throughput_metric(comparison);
    const Column columns[] = {
        {"server", "Server"},
        {"clients", "Clients"},
        {keys[throughput], throughput == METRIC_TURNS ? "Turns/s" : "Conn./s"},
        {"spread_percent", "±%"},
        {"p99_ms", "Turn (ms)"},
        {"greeting_p99_ms", "Greeting (ms)"},
        {"in_game", "Playing"},
        {"unserved", "Unserved"},
        {"memory_per_client_kib", "KiB each"},
        {"errors", "Errors"},
        {"connection_us", "Conn. (µs)"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (int place = 0; place < comparison->counts.length; place++) {
        for (int i = 0; i < comparison->server_count; i++) {
            const ComparedServer *server = &comparison->servers[i];
            table_add_text(&table, server->program->name);
            table_add_int(&table, comparison->counts.values[place]);
            add_overview_row(&table, &server->entries[place], throughput);
        }
    }
    report_table(report, "overview", &table);
    report_say(report,
               "Turn and greeting are 99th percentiles. Only clients in a game take turns.");
    report_say(report, "≥ marks a wait that was cut short, as by the end of the run after %g s.",
               comparison->plan.warmup + comparison->plan.duration);
    report_say(report, "Playing is the mean number in a game at once, so late entries lower it.");
    report_say(report,
               "Unserved clients never got a game. Conn. is the time from connecting to a game.");
}

json_t *comparison_entry_to_json(const Comparison *comparison, const ComparedServer *server,
                                 int place)
{
    const ComparisonEntry *entry = &server->entries[place];
    json_t *json = json_pack("{s:s, s:i, s:I, s:b}", "server", server->program->name, "clients",
                             comparison->counts.values[place], "errors", (json_int_t)entry->errors,
                             "generator_bottleneck", entry->generator_limited);
    for (Metric metric = METRIC_TURNS; metric <= METRIC_CONNECTION_COST; metric++) {
        const SampleSpread spread = spread_of(entry, metric);
        json_object_set_new(json, keys[metric],
                            json_pack("{s:o, s:o, s:o, s:b}", "median", json_measure(spread.median),
                                      "low", json_measure(spread.low), "high",
                                      json_measure(spread.high), "at_least",
                                      entry->at_least[metric]));
    }
    return json;
}

const Column comparison_measure_columns[COMPARISON_MEASURE_COLUMNS] = {
    {.key = "server"}, {.key = "clients"}, {.key = "measure"}, {.key = "median"},
    {.key = "low"},    {.key = "high"},    {.key = "at_least"}};

void comparison_add_measure(Table *table, const json_t *result, Metric metric)
{
    static const char *const parts[] = {"median", "low", "high"};
    const char *name = json_string_value(json_object_get(result, "server"));
    const json_t *spread = json_object_get(result, keys[metric]);
    table_add_text(table, name ? name : "");
    table_add_int(table, json_integer_value(json_object_get(result, "clients")));
    table_add_text(table, keys[metric]);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const json_t *value = json_object_get(spread, parts[i]);
        table_add_double(table, json_is_number(value) ? json_number_value(value) : NAN, 1);
    }
    table_add_int(table, json_is_true(json_object_get(spread, "at_least")));
}

static json_t *report_entries(const Comparison *comparison, Report *report)
{
    Table table = {.columns = comparison_measure_columns,
                   .column_count = COMPARISON_MEASURE_COLUMNS};
    json_t *entries = json_array();
    for (int k = 0; k < comparison->server_count; k++) {
        for (int place = 0; place < comparison->counts.length; place++) {
            json_t *entry = comparison_entry_to_json(comparison, &comparison->servers[k], place);
            for (Metric metric = METRIC_TURNS; metric <= METRIC_CONNECTION_COST; metric++) {
                comparison_add_measure(&table, entry, metric);
            }
            json_array_append_new(entries, entry);
        }
    }
    report_data(report, "measures", &table);
    return entries;
}

/* Turns are quick for the few whom a server lets in, and their p99 would make it look the best. */
static bool is_comparable(const ComparisonEntry *entry, Metric metric)
{
    return metric != METRIC_P99 || spread_of(entry, METRIC_SERVED).median >= P99;
}

/* A metric by the number of clients, with a series for each server. */
typedef struct {
    const char *name;
    const char *title;
    Metric metric;
    double divisor;
    Axis y;
} MetricPlot;

/* On an axis of categories it draws bars, and otherwise lines. */
static void plot_metric(const Comparison *comparison, const MetricPlot *plot, Axis x,
                        Report *report)
{
    Chart chart = {.title = plot->title, .x = x, .y = plot->y};
    for (int k = 0; k < comparison->server_count; k++) {
        const ComparedServer *server = &comparison->servers[k];
        /* An empty series is not drawn, and keeps each server to its own colour. */
        chart_add_series(&chart, server->program->name,
                         x.categories ? SERIES_BARS : SERIES_LINE_POINTS);
        for (int place = 0; place < comparison->counts.length; place++) {
            const ComparisonEntry *entry = &server->entries[place];
            const SampleSpread spread = is_comparable(entry, plot->metric)
                                            ? spread_of(entry, plot->metric)
                                            : (SampleSpread){NAN, NAN, NAN};
            chart_add_range(&chart, x.categories ? place : comparison->counts.values[place],
                            spread.median / plot->divisor, spread.low / plot->divisor,
                            spread.high / plot->divisor);
            if (entry->at_least[plot->metric]) {
                chart_mark_at_least(&chart);
            }
        }
    }
    report_chart(report, plot->name, &chart);
}

/* For a metric in which most servers are equal, so that their lines would hide each other. */
static void plot_bars(const Comparison *comparison, const MetricPlot *plot, Report *report)
{
    const ClientCounts *counts = &comparison->counts;
    ShortText labels[COMPARISON_MAX_COUNTS];
    const char *categories[COMPARISON_MAX_COUNTS];
    for (int place = 0; place < counts->length; place++) {
        labels[place] = short_text("%d", counts->values[place]);
        categories[place] = labels[place].text;
    }
    const Axis x = {
        .label = "clients", .categories = categories, .category_count = (size_t)counts->length};
    plot_metric(comparison, plot, x, report);
}

static void report_timelines(const Comparison *comparison, Report *report)
{
    static const Column columns[] = {{.key = "server"},
                                     {.key = "seconds"},
                                     {.key = "turns_per_s"},
                                     {.key = "connections_per_s"},
                                     {.key = "in_game"}};
    const int clients = comparison->counts.values[comparison->counts.length - 1];
    const ShortText title =
        short_text("Throughput over time, with %d client%s", clients, text_plural(clients));
    const ShortText label = short_text("%s (moving average)", throughput_label(comparison));
    const ThroughputKind kind =
        throughput_metric(comparison) == METRIC_TURNS ? THROUGHPUT_TURNS : THROUGHPUT_CONNECTIONS;
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    Chart chart = {.title = title.text,
                   .x = {.label = "time since the start (s)", .from_zero = true},
                   .y = {.label = label.text, .from_zero = true}};
    for (int k = 0; k < comparison->server_count; k++) {
        const ComparedServer *server = &comparison->servers[k];
        const Timeline *timeline = &server->timeline;
        chart_add_series(&chart, server->program->name, SERIES_LINE_POINTS);
        for (int i = 0; i < timeline->slice_count; i++) {
            const TimeSlice *slice = &timeline->slices[i];
            chart_add_point(&chart, timeline_seconds(timeline, i),
                            timeline_throughput(timeline, kind, i));
            table_add_text(&table, server->program->name);
            table_add_double(&table, timeline_seconds(timeline, i), 3);
            table_add_double(&table, timeline_per_second(timeline, slice->turns), 0);
            table_add_double(&table, timeline_per_second(timeline, slice->connections), 0);
            table_add_int(&table, slice->in_game);
        }
    }
    report_data(report, "timeline", &table);
    report_chart(report, "timeline", &chart);
}

/* Clients that think ask every server for the same turns, so what counts is how many can play. */
static bool is_judged_by_players(const Comparison *comparison)
{
    return comparison->plan.think_ms > 0 && comparison->plan.workload == WORKLOAD_PLAY;
}

/* With the most clients. It is NAN for a server that made errors, or whose replies are canned. */
static SampleSpread merit_of(const Comparison *comparison, const ComparedServer *server)
{
    const ComparisonEntry *entry = &server->entries[comparison->counts.length - 1];
    const SampleSpread figure = spread_of(
        entry, is_judged_by_players(comparison) ? METRIC_IN_GAME : throughput_metric(comparison));
    const double share =
        entry->errors > 0 || server->program->canned ? NAN : spread_of(entry, METRIC_SERVED).median;
    return (SampleSpread){figure.median * share, figure.low * share, figure.high * share};
}

/* Servers tie with the best if they come within a tenth of it, or if their ranges overlap. */
static void name_winners(const Comparison *comparison, Buffer *text)
{
    const double close = 0.9;
    SampleSpread best = {0};
    int rivals = 0;
    for (int k = 0; k < comparison->server_count; k++) {
        const SampleSpread merit = merit_of(comparison, &comparison->servers[k]);
        best = merit.median > best.median ? merit : best;
        rivals += merit.median >= 0;
    }
    const char *winners[COMPARISON_MAX_SERVERS];
    int count = 0;
    for (int k = 0; k < comparison->server_count; k++) {
        const SampleSpread merit = merit_of(comparison, &comparison->servers[k]);
        if (merit.median >= close * best.median || merit.high >= best.low) {
            winners[count++] = comparison->servers[k].program->name;
        }
    }
    if (rivals < 2 || best.median == 0) {
        return;
    }
    for (int i = 0; i < count; i++) {
        buffer_print(text, "%s%s", i == 0 ? "" : i == count - 1 ? " and " : ", ", winners[i]);
    }
    const bool once = comparison->repeats == 1;
    buffer_print(text, " %s in %s%s. ",
                 count > 1 ? "tie"
                 : once    ? "leads"
                           : "wins",
                 is_judged_by_players(comparison) ? "clients playing at once"
                                                  : throughput_label(comparison),
                 once ? ", in one run" : "");
}

static void state_finding(const Comparison *comparison, Report *report)
{
    const int place = comparison->counts.length - 1;
    const int clients = comparison->counts.values[place];
    const bool churn = comparison->plan.workload == WORKLOAD_CHURN;
    const char *unit = churn ? " connections a second" : " playing at a time";
    Buffer text = {0};
    name_winners(comparison, &text);
    buffer_print(&text, "With %d client%s, ", clients, text_plural(clients));
    for (int k = 0; k < comparison->server_count; k++) {
        const ComparedServer *server = &comparison->servers[k];
        const ComparisonEntry *entry = &server->entries[place];
        const double unserved = spread_of(entry, METRIC_UNSERVED).median;
        const double figure = spread_of(entry, churn ? METRIC_CONNECTIONS : METRIC_IN_GAME).median;
        buffer_print(&text, "%s%s ", k == 0 ? "" : "; ", server->program->name);
        if (isnan(figure)) {
            buffer_print(&text, "was not measured");
        } else {
            buffer_print(&text, "has %.0f%s", figure, unit);
            unit = "";
        }
        if (unserved > 0) {
            buffer_print(&text, " and leaves %.0f unserved", ceil(unserved));
        }
    }
    report_finding(report, "%s.", buffer_string(&text));
    buffer_free(&text);
}

json_t *comparison_report(const Comparison *comparison, Report *report)
{
    const Axis clients = {.label = "clients", .logarithmic = true};
    const Axis milliseconds = {.label = "99th percentile (ms)", .logarithmic = true};
    const Axis cost = {.label = "from connecting to a game, median (µs)", .from_zero = true};
    const Axis kib = {.label = "memory with page tables (KiB)", .logarithmic = true};
    const Axis mib = {.label = "memory with page tables (MiB)", .logarithmic = true};
    const Axis share = {.label = "clients that got a game (%)", .from_zero = true};
    const Axis rate = {.label = throughput_label(comparison), .from_zero = true};
    const MetricPlot served = {"served", "Who gets served?", METRIC_SERVED, 1, share};
    const MetricPlot throughput = {"throughput", "How much gets done?",
                                   throughput_metric(comparison), 1, rate};
    const MetricPlot plots[] = {
        {"greeting", "How long does a client wait to be greeted?", METRIC_GREETING_P99,
         MICROSECONDS_PER_MS, milliseconds},
        {"latency", "How long does a turn take? (Left out where over 1% got no game)", METRIC_P99,
         MICROSECONDS_PER_MS, milliseconds},
        {"connection", "What does a connection cost?", METRIC_CONNECTION_COST, 1, cost},
        {"client_memory", "How much memory does a served client take?", METRIC_MEMORY_PER_CLIENT, 1,
         kib},
        {"memory", "How much memory does the whole server take?", METRIC_MEMORY, KIB_PER_MIB, mib},
    };
    load_report_subject(report, &comparison->plan);
    state_finding(comparison, report);
    report_overview(comparison, report);
    plot_bars(comparison, &served, report);
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        plot_metric(comparison, &plots[i], clients, report);
    }
    plot_bars(comparison, &throughput, report);
    report_timelines(comparison, report);
    return report_entries(comparison, report);
}
