#include "sim/bulls/solve/comparison_report.h"

#include "bulls/bound.h"
#include "cli/rules_options.h"
#include "sim/bulls/solve/bot_run_report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MEAN_DECIMALS = 4, TIME_DECIMALS = 3 };

static double information_bound(BullsRules rules)
{
    const int secrets = candidates_count(rules);
    return (double)bound_total(rules, secrets) / secrets;
}

/* The columns that the table has only where they can tell something. */
typedef struct {
    bool guesses_sampled;
    bool bots;
} ExtraColumns;

/* `room` holds TABLE_MAX_COLUMNS, and must outlast the table. */
static Table start_table(ExtraColumns extra, Column *room)
{
    const Column usual[] = {
        {"digits", "Digits"}, {"solver", "Solver"},
        {"games", "Games"},   {"sampled", extra.guesses_sampled ? "Sampled secrets" : "Sampled"},
        {"failed", "Failed"}, {"total", "Total"},
        {"mean", "Mean"},     {"mean_error", "±95%"},
        {"worst", "Worst"},   {"seconds", "Seconds"},
    };
    memcpy(room, usual, sizeof usual);
    size_t count = COUNT_OF(usual);
    if (extra.guesses_sampled) {
        room[count++] = (Column){"guesses_sampled", "Sampled guesses"};
    }
    if (extra.bots) {
        room[count++] = (Column){"forfeits", "Forfeits"};
        room[count++] = (Column){"think_mean_ms", "ms a move"};
        room[count++] = (Column){"think_max_ms", "at most"};
    }
    return (Table){.columns = room, .column_count = count};
}

static void add_row(Table *table, ExtraColumns extra, int digits, const SolverResult *result)
{
    const double error = solver_result_mean_error(result);
    const int worst = tally_worst(&result->tally);
    table_add_int(table, digits);
    table_add_text(table, result->name);
    table_add_int(table, solver_result_games(result));
    table_add_text(table, result->sampled ? "yes" : "no");
    table_add_int(table, result->failed);
    table_add_double(table, solver_result_total(result), 0);
    table_add_double(table, tally_mean(&result->tally), MEAN_DECIMALS);
    table_add_double(table, error, error == 0 ? 0 : MEAN_DECIMALS);
    table_add_double(table, worst > 0 ? (double)worst : NAN, 0);
    table_add_double(table, result->seconds, TIME_DECIMALS);
    if (extra.guesses_sampled) {
        table_add_text(table, result->guesses_sampled ? "yes" : "no");
    }
    if (extra.bots) {
        const BotRun *bot = result->bot;
        table_add_int(table, bot ? bot_run_forfeits(bot) : 0);
        table_add_double(table, bot ? bot_run_mean_ms(bot) : NAN, TIME_DECIMALS);
        table_add_double(table, bot ? bot_run_longest_ms(bot) : NAN, TIME_DECIMALS);
    }
}

static void report_results(Report *report, const SolverComparison *comparisons, int count)
{
    ExtraColumns extra = {0};
    for (int size = 0; size < count; size++) {
        for (int i = 0; i < comparisons[size].count; i++) {
            extra.guesses_sampled |= comparisons[size].results[i].guesses_sampled;
            extra.bots |= comparisons[size].results[i].bot != NULL;
        }
    }
    Column columns[TABLE_MAX_COLUMNS];
    Table table = start_table(extra, columns);
    for (int size = 0; size < count; size++) {
        for (int i = 0; i < comparisons[size].count; i++) {
            add_row(&table, extra, comparisons[size].rules.digits, comparisons[size].ranked[i]);
        }
    }
    report_table(report, "solvers", &table);
    if (comparisons[count - 1].sample_size > 0) {
        report_say(report, "A row with sampled secrets is an estimate from random secrets, and its "
                           "worst case is only the worst seen.");
    }
    if (extra.guesses_sampled) {
        report_say(report, "A solver with sampled guesses tries only some of them, on some of the "
                           "candidates, so its figures depend on the seed.");
    }
    if (comparisons->loosest_rules.repeats != comparisons->rules.repeats) {
        report_say(report, "A bot may repeat digits in a guess, and so can beat a bound or an "
                           "optimum that holds among guesses of different digits.");
    }
}

/* It also reports on the bots. */
static json_t *summarise(Report *report, const SolverComparison *comparison, bool in_range)
{
    json_t *solvers = json_array();
    for (int i = 0; i < comparison->count; i++) {
        const SolverResult *result = comparison->ranked[i];
        json_t *solver = solver_result_json(result);
        if (result->bot) {
            const BotRunLabel label = {result->name, (int)(result->bot - comparison->bots) + 1,
                                       comparison->rules.digits, in_range};
            json_object_update_new(solver, bot_run_report(report, result->bot, label));
        }
        json_array_append_new(solvers, solver);
    }
    return rules_json(comparison->loosest_rules,
                      json_pack("{s:I, s:f, s:o}", "seed", (json_int_t)report->options->seed.value,
                                "information_bound", information_bound(comparison->rules),
                                "solvers", solvers));
}

/* A bot that failed gets no point: the games that it won would flatter it. */
static void add_mean(Chart *chart, double x, const SolverResult *result)
{
    const double mean = tally_mean(&result->tally);
    const double error = solver_result_mean_error(result);
    if (result->failed == 0) {
        chart_add_range(chart, x, mean, mean - error, mean + error);
    }
}

