#include "sim/bulls/solve/population_report.h"

#include "bulls/bound.h"
#include "cli/rules_options.h"
#include "sim/bulls/solve/restrictions.h"
#include "sim/bulls/solve/solver_result.h"

#include <inttypes.h>
#include <math.h>

enum { BEST_SHOWN = 10, BINS = 50, MEAN_DECIMALS = 4, PERCENT_DECIMALS = 2 };

typedef struct {
    int64_t total; /* no strategy has a lower one */
    const char *name;
} LowerBound;

/* The variants that come from one heuristic. */
typedef struct {
    int count;
    const SolverVariant *best;
    const SolverVariant *median;
    const SolverVariant *worst;
} HeuristicSpread;

static ShortText name_of(const SolverVariant *variant)
{
    return short_text("%s-%" PRId64, heuristic_at(variant->heuristic)->name, variant->number);
}

static double mean_of(const Population *population, int64_t total)
{
    return (double)total / candidates_count(population->common.rules);
}

static bool samples_guesses(const Population *population, const SolverVariant *variant)
{
    SolverSettings settings = population->common;
    settings.heuristic = variant->heuristic;
    return solver_samples(&settings);
}

static bool any_samples_guesses(const Population *population)
{
    bool any = false;
    for (int i = 0; i < population->count && !any; i++) {
        any = samples_guesses(population, &population->variants[i]);
    }
    return any;
}

static Table ranking(const Population *population, LowerBound bound, int count)
{
    static const Column columns[] = {{"rank", "Rank"},
                                     {"solver", "Solver"},
                                     {"total", "Total"},
                                     {"mean", "Mean"},
                                     {"excess_percent", "Excess %"},
                                     {"worst", "Worst"},
                                     {"fingerprint", "Fingerprint"},
                                     {"guesses_sampled", "Sampled guesses"}};
    const bool sampled = any_samples_guesses(population);
    Table table = {.columns = columns, .column_count = COUNT_OF(columns) - (sampled ? 0 : 1)};
    for (int i = 0; i < count; i++) {
        const SolverVariant *variant = &population->variants[i];
        const double excess = (double)(variant->total - bound.total) / (double)bound.total;
        table_add_int(&table, i + 1);
        table_add_text(&table, name_of(variant).text);
        table_add_int(&table, variant->total);
        table_add_double(&table, mean_of(population, variant->total), MEAN_DECIMALS);
        table_add_double(&table, 100.0 * excess, PERCENT_DECIMALS);
        table_add_int(&table, variant->worst);
        table_add_text(&table, short_text("0x%016" PRIx64, variant->fingerprint).text);
        if (sampled) {
            table_add_text(&table, samples_guesses(population, variant) ? "yes" : "no");
        }
    }
    return table;
}

static HeuristicSpread spread_of(const Population *population, int heuristic)
{
    const SolverVariant *end = population->variants + population->count;
    HeuristicSpread spread = {0};
    for (const SolverVariant *variant = population->variants; variant < end; variant++) {
        spread.count += variant->heuristic == heuristic;
    }
    int seen = 0;
    for (const SolverVariant *variant = population->variants; variant < end; variant++) {
        if (variant->heuristic == heuristic) {
            spread.best = seen == 0 ? variant : spread.best;
            spread.median = seen++ == (spread.count - 1) / 2 ? variant : spread.median;
            spread.worst = variant;
        }
    }
    return spread;
}

