/* The tables, plots and feedback pages of bench/compare/class_rows.h. */
#include "bench/compare/class_rows.h"

#include "bench/load/load_report.h"
#include "report/finding.h"
#include "report/handback.h"
#include "report/html.h"

#include <math.h>
#include <string.h>

static const char *score_words(bool churn)
{
    return churn ? "The score is the connections a second with the most clients, times the share "
                   "that was served, as a percentage of " CLASS_YARDSTICK "'s in the same run."
                 : "The score is the turns a second with the most clients, times the number "
                   "playing at once, as a percentage of " CLASS_YARDSTICK "'s in the same run.";
}

static const char wait_words[] =
    "Turn and greeting are 99th percentiles of the wait, and ≥ marks one that was cut short.";

static bool has_score(const json_t *row)
{
    return !isnan(class_row_figure(row, "score"));
}

static bool is_churn(const json_t *row)
{
    return strcmp(gradebook_text(json_object_get(row, "load"), "workload"),
                  workload_names[WORKLOAD_CHURN]) == 0;
}

static bool is_at_least(const json_t *result, const char *measure)
{
    return json_is_true(json_object_get(json_object_get(result, measure), "at_least"));
}

static const json_t *busiest_result(const json_t *row)
{
    const json_t *results = json_object_get(row, "results");
    return json_array_get(results, json_array_size(results) - 1);
}

enum { MEASURE_COLUMNS = 7 };

static void set_measure_columns(Column columns[MEASURE_COLUMNS], bool churn)
{
    const Column all[MEASURE_COLUMNS] = {churn ? (Column){"connections_per_s", "Conn./s"}
                                               : (Column){"turns_per_s", "Turns/s"},
                                         {"in_game", "Playing"},
                                         {"served_percent", "Served (%)"},
                                         {"p99_ms", "Turn (ms)"},
                                         {"greeting_p99_ms", "Greeting (ms)"},
                                         {"memory_per_client_kib", "KiB each"},
                                         {"errors", "Errors"}};
    memcpy(columns, all, sizeof all);
}

static void add_wait(Table *table, const json_t *result, const char *measure, int decimals)
{
    table_add_wait(table, class_row_median(result, measure) / MICROSECONDS_PER_MS, decimals,
                   is_at_least(result, measure));
}

static void add_measures(Table *table, const json_t *result, bool churn, double errors)
{
    table_add_double(table, class_row_median(result, churn ? "connections_per_s" : "turns_per_s"),
                     0);
    table_add_double(table, class_row_median(result, "in_game"), 0);
    table_add_double(table, class_row_median(result, "served_percent"), 0);
    add_wait(table, result, "p99_us", 2);
    add_wait(table, result, "greeting_p99_us", 1);
    table_add_double(table, class_row_median(result, "memory_per_client_kib"), 0);
    table_add_double(table, errors, 0);
}

static void add_own_table(Buffer *html, const json_t *row)
{
    Column columns[2 + MEASURE_COLUMNS] = {{"server", "Server"}, {"clients", "Clients"}};
    set_measure_columns(&columns[2], is_churn(row));
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (size_t place = 0; place < json_array_size(json_object_get(row, "results")); place++) {
        for (int ours = 0; ours < 2; ours++) {
            const json_t *result =
                json_array_get(json_object_get(row, ours ? "yardstick" : "results"), place);
            table_add_text(&table, ours ? CLASS_YARDSTICK : "yours");
            table_add_double(&table, class_row_figure(result, "clients"), 0);
            add_measures(&table, result, is_churn(row), class_row_figure(result, "errors"));
        }
    }
    table_to_html(&table, html);
    table_free(&table);
    html_add(html, "<p>", wait_words, " " CLASS_YARDSTICK " is the reference server.</p>");
}

static void add_stored_excerpt(Feedback *feedback, const char *heading, const char *key)
{
    Excerpt excerpt = {0};
    excerpt_from_json(json_object_get(feedback->row, key), &excerpt);
    feedback_add_excerpt(feedback, heading, &excerpt);
}

static void write_feedback(Feedback *feedback)
{
    const json_t *row = feedback->row;
    Buffer *html = &feedback->html;
    if (has_score(row)) {
        buffer_print(html, "<p class=\"finding\">Your server scored %.1f.</p>\n",
                     class_row_figure(row, "score"));
        feedback_add_rank(feedback);
        html_add(html, "<p>", score_words(is_churn(row)), "</p>");
    } else {
        html_add(html,
                 "<p class=\"finding\">Your server has no score: ", gradebook_text(row, "problem"),
                 ".</p>");
        buffer_print(html, "<p>To find the cause at home, give your submission to "
                           "<code>hunch-bench check-server</code>.</p>\n");
    }
    if (class_row_median(json_array_get(json_object_get(row, "results"), 0), "turns_per_s") > 0) {
        add_own_table(html, row);
    }
    if (class_row_figure(row, "served_percent") < 100 && has_score(row)) {
        buffer_print(html, "<p>Some clients never got a game. The usual cause: the server takes "
                           "one client or a few at a time, or the backlog that it gives to "
                           "<code>listen</code> is too small.</p>\n");
    }
    add_stored_excerpt(feedback, "The errors of the build", "build_errors");
    add_stored_excerpt(feedback, "The end of its output", "stderr");
}

