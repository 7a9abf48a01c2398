/* hunch-sim solve: plays Bulls and Cows solvers, and ranks them. */
#include "bulls/optimal/optimal.h"
#include "os/interrupt.h"
#include "report/progress.h"
#include "sim/bulls/solve/class_run.h"
#include "sim/bulls/solve/comparison_report.h"
#include "sim/bulls/solve/population_report.h"
#include "sim/commands.h"

#include <math.h>
#include <stdlib.h>

/* Whether a proof takes seconds. A time limit would make the output vary. */
static bool is_quick(BullsRules rules)
{
    enum { FEW_DIGITS = 4, FEW_CODES = 2520 };
    return (rules.digits <= FEW_DIGITS && rules.repeats != REPEATS_ALL && !rules.no_leading_zero) ||
           bulls_secret_count(bulls_guess_rules(rules)) <= FEW_CODES;
}

static bool keep_going(void *context, const OptimalProgress *now)
{
    progress_line(context, "proving the optimum: between %d and %d", now->lower_bound, now->total);
    return !interrupt_seen();
}

/* Proves the least total for the loosest rules that anyone plays by, if it will be shown and that
 * is quick. Otherwise `total` is 0. A comparison without a class shows it only on the page. */
static bool find_optimum(const SolveRequest *request, int *total, Error *error)
{
    *total = 0;
    const BullsRules rules = solve_loosest_rules(request, request->digits.first);
    const bool shown = request->population > 0 || request->class_path ||
                       (request->run.out && !request->digits.is_range);
    if (!shown || !is_quick(rules)) {
        return true;
    }
    Progress progress = progress_start(request->run.quiet);
    const OptimalSettings settings = {.rules = rules,
                                      .jobs = request->run.jobs,
                                      .simd = request->simd,
                                      .watcher = keep_going,
                                      .context = &progress};
    OptimalResult result;
    const bool searched = optimal_search(&settings, &result, error);
    progress_clear(&progress);
    if (!searched) {
        return false;
    }
    tree_free(&result.tree);
    *total = result.proven ? result.total : 0;
    return !interrupt_seen() || error_set(error, "interrupted");
}

static double optimal_mean(const SolveRequest *request, int optimum)
{
    return optimum > 0 ? optimum / (double)bulls_secret_count(request->rules) : NAN;
}

/* These return the summary, or NULL. They report nothing until the work is done, so that a run that
 * fails or is interrupted leaves earlier results as they were. */
static json_t *run_comparisons(const SolveRequest *request, int optimum, Report *report,
                               Error *error)
{
    const int count = request->digits.last - request->digits.first + 1;
    SolverComparison *comparisons = calloc((size_t)count, sizeof *comparisons);
    bool done = comparisons || error_out_of_memory(error);
    for (int i = 0; done && i < count; i++) {
        const int digits = request->digits.first + i;
        const Contest contest = {.digits = digits,
                                 .secrets_seed = solve_secrets_seed(request, digits)};
        done = comparison_run(&comparisons[i], request, &contest, error) &&
               comparison_rank(&comparisons[i], error);
    }
    json_t *summary = NULL;
    if (done && request->digits.is_range) {
        summary = comparison_report_range(report, comparisons, count);
    } else if (done) {
        comparison_report(report, comparisons, optimal_mean(request, optimum));
        summary = comparison_json(report, comparisons);
    }
    for (int i = 0; comparisons && i < count; i++) {
        comparison_free(&comparisons[i]);
    }
    free(comparisons);
    return summary;
}

static json_t *run_population(const SolveRequest *request, int optimum, Report *report,
                              Error *error)
{
    Population population;
    json_t *summary = population_run(&population, request, error)
                          ? population_report(report, &population, optimum)
                          : NULL;
    free(population.variants);
    return summary;
}

ExitStatus solve_command(int argc, char **argv)
{
    SolveRequest request;
    solve_request_parse(&request, argc, argv);
    interrupt_catch();
    Error error;
    Report report;
    int optimum = 0;
    const TreeTarget tree_target = solve_tree_target(&request);
    if (!report_open(&report, &request.run, "solve", &error) ||
        !tree_target_prepare(&tree_target, &report, &error) ||
        !find_optimum(&request, &optimum, &error)) {
        return program_fail(&error);
    }
    error_out_of_memory(&error); /* the cause if there is no summary, unless another is given */
    json_t *summary = NULL;
    if (request.class_path) {
        summary = class_run(&request, optimal_mean(&request, optimum), &report, &error);
    } else if (request.population > 0) {
        summary = run_population(&request, optimum, &report, &error);
    } else {
        summary = run_comparisons(&request, optimum, &report, &error);
    }
    if (!summary) {
        report_discard(&report);
        return program_fail(&error);
    }
    return report_finish(&report, summary);
}
