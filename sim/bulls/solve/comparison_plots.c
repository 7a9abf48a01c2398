#include "sim/bulls/solve/comparison_plots.h"

#include "report/gradebook.h"

/* More bars than this, side by side, can be neither told apart nor labelled. */
enum { MOST_HISTOGRAMS = 8 };

/* A bot that failed gets no point: the games that it won would flatter it. */
static void add_mean(Chart *chart, double x, const json_t *row)
{
    const double mean = row_number(row, "mean");
    const double error = row_number(row, "mean_error");
    if (row_number(row, "failed") == 0) {
        chart_add_range(chart, x, mean, mean - error, mean + error);
    }
}

void plot_solver_means(Report *report, const json_t *ranked, double optimum)
{
    const char **names = calloc(json_array_size(ranked) + 1, sizeof *names);
    Chart chart = {
        .title = "Mean guesses per solver (fewer is better)",
        .x = {.label = "solver", .categories = names},
        .y = {.label = "guesses a game"},
        .failed = !names,
    };
    chart_add_series(&chart, "", SERIES_POINTS);
    for (size_t i = 0; names && row_number(json_array_get(ranked, i), "failed") == 0; i++) {
        names[chart.x.category_count++] = gradebook_text(json_array_get(ranked, i), "name");
        add_mean(&chart, (double)i, json_array_get(ranked, i));
    }
    if (!chart_is_empty(&chart)) {
        chart_add_series(&chart, "optimum", SERIES_GUIDE);
        chart_add_point(&chart, -0.5, optimum);
        chart_add_point(&chart, (double)chart.x.category_count - 0.5, optimum);
    }
    report_chart(report, "means", &chart);
    free(names);
}

static bool is_among_the_best(const json_t *ranked, const json_t *row)
{
    for (size_t i = 0; i < MOST_HISTOGRAMS; i++) {
        if (json_array_get(ranked, i) == row) {
            return true;
        }
    }
    return false;
}

/* Series go by entry, not by rank, so that a solver keeps its colour from plot to plot. */
void plot_solver_histograms(Report *report, const json_t *rows, const json_t *ranked)
{
    static const Column columns[] = {
        {"solver", "Solver"}, {"guesses", "Guesses"}, {"games", "Games"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    const ShortText title = json_array_size(ranked) > MOST_HISTOGRAMS
                                ? short_text("Guesses that the best %d need", MOST_HISTOGRAMS)
                                : short_text("Guesses that each solver needs");
    Chart chart = {.title = title.text,
                   .x = {.label = "guesses", .tick_step = 1},
                   .y = {.label = "games", .from_zero = true}};
    for (size_t entry = 0; entry < json_array_size(rows); entry++) {
        const json_t *row = json_array_get(rows, entry);
        const json_t *histogram = json_object_get(row, "histogram");
        const bool drawn = is_among_the_best(ranked, row);
        if (drawn) {
            chart_add_series(&chart, gradebook_text(row, "name"), SERIES_BARS);
        }
        for (size_t i = 0; i < json_array_size(histogram); i++) {
            const int64_t games = json_integer_value(json_array_get(histogram, i));
            table_add_text(&table, gradebook_text(row, "name"));
            table_add_int(&table, (int64_t)i + 1);
            table_add_int(&table, games);
            if (drawn) {
                chart_add_point(&chart, (double)i + 1, (double)games);
            }
        }
    }
    report_data(report, "histogram", &table);
    report_chart(report, "histogram", &chart);
}

void plot_solver_growth(Report *report, const SolverComparison *comparisons, int count)
{
    Chart chart = {.title = "Mean guesses by digit count, and the bound for the solvers' rules",
                   .x = {.label = "digits", .tick_step = 1},
                   .y = {.label = "guesses a game"}};
    for (size_t entry = 0; entry < json_array_size(comparisons->rows); entry++) {
        chart_add_series(&chart, gradebook_text(json_array_get(comparisons->rows, entry), "name"),
                         SERIES_LINE_POINTS);
        for (int i = 0; i < count; i++) {
            add_mean(&chart, comparisons[i].built_in.rules.digits,
                     json_array_get(comparisons[i].rows, entry));
        }
    }
    chart_add_series(&chart, "information bound", SERIES_GUIDE);
    for (int i = 0; i < count; i++) {
        const BullsRules rules = comparisons[i].built_in.rules;
        chart_add_point(&chart, rules.digits, information_bound(rules));
    }
    report_chart(report, "growth", &chart);
}