/* A new list: the yardstick, then the others from the highest score down, and those without. */
static json_t *sort_rows(json_t *yardstick_row, const json_t *rows)
{
    json_t *sorted = json_pack("[O]", yardstick_row);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const double score = class_row_figure(row, "score");
        size_t place = json_array_size(sorted);
        while (place > 1 && has_score(row) &&
               !(class_row_figure(json_array_get(sorted, place - 1), "score") >= score)) {
            place--;
        }
        json_array_insert(sorted, place, row);
    }
    return sorted;
}

static void report_overview(Report *report, const json_t *sorted, bool churn)
{
    enum { LEADING = 3, STATUS = LEADING + MEASURE_COLUMNS };
    Column columns[STATUS + 1 + GRADEBOOK_COLUMNS] = {
        {"server", "Server"}, {"score", "Score"}, {"clients", "Clients"}};
    set_measure_columns(&columns[LEADING], churn);
    columns[STATUS] = (Column){"status", "Status"};
    gradebook_set_columns(&columns[STATUS + 1], sorted);
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (size_t i = 0; i < json_array_size(sorted); i++) {
        const json_t *row = json_array_get(sorted, i);
        table_add_link(&table, gradebook_text(row, "name"), handback_link(report, row).text);
        table_add_double(&table, class_row_figure(row, "score"), 1);
        table_add_double(&table, class_row_figure(row, "clients"), 0);
        add_measures(&table, busiest_result(row), churn, class_row_figure(row, "errors"));
        table_add_text(&table, i == 0 ? "yardstick" : gradebook_text(row, "status"));
        gradebook_add_cells(&table, row);
    }
    report_table(report, "overview", &table);
    report_say(report, "%s", score_words(churn));
    report_say(report, "%s", wait_words);
}

/* A measure with the most clients. A line for each of sixty servers could not be told from the
 * others, so each gets a row instead, in the same order in every plot. */
typedef struct {
    const char *name;
    const char *title;
    const char *measure; /* NULL for the score */
    double divisor;
    Axis y;
} ClassPlot;

static void add_point(Chart *chart, const ClassPlot *plot, const json_t *row, size_t place)
{
    const json_t *result = busiest_result(row);
    if (!plot->measure) {
        chart_add_point(chart, (double)place, class_row_figure(row, "score"));
    } else if (strcmp(plot->measure, "p99_us") != 0 ||
               class_row_median(result, "served_percent") >= P99) {
        const json_t *spread = json_object_get(result, plot->measure);
        chart_add_range(chart, (double)place, class_row_figure(spread, "median") / plot->divisor,
                        class_row_figure(spread, "low") / plot->divisor,
                        class_row_figure(spread, "high") / plot->divisor);
        if (is_at_least(result, plot->measure)) {
            chart_mark_at_least(chart);
        }
    }
}

static void plot_class(Report *report, const ClassPlot *plot, const json_t *sorted)
{
    const char **names = calloc(json_array_size(sorted) + 1, sizeof *names);
    Chart chart = {.title = plot->title, .y = plot->y, .failed = !names};
    chart_add_series(&chart, "", plot->y.logarithmic ? SERIES_POINTS : SERIES_BARS);
    size_t count = 0;
    for (; names && has_score(json_array_get(sorted, count)); count++) {
        names[count] = gradebook_text(json_array_get(sorted, count), "name");
        add_point(&chart, plot, json_array_get(sorted, count), count);
    }
    chart.x = (Axis){.label = "", .categories = names, .category_count = count};
    /* Among bars, a guide would strike through their values. */
    if (plot->y.logarithmic && chart.points.count > 0 && chart.points.items[0].x == 0) {
        const double yardstick = chart.points.items[0].y;
        chart_add_series(&chart, CLASS_YARDSTICK, SERIES_GUIDE);
        chart_add_point(&chart, -0.5, yardstick);
        chart_add_point(&chart, (double)count - 0.5, yardstick);
    }
    report_chart(report, plot->name, &chart);
    free(names);
}

