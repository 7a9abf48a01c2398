#include "sim/bulls/solve/comparison_report.h"

#include "cli/rules_options.h"
#include "report/gradebook.h"
#include "sim/bulls/solve/comparison_plots.h"
#include "sim/bulls/solve/restrictions.h"
#include "sim/bulls/solve/solver_table.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

/* A row that is kept from an earlier run has its log in the output folder. */
static Buffer log_of(const Report *report, const SolverComparison *comparison, const json_t *row,
                     const char *file)
{
    for (size_t i = 0; i < comparison->logs.count; i++) {
        if (comparison->logs.items[i].row == row) {
            return buffer_of(buffer_span(&comparison->logs.items[i].text));
        }
    }
    Buffer text = {0};
    Path path;
    Error error;
    if (json_is_string(json_object_get(row, "log")) &&
        path_format(&path, &error, "%s/%s", report->options->out, file) &&
        !file_read(path.text, &text, &error) && errno != ENOENT) {
        program_warn("%s", error.text);
    }
    return text;
}

/* Sets the row's `log`. */
static void add_log(Report *report, const SolverComparison *comparison, size_t index, bool in_range)
{
    json_t *row = json_array_get(comparison->bots, index);
    const ShortText size =
        in_range ? short_text("-digits%d", comparison->built_in.rules.digits) : (ShortText){""};
    const ShortText file = short_text("%s_bot%zu%s.log", report->part, index + 1, size.text);
    Buffer text = log_of(report, comparison, row, file.text);
    json_object_set_new(row, "log", text.length > 0 ? json_string(file.text) : json_null());
    if (text.length > 0 || text.failed) {
        file_set_add(&report->output, text, "%s", file.text);
    } else {
        buffer_free(&text);
    }
}

static void say_of_bot(Report *report, const json_t *row, const char *who)
{
    const bool is_student = gradebook_is_student(row);
    if (json_is_null(json_object_get(row, "total")) && !is_student) {
        report_say(report,
                   "%s guesses differently after the same answers, so it has no total. Its mean is "
                   "an estimate from secrets drawn at random, and can beat a bound by luck.",
                   who);
    }
    Finding failure;
    for (size_t i = 0; row_failure(row, i, &failure); i++) {
        report_say(report, "%s: %s", who, failure.detail.text);
    }
    if (json_is_string(json_object_get(row, "log")) && !is_student) {
        report_say(report, "%s has its log in %s.", who, gradebook_text(row, "log"));
    }
}

/* Only the first gap is told, since the others are in the JSON. */
static void say_lead(Report *report, const json_t *ranked)
{
    for (size_t i = 0; i < json_array_size(ranked); i++) {
        const json_t *row = json_array_get(ranked, i);
        const json_t *gap = json_object_get(row, "gap");
        if (!json_is_object(gap)) {
            continue;
        }
        const double error = row_number(gap, "error");
        const ShortText size =
            row_number(row, "failed") == 0 && error > 0
                ? short_text(", %.4f ± %.4f guesses a game,", row_number(gap, "mean"), error)
                : (ShortText){""};
        const char *verdict = row_flag(gap, "within_luck") ? "within luck" : "more than luck";
        report_say(report, "The gap between the two best bots, %s and %s%s is %s.",
                   gradebook_text(gap, "behind"), gradebook_text(row, "name"),
                   size.text[0] != '\0' ? size.text : ",",
                   error == 0 && row_flag(gap, "within_luck") ? "nil" : verdict);
        return;
    }
}

static void report_bots(Report *report, const SolverComparison *comparison, bool in_range)
{
    const int digits = comparison->built_in.rules.digits;
    for (size_t i = 0; i < json_array_size(comparison->bots); i++) {
        add_log(report, comparison, i, in_range);
    }
    for (size_t i = 0; i < json_array_size(comparison->ranked); i++) {
        const json_t *row = json_array_get(comparison->ranked, i);
        const char *name = gradebook_text(row, "name");
        const ShortText who =
            in_range ? short_text("At %d digit%s, %s", digits, text_plural(digits), name)
                     : short_text("%s", name);
        if (row_record(row)) {
            say_of_bot(report, row, who.text);
        }
    }
    if (!in_range) {
        say_lead(report, comparison->ranked);
    }
}