/* `optimum` is a mean, or NAN. */
static void state_finding(Report *report, const SolverComparison *comparison, double optimum)
{
    const SolverResult *best = comparison->ranked[0];
    const double error = solver_result_mean_error(best);
    ShortText mean = short_text("%.4f", tally_mean(&best->tally));
    if (error > 0) {
        text_append(mean.text, sizeof mean.text, " ± %.4f", error);
    }
    text_append(mean.text, sizeof mean.text, " guesses a game%s",
                best->sampled ? " in a sample" : "");
    if (isfinite(optimum)) {
        text_append(mean.text, sizeof mean.text, ", where the optimum is %.4f", optimum);
    }
    if (best->failed > 0) {
        report_finding(report, "No solver found every secret.");
    } else {
        report_finding(report, "At %d digit%s no solver did better than %s, with %s.",
                       comparison->rules.digits, text_plural(comparison->rules.digits), best->name,
                       mean.text);
    }
}

static void plot_means(Report *report, const SolverComparison *comparison, double optimum)
{
    const char *names[COMPARISON_LIMIT];
    Chart chart = {
        .title = "Mean guesses per solver (fewer is better)",
        .x = {.label = "solver", .categories = names},
        .y = {.label = "guesses a game"},
    };
    chart_add_series(&chart, "", SERIES_POINTS);
    for (int i = 0; i < comparison->count && comparison->ranked[i]->failed == 0; i++) {
        names[chart.x.category_count++] = comparison->ranked[i]->name;
        add_mean(&chart, i, comparison->ranked[i]);
    }
    if (!chart_is_empty(&chart)) {
        chart_add_series(&chart, "optimum", SERIES_GUIDE);
        chart_add_point(&chart, -0.5, optimum);
        chart_add_point(&chart, (double)chart.x.category_count - 0.5, optimum);
    }
    report_chart(report, "means", &chart);
}

/* Series go by entry, not by rank, so that a solver keeps its colour from plot to plot. */
static void report_histograms(Report *report, const SolverComparison *comparison)
{
    static const Column columns[] = {
        {"solver", "Solver"}, {"guesses", "Guesses"}, {"games", "Games"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    Chart chart = {.title = "Guesses that each solver needs",
                   .x = {.label = "guesses", .tick_step = 1},
                   .y = {.label = "games", .from_zero = true}};
    for (int entry = 0; entry < comparison->count; entry++) {
        const SolverResult *result = &comparison->results[entry];
        chart_add_series(&chart, result->name, SERIES_BARS);
        for (int i = 0; i < tally_worst(&result->tally); i++) {
            table_add_text(&table, result->name);
            table_add_int(&table, i + 1);
            table_add_int(&table, result->tally.histogram[i]);
            chart_add_point(&chart, i + 1, (double)result->tally.histogram[i]);
        }
    }
    report_data(report, "histogram", &table);
    report_chart(report, "histogram", &chart);
}

static void add_title(Report *report, const SolverComparison *comparison, int last_digits)
{
    BullsRules last = comparison->rules;
    const ShortText from =
        last.digits < last_digits ? short_text("%d to ", last.digits) : (ShortText){""};
    last.digits = last_digits;
    report_title(report, "Solvers for %s%s", from.text, bulls_rules_describe(last).text);
    last.repeats = comparison->loosest_rules.repeats;
    report_subject(report, "%s, %s%s", bulls_game_name(last), from.text,
                   bulls_rules_describe(last).text);
}

json_t *comparison_report(Report *report, const SolverComparison *comparison, int optimum)
{
    const BullsRules rules = comparison->rules;
    const double optimal_mean = optimum > 0 ? optimum / (double)bulls_secret_count(rules) : NAN;
    add_title(report, comparison, rules.digits);
    state_finding(report, comparison, optimal_mean);
    report_results(report, comparison, 1);
    json_t *summary = summarise(report, comparison, false);
    report_say(report,
               "The information bound for these rules is %.4f guesses a game. The seed is %" PRIu64
               ".",
               information_bound(rules), report->options->seed.value);
    if (comparison->tree_solver) {
        report_say(report, "The tree file has the strategy of %s.", comparison->tree_solver->name);
    }
    plot_means(report, comparison, optimal_mean);
    report_histograms(report, comparison);
    return summary;
}

static void plot_growth(Report *report, const SolverComparison *comparisons, int count)
{
    Chart chart = {.title = "Mean guesses by digit count, and the bound for the solvers' rules",
                   .x = {.label = "digits", .tick_step = 1},
                   .y = {.label = "guesses a game"}};
    for (int entry = 0; entry < comparisons->count; entry++) {
        chart_add_series(&chart, comparisons->results[entry].name, SERIES_LINE_POINTS);
        for (int i = 0; i < count; i++) {
            add_mean(&chart, comparisons[i].rules.digits, &comparisons[i].results[entry]);
        }
    }
    chart_add_series(&chart, "information bound", SERIES_GUIDE);
    for (int i = 0; i < count; i++) {
        const BullsRules rules = comparisons[i].rules;
        chart_add_point(&chart, rules.digits, information_bound(rules));
    }
    report_chart(report, "growth", &chart);
}

json_t *comparison_report_range(Report *report, const SolverComparison *comparisons, int count)
{
    add_title(report, comparisons, comparisons[count - 1].rules.digits);
    state_finding(report, &comparisons[count - 1], NAN);
    report_results(report, comparisons, count);
    json_t *sizes = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(sizes, summarise(report, &comparisons[i], true));
    }
    report_say(report, "The seed is %" PRIu64 ".", report->options->seed.value);
    plot_growth(report, comparisons, count);
    json_t *summary = rules_json(
        comparisons->loosest_rules,
        json_pack("{s:I, s:o}", "seed", (json_int_t)report->options->seed.value, "sizes", sizes));
    json_object_del(summary, "digits");
    return summary;
}
