#include "sim/bulls/optimal/optimal_report.h"

#include "cli/rules_options.h"
#include "sim/bulls/optimal/findings_json.h"
#include "sim/bulls/trees/strategy_report.h"

#include <inttypes.h>
#include <math.h>

ShortText rough_duration(double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"years", 31557600}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"s", 1}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < 2 * units[unit].seconds) {
        unit++;
    }
    const double amount = fmax(seconds / units[unit].seconds, 1);
    const double step = pow(10, floor(log10(amount)));
    return short_text("%g %s", round(amount / step) * step, units[unit].name);
}

static int64_t at_worst(const Tally *tally)
{
    return tally->histogram[tally_worst(tally) - 1];
}

static void add_total_finding(Report *report, const char *scope, const OptimalResult *result,
                              const Tally *best, const char *holder)
{
    if (result->proven) {
        report_finding(report,
                       "The least total%s is %d, or %.4f guesses a game, and that is proven.",
                       scope, result->total, tally_mean(best));
    } else {
        report_finding(report, "The least total%s is from %d to %" PRId64 ", which %s reaches.",
                       scope, result->lower_bound, tally_total(best), holder);
    }
}

static void add_worst_finding(Report *report, const char *scope, const OptimalResult *result,
                              const Tally *best, const char *holder)
{
    const int worst = tally_worst(best);
    const int count = (int)at_worst(best);
    if (result->proven) {
        report_finding(report,
                       "The least worst case%s is %d, for %d secret%s, and both are proven.", scope,
                       worst, count, text_plural(count));
    } else if (result->worst_lower_bound == worst) {
        report_finding(report,
                       "The least worst case%s is %d. The fewest secrets that need it are from %d "
                       "to %d, which %s reaches.",
                       scope, worst, result->at_worst_lower_bound, count, holder);
    } else {
        report_finding(report,
                       "The least worst case%s is from %d to %d, which %s needs for %d secret%s.",
                       scope, result->worst_lower_bound, worst, holder, count, text_plural(count));
    }
}

static void add_heading(Report *report, const OptimalSettings *settings,
                        const SearchOutcome *outcome)
{
    const OptimalResult *result = &outcome->result;
    static const char *const openings[2][2] = {{"No strategy found", "There is no strategy"},
                                               {"The best strategy found", "An optimal strategy"}};
    const bool found = result->total != OPTIMAL_NONE;
    const bool by_worst = settings->objective == OBJECTIVE_WORST;
    const bool limited = settings->max_guesses > 0 || settings->candidates_only;
    const ShortText scope = short_text(
        "%s%s%s", settings->opening.text[0] ? " from the opening " : "",
        settings->opening.text[0] ? bulls_code_text(settings->rules, &settings->opening).text : "",
        limited ? " within the limits that were set" : "");
    report_title(report, "%s%s for %s", openings[found][result->proven],
                 found && by_worst ? ", by its worst case," : "", optimal_describe(settings).text);
    report_subject(report, "%s, %s", bulls_game_name(settings->rules),
                   bulls_rules_describe(settings->rules).text);
    const bool kept = outcome->kept_in && !result->proven;
    if (found || kept) {
        const ShortText holder =
            short_text(kept ? "the strategy in %s" : "the best strategy found", outcome->kept_in);
        (by_worst ? add_worst_finding : add_total_finding)(
            report, scope.text, result, kept ? &outcome->kept : &result->tally, holder.text);
    } else {
        report_finding(report,
                       result->proven ? "It is proven that no strategy finds every secret%s."
                                      : "No strategy was found%s, and none is ruled out.",
                       scope.text);
    }
}

static void say_bound(Report *report, Objective objective, const OptimalResult *result)
{
    if (objective == OBJECTIVE_TOTAL) {
        report_say(report, "No total is below %d under these rules.", result->lower_bound);
    } else if (result->at_worst_lower_bound > 1) {
        report_say(report,
                   "No worst case is below %d under these rules, and at least %d secrets need that "
                   "many guesses.",
                   result->worst_lower_bound, result->at_worst_lower_bound);
    } else {
        report_say(report, "No worst case is below %d under these rules.",
                   result->worst_lower_bound);
    }
}

