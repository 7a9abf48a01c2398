#include "sim/bulls/optimal/optimal_report.h"

#include "cli/rules_options.h"
#include "sim/bulls/trees/strategy_report.h"

static json_t *number_or_null(int number, int none)
{
    return number == none ? json_null() : json_integer(number);
}

static void add_heading(Report *report, const OptimalSettings *settings,
                        const SearchOutcome *outcome)
{
    const OptimalResult *result = &outcome->result;
    static const char *const openings[2][2] = {{"No strategy found", "There is no strategy"},
                                               {"The best strategy found", "An optimal strategy"}};
    const bool found = result->total != OPTIMAL_NONE;
    const bool proven = result->lower_bound == result->total;
    const char *const scope = settings->max_guesses > 0 || settings->candidates_only
                                  ? " within the limits that were set"
                                  : "";
    report_title(report, "%s for %s", openings[found][proven], optimal_describe(settings).text);
    report_subject(report, "%s, %s", bulls_game_name(settings->rules),
                   bulls_rules_describe(settings->rules).text);
    if (outcome->kept_in && !proven) {
        report_finding(report,
                       "The least total%s is from %d to %d, which the strategy in %s reaches.",
                       scope, result->lower_bound, outcome->kept_total, outcome->kept_in);
    } else if (!found) {
        report_finding(report,
                       proven ? "It is proven that no strategy finds every secret%s."
                              : "No strategy was found%s, and none is ruled out.",
                       scope);
    } else if (proven) {
        report_finding(report,
                       "The least total%s is %d, or %.4f guesses a game, and that is proven.",
                       scope, result->total, tally_mean(&result->tally));
    } else {
        report_finding(report,
                       "The least total%s is from %d to %d, which the best strategy found reaches.",
                       scope, result->lower_bound, result->total);
    }
}

/* With --json it goes to stderr, so that it is said in any case. */
static void say_kept(Report *report, const SearchOutcome *outcome)
{
    static const char format[] =
        "%s is kept: it holds a better strategy, with a total of %d and a worst case of %d.";
    report_say(report, format, outcome->kept_in, outcome->kept_total, outcome->kept_worst);
    if (report->options->json) {
        program_warn(format, outcome->kept_in, outcome->kept_total, outcome->kept_worst);
    }
}

/* The search minimises the total alone, so its proof says nothing of the worst case. */
static void say_whose_worst_case(Report *report, int worst)
{
    if (worst > 2) {
        report_say(report,
                   "Only the total is minimised. Whether another tree reaches it with a lower "
                   "worst case, --max-guesses %d shows.",
                   worst - 1);
    }
}

json_t *optimal_report(Report *report, const OptimalSettings *settings,
                       const SearchOutcome *outcome)
{
    static const char *const stop_reasons[] = {
        [STOP_FINISHED] = "the widest round ended",
        [STOP_OUT_OF_TIME] = "time ran out",
        [STOP_INTERRUPTED] = "it was interrupted",
    };
    const double seconds = outcome->seconds;
    const OptimalResult *result = &outcome->result;
    const bool found = result->total != OPTIMAL_NONE;
    const bool proven = result->lower_bound == result->total;
    add_heading(report, settings, outcome);
    if (outcome->resumed) {
        report_say(report, "It went on from the checkpoint, and the time is that of this run.");
    }
    if (proven) {
        report_say(report, "Proven in %.2f s.", seconds);
    } else {
        report_say(report, "Not proven: %s after %.2f s. No total is below %d under these rules.",
                   stop_reasons[outcome->stop_reason], seconds, result->lower_bound);
    }
    if (!proven && outcome->saved_in && outcome->stop_reason != STOP_FINISHED) {
        report_say(report, "The search is saved in %s, and the same command goes on from there.",
                   outcome->saved_in);
    }
    if (outcome->kept_in) {
        say_kept(report, outcome);
    }
    if (found) {
        say_whose_worst_case(report, tally_worst(&result->tally));
    }
    json_t *summary = found
                          ? strategy_report(report, &result->tree, settings->rules, &result->tally)
                          : rules_json(settings->rules, json_pack("{s:n, s:n, s:n, s:n}", "total",
                                                                  "mean", "worst", "histogram"));
    json_object_set_new(summary, "lower_bound", number_or_null(result->lower_bound, OPTIMAL_NONE));
    json_object_set_new(summary, "proven", json_boolean(proven));
    json_object_set_new(summary, "max_guesses", number_or_null(settings->max_guesses, 0));
    json_object_set_new(summary, "width", json_integer(result->width));
    json_object_set_new(summary, "seconds", json_measure(seconds));
    json_object_set_new(summary, "candidates_only", json_boolean(settings->candidates_only));
    json_object_set_new(summary, "kept_total", number_or_null(outcome->kept_total, 0));
    json_object_set_new(summary, "resumed", json_boolean(outcome->resumed));
    return summary;
}