static json_t *report_spreads(Report *report, const Population *population)
{
    static const Column columns[] = {{"heuristic", "Heuristic"},
                                     {"solvers", "Solvers"},
                                     {"best_total", "Best total"},
                                     {"median_total", "Median"},
                                     {"worst_total", "Worst"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    json_t *spreads = json_array();
    for (int i = 0; i < heuristic_count(); i++) {
        const HeuristicSpread spread = spread_of(population, i);
        if (!spread.median) {
            continue;
        }
        table_add_text(&table, heuristic_at(i)->name);
        table_add_int(&table, spread.count);
        table_add_int(&table, spread.best->total);
        table_add_int(&table, spread.median->total);
        table_add_int(&table, spread.worst->total);
        json_array_append_new(spreads, json_pack("{s:s, s:i, s:I, s:I, s:I}", "name",
                                                 heuristic_at(i)->name, "solvers", spread.count,
                                                 "best_total", (json_int_t)spread.best->total,
                                                 "median_total", (json_int_t)spread.median->total,
                                                 "worst_total", (json_int_t)spread.worst->total));
    }
    report_table(report, "spread", &table);
    return spreads;
}

static void plot_spread(Report *report, const Population *population, LowerBound bound)
{
    Chart chart = {.title = "The spread of the population",
                   .x = {.label = "guesses a game"},
                   .y = {.label = "solvers", .from_zero = true}};
    const int64_t lowest = population->variants[0].total;
    const int64_t width = (population->variants[population->count - 1].total - lowest) / BINS + 1;
    int bins[HEURISTIC_LIMIT][BINS] = {0};
    int tallest = 0;
    for (int i = 0; i < population->count; i++) {
        const SolverVariant *variant = &population->variants[i];
        const int height = ++bins[variant->heuristic][(variant->total - lowest) / width];
        tallest = MAX(tallest, height);
    }
    for (int heuristic = 0; heuristic < heuristic_count(); heuristic++) {
        chart_add_series(&chart, heuristic_at(heuristic)->name, SERIES_LINE_POINTS);
        for (int bin = 0; bin < BINS; bin++) {
            /* An empty bin breaks the line. */
            const double height = bins[heuristic][bin];
            chart_add_point(&chart, mean_of(population, lowest + bin * width + width / 2),
                            height > 0 ? height : NAN);
        }
    }
    chart_add_series(&chart, bound.name, SERIES_GUIDE);
    chart_add_point(&chart, mean_of(population, bound.total), 0);
    chart_add_point(&chart, mean_of(population, bound.total), tallest);
    report_chart(report, "spread", &chart);
}

static json_t *variants_json(const Population *population)
{
    json_t *solvers = json_array();
    for (int i = 0; i < population->count; i++) {
        const SolverVariant *variant = &population->variants[i];
        const ShortText name = name_of(variant);
        const SolverResult result = {.name = name.text,
                                     .tally = variant->tally,
                                     .guesses_sampled = samples_guesses(population, variant),
                                     .seconds = variant->seconds};
        json_array_append_new(solvers, solver_result_json(&result));
    }
    return solvers;
}

json_t *population_report(Report *report, const Population *population, int optimum)
{
    const BullsRules rules = population->common.rules;
    const bool proven = optimum > 0;
    const LowerBound bound = {proven ? optimum : bound_total(rules, candidates_count(rules)),
                              proven ? "optimum" : "information bound"};
    const uint64_t seed = report->options->seed.value;
    report_title(report, "%d different solver%s for %s", population->count,
                 text_plural(population->count), bulls_rules_describe(rules).text);
    report_subject(report, "%s, %s", bulls_game_name(rules), bulls_rules_describe(rules).text);
    restrictions_say(report, &population->common);
    report_finding(report, "The best takes %.4f guesses a game, where the %s is %.4f.",
                   mean_of(population, population->variants[0].total), bound.name,
                   mean_of(population, bound.total));
    Table table = ranking(population, bound, MIN(population->count, BEST_SHOWN));
    report_table(report, "leaders", &table);
    report_say(report,
               "The excess is over the %s for these rules: a total of %" PRId64
               ", or %.4f guesses a game.",
               proven ? "proven optimum" : "information bound, not the optimum,", bound.total,
               mean_of(population, bound.total));
    json_t *spreads = report_spreads(report, population);
    report_say(report,
               "Each played every secret, in %.1f s for all. Duplicates dropped: %" PRId64
               ". The seed is %" PRIu64 ".",
               population->seconds, population->duplicates, seed);
    if (any_samples_guesses(population)) {
        report_say(
            report,
            "A solver with sampled guesses tries only some of them, on some of the candidates.");
    }
    table = ranking(population, bound, population->count);
    report_data(report, "population", &table);
    plot_spread(report, population, bound);
    json_t *summary = rules_json(
        rules, json_pack("{s:I, s:i, s:I, s:I, s:b, s:f, s:o, s:o}", "seed", (json_int_t)seed,
                         "population", population->count, "duplicates",
                         (json_int_t)population->duplicates, "lower_bound", (json_int_t)bound.total,
                         "proven", proven, "seconds", population->seconds, "heuristics", spreads,
                         "solvers", variants_json(population)));
    return restrictions_add_keys(summary, &population->common);
}