static void say_how_it_ended(Report *report, Objective objective, const SearchOutcome *outcome)
{
    static const char *const stop_reasons[] = {
        [STOP_FINISHED] = "the widest round ended",
        [STOP_OUT_OF_TIME] = "time ran out",
        [STOP_INTERRUPTED] = "it was interrupted",
    };
    if (outcome->resumed) {
        report_say(report, "It went on from the checkpoint, and the time is that of this run.");
    }
    if (outcome->result.proven) {
        report_say(report, "Proven in %.2f s.", outcome->seconds);
        return;
    }
    report_say(report, "Not proven: %s after %.2f s.", stop_reasons[outcome->stop_reason],
               outcome->seconds);
    say_bound(report, objective, &outcome->result);
    if (!isnan(outcome->seconds_left)) {
        report_say(report, "By a rough estimate, the proof needs another %s.",
                   rough_duration(outcome->seconds_left).text);
    }
    if (outcome->saved_in && outcome->stop_reason != STOP_FINISHED) {
        report_say(report, "The search is saved in %s, and the same command goes on from there.",
                   outcome->saved_in);
    }
}

/* With --json it goes to stderr, so that it is said in any case. */
static void say_kept(Report *report, const SearchOutcome *outcome)
{
    static const char format[] =
        "%s is kept: it holds a better strategy, with a total of %d and a worst case of %d.";
    const int total = (int)tally_total(&outcome->kept);
    const int worst = tally_worst(&outcome->kept);
    report_say(report, format, outcome->kept_in, total, worst);
    if (report->options->json) {
        program_warn(format, outcome->kept_in, total, worst);
    }
}

/* A proof for one objective says nothing of the other. */
static void say_what_is_minimised(Report *report, Objective objective, int worst)
{
    if (objective == OBJECTIVE_WORST) {
        report_say(report,
                   "The worst case is minimised, and then the secrets that need it. For the least "
                   "total with this worst case, give --max-guesses %d instead.",
                   worst);
    } else if (worst > 2) {
        report_say(report,
                   "Only the total is minimised. Whether another tree reaches it with a lower "
                   "worst case, --max-guesses %d shows.",
                   worst - 1);
    }
}

static void add_keys(json_t *summary, const OptimalSettings *settings, const SearchOutcome *outcome)
{
    const OptimalResult *result = &outcome->result;
    const bool found = result->total != OPTIMAL_NONE;
    json_object_set_new(summary, "lower_bound", number_or_null(result->lower_bound, OPTIMAL_NONE));
    json_object_set_new(summary, "proven", json_boolean(result->proven));
    json_object_set_new(summary, "max_guesses", number_or_null(settings->max_guesses, 0));
    json_object_set_new(summary, "width", json_integer(result->width));
    json_object_set_new(summary, "seconds", json_measure(outcome->seconds));
    json_object_set_new(summary, "candidates_only", json_boolean(settings->candidates_only));
    json_object_set_new(summary, "kept_total",
                        number_or_null(outcome->kept_in ? (int)tally_total(&outcome->kept) : 0, 0));
    json_object_set_new(summary, "resumed", json_boolean(outcome->resumed));
    json_object_set_new(summary, "objective", json_string(objective_names[settings->objective]));
    json_object_set_new(summary, "opening", opening_to_json(settings->rules, &settings->opening));
    json_object_set_new(summary, "at_worst",
                        found ? json_integer(at_worst(&result->tally)) : json_null());
    json_object_set_new(summary, "seconds_left", json_measure(outcome->seconds_left));
    if (settings->objective == OBJECTIVE_WORST) {
        json_object_set_new(summary, "worst_lower_bound",
                            number_or_null(result->worst_lower_bound, OPTIMAL_NONE));
        json_object_set_new(summary, "at_worst_lower_bound",
                            number_or_null(result->at_worst_lower_bound, OPTIMAL_NONE));
    }
}

json_t *optimal_report(Report *report, const OptimalSettings *settings,
                       const SearchOutcome *outcome)
{
    const OptimalResult *result = &outcome->result;
    const bool found = result->total != OPTIMAL_NONE;
    add_heading(report, settings, outcome);
    say_how_it_ended(report, settings->objective, outcome);
    if (outcome->kept_in) {
        say_kept(report, outcome);
    }
    if (found && result->proven) {
        say_what_is_minimised(report, settings->objective, tally_worst(&result->tally));
    }
    json_t *summary = found
                          ? strategy_report(report, &result->tree, settings->rules, &result->tally)
                          : rules_json(settings->rules, json_pack("{s:n, s:n, s:n, s:n}", "total",
                                                                  "mean", "worst", "histogram"));
    add_keys(summary, settings, outcome);
    return summary;
}