/* A copy of the row, without what only the gradebook needs. */
static json_t *public_row(json_t *row)
{
    static const char *const private_keys[] = {"record", "student", "contents", "submission",
                                               "source", "folder",  "renewed"};
    json_t *copy = json_copy(row);
    for (size_t i = 0; i < COUNT_OF(private_keys); i++) {
        json_object_del(copy, private_keys[i]);
    }
    json_object_update_missing_new(copy,
                                   json_pack("{s:n, s:b, s:n}", "id", "late", false, "same_as"));
    return copy;
}

json_t *comparison_json(const Report *report, const SolverComparison *comparison)
{
    json_t *solvers = json_array();
    for (size_t i = 0; i < json_array_size(comparison->ranked); i++) {
        json_array_append_new(solvers, public_row(json_array_get(comparison->ranked, i)));
    }
    json_t *absent = json_array();
    for (size_t i = 0; i < json_array_size(comparison->bots); i++) {
        json_t *row = json_array_get(comparison->bots, i);
        if (row_is_absent(row)) {
            json_array_append_new(absent, public_row(row));
        }
    }
    json_t *summary =
        json_pack("{s:I, s:f, s:o, s:o}", "seed", (json_int_t)report->options->seed.value,
                  "information_bound", information_bound(comparison->built_in.rules), "solvers",
                  solvers, "absent", absent);
    return restrictions_add_keys(rules_json(comparison->loosest_rules, summary),
                                 &comparison->built_in);
}

/* `optimum` is a mean, or NAN. */
static void state_finding(Report *report, const SolverComparison *comparison, double optimum)
{
    const json_t *best = json_array_get(comparison->ranked, 0);
    const int digits = comparison->built_in.rules.digits;
    ShortText mean = short_text("%s%s", row_describe_mean(best).text,
                                row_flag(best, "sampled") ? " in a sample" : "");
    if (isfinite(optimum)) {
        text_append(mean.text, sizeof mean.text, ", where the optimum is %.4f", optimum);
    }
    if (row_number(best, "failed") == 0) {
        report_finding(report, "At %d digit%s no solver did better than %s, with %s.", digits,
                       text_plural(digits), gradebook_text(best, "name"), mean.text);
    } else {
        report_finding(report, "No solver found every secret.");
    }
}

static void add_title(Report *report, const SolverComparison *comparison, int last_digits)
{
    const bool has_class = comparison->has_class;
    BullsRules last = has_class ? comparison->loosest_rules : comparison->built_in.rules;
    const ShortText from =
        last.digits < last_digits ? short_text("%d to ", last.digits) : (ShortText){""};
    last.digits = last_digits;
    report_title(report, "%s for %s%s", has_class ? "Bots" : "Solvers", from.text,
                 bulls_rules_describe(last).text);
    last.repeats = comparison->loosest_rules.repeats;
    report_subject(report, "%s, %s%s", bulls_game_name(last), from.text,
                   bulls_rules_describe(last).text);
}

void comparison_report(Report *report, const SolverComparison *comparison, double optimum)
{
    const BullsRules rules = comparison->built_in.rules;
    add_title(report, comparison, rules.digits);
    state_finding(report, comparison, optimum);
    restrictions_say(report, &comparison->built_in);
    solver_table_report(report, comparison, 1);
    report_bots(report, comparison, false);
    if (!comparison->has_class) {
        report_say(
            report,
            "The information bound for these rules is %.4f guesses a game. The seed is %" PRIu64
            ".",
            information_bound(rules), report->options->seed.value);
    }
    if (comparison->tree_solver) {
        report_say(report, "The tree file has the strategy of %s.", comparison->tree_solver);
    }
    plot_solver_means(report, comparison->ranked, optimum);
    plot_solver_histograms(report, comparison->rows, comparison->ranked);
}

json_t *comparison_report_range(Report *report, const SolverComparison *comparisons, int count)
{
    add_title(report, comparisons, comparisons[count - 1].built_in.rules.digits);
    state_finding(report, &comparisons[count - 1], NAN);
    restrictions_say(report, &comparisons->built_in);
    solver_table_report(report, comparisons, count);
    json_t *sizes = json_array();
    for (int i = 0; i < count; i++) {
        report_bots(report, &comparisons[i], true);
        json_array_append_new(sizes, comparison_json(report, &comparisons[i]));
    }
    report_say(report, "The seed is %" PRIu64 ".", report->options->seed.value);
    plot_solver_growth(report, comparisons, count);
    json_t *summary = rules_json(
        comparisons->loosest_rules,
        json_pack("{s:I, s:o}", "seed", (json_int_t)report->options->seed.value, "sizes", sizes));
    json_object_del(summary, "digits");
    return restrictions_add_keys(summary, &comparisons->built_in);
}