static void report_plots(Report *report, const json_t *sorted, bool churn)
{
    const Axis score = {.label = "score (" CLASS_YARDSTICK " has 100)", .from_zero = true};
    const Axis rate = {.label = churn ? "connections a second" : "turns a second",
                       .from_zero = true};
    const Axis share = {.label = "clients that got a game (%)", .from_zero = true};
    const Axis milliseconds = {.label = "99th percentile (ms)", .logarithmic = true};
    const Axis kib = {.label = "memory with page tables (KiB)", .logarithmic = true};
    const ClassPlot plots[] = {
        {"score", "How does each server score?", NULL, 1, score},
        {"throughput", "How much gets done?", churn ? "connections_per_s" : "turns_per_s", 1, rate},
        {"served", "Who gets served?", "served_percent", 1, share},
        {"greeting", "How long does a client wait to be greeted?", "greeting_p99_us",
         MICROSECONDS_PER_MS, milliseconds},
        {"latency", "How long does a turn take? (Left out where over 1% got no game)", "p99_us",
         MICROSECONDS_PER_MS, milliseconds},
        {"client_memory", "How much memory does a served client take?", "memory_per_client_kib", 1,
         kib},
    };
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        plot_class(report, &plots[i], sorted);
    }
}

/* The results take on what has been settled about their row, and join the list. */
static void gather_results(json_t *row, Table *table, json_t *all)
{
    const json_t *results = json_object_get(row, "results");
    for (size_t place = 0; place < json_array_size(results); place++) {
        json_t *result = json_array_get(results, place);
        json_object_update_new(result, json_pack("{s:O?, s:O?, s:O?, s:O?}", "server",
                                                 json_object_get(row, "name"), "id",
                                                 json_object_get(row, "id"), "late",
                                                 json_object_get(row, "late"), "same_as",
                                                 json_object_get(row, "same_as")));
        json_array_append(all, result);
        for (Metric metric = METRIC_TURNS; metric <= METRIC_CONNECTION_COST; metric++) {
            comparison_add_measure(table, result, metric);
            gradebook_add_cells(table, row);
        }
    }
}

static json_t *report_measures(Report *report, json_t *yardstick_row, const json_t *rows)
{
    Column columns[COMPARISON_MEASURE_COLUMNS + GRADEBOOK_COLUMNS];
    memcpy(columns, comparison_measure_columns, sizeof comparison_measure_columns);
    gradebook_set_columns(&columns[COMPARISON_MEASURE_COLUMNS], rows);
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    json_t *all = json_array();
    gather_results(yardstick_row, &table, all);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        gather_results(json_array_get(rows, i), &table, all);
    }
    report_data(report, "measures", &table);
    return all;
}

static void tell_problems(Report *report, const json_t *sorted)
{
    const json_t *load = json_object_get(json_array_get(sorted, 0), "load");
    const size_t count = json_array_size(sorted) - 1;
    size_t scored = 0;
    size_t unlike = 0;
    for (size_t i = 1; i <= count; i++) {
        const json_t *row = json_array_get(sorted, i);
        scored += has_score(row);
        unlike += has_score(row) && !json_equal(json_object_get(row, "load"), load);
        if (!has_score(row)) {
            report_say(report, "%s has no score: %s.", gradebook_text(row, "name"),
                       gradebook_text(row, "problem"));
        }
    }
    if (unlike > 0) {
        const ShortText warning =
            short_text("scores kept from a run with another --workload, --clients or --think: "
                       "%zu. They cannot be compared with the new ones",
                       unlike);
        program_warn("%s", warning.text);
        report_say(report, "Warning: %s.", warning.text);
    }
    report_finding(report, "%zu of the %zu servers stood the load without an error.", scored,
                   count);
}

json_t *class_report(Report *report, const LoadPlan *plan, json_t *yardstick_row, json_t *rows)
{
    static const MarkColumn figures[] = {{"score", 1},
                                         {"clients", 0},
                                         {"turns_per_s", 0},
                                         {"connections_per_s", 0},
                                         {"in_game", 0},
                                         {"served_percent", 0},
                                         {"p99_ms", 2},
                                         {"greeting_p99_ms", 1},
                                         {"memory_per_client_kib", 0},
                                         {"errors", 0},
                                         {"problem", 0}};
    static const Handback handback = {.rank_by = "score",
                                      .figures = figures,
                                      .figure_count = COUNT_OF(figures),
                                      .write_feedback = write_feedback};
    const bool churn = plan->workload == WORKLOAD_CHURN;
    const int clients = (int)class_row_figure(yardstick_row, "clients");
    report_subject(report, "Submarine Hunter over TCP, workload %s, up to %d client%s",
                   workload_names[plan->workload], clients, text_plural(clients));
    json_t *sorted = sort_rows(yardstick_row, rows);
    report_overview(report, sorted, churn);
    tell_problems(report, sorted);
    handback_write(report, &handback, rows);
    report_plots(report, sorted, churn);
    json_decref(sorted);
    return report_measures(report, yardstick_row, rows);
}
