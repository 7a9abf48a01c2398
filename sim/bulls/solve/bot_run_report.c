#include "sim/bulls/solve/bot_run_report.h"

#include <inttypes.h>

/* Returns the count of each cause. */
static json_t *report_forfeits(Report *report, const BotRun *run, const char *who)
{
    json_t *counts = json_object();
    for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        const int64_t count = run->forfeits[cause];
        const char *cause_name = forfeit_cause_name((ForfeitCause)cause);
        if (count > 0) {
            report_say(report, "%s forfeited %" PRId64 " game%s (%s). In the first it %s", who,
                       count, text_plural(count), cause_name, run->first_forfeits[cause].detail);
            json_object_set_new(counts, cause_name, json_integer(count));
        }
    }
    if (run->unplayed > 0) {
        report_say(report,
                   "%s forfeited %d games in a row, so the rest count as failed: %" PRId64
                   " game%s.",
                   who, FORFEITS_IN_A_ROW_LIMIT, run->unplayed, text_plural(run->unplayed));
    }
    return counts;
}

/* Returns the name of the file, or null if there is none. */
static json_t *report_log(Report *report, const BotRun *run, BotRunLabel label, const char *who)
{
    if (run->log.length == 0) {
        return json_null();
    }
    const ShortText size = label.in_range ? short_text("-digits%d", label.digits) : (ShortText){""};
    const ShortText file = short_text("%s_bot%d%s.log", report->part, label.number, size.text);
    file_set_add(&report->output, buffer_of(buffer_span(&run->log)), "%s", file.text);
    report_say(report, "%s has its log in %s.", who, file.text);
    return json_string(file.text);
}

json_t *bot_run_report(Report *report, const BotRun *run, BotRunLabel label)
{
    const ShortText who = label.in_range ? short_text("At %d digit%s, %s", label.digits,
                                                      text_plural(label.digits), label.name)
                                         : short_text("%s", label.name);
    if (run->varies) {
        report_say(report,
                   "%s guesses differently after the same answers, so it has no total. Its mean is "
                   "an estimate from secrets drawn at random, and can beat a bound by luck.",
                   who.text);
    }
    if (run->failed > 0 && tally_games(&run->tally) > 0) {
        report_say(report,
                   "%s did not find every secret. Its figures cover only those that it found, so "
                   "it ranks behind all that failed less.",
                   who.text);
    }
    const int64_t lost = run->failed - run->unplayed - bot_run_forfeits(run);
    if (lost > 0) {
        report_say(report, "%s lost %" PRId64 " game%s: it gave up, or used all %d attempts.",
                   who.text, lost, text_plural(lost), bulls_default_attempts(label.digits));
    }
    json_t *forfeits = report_forfeits(report, run, who.text);
    json_t *think = run->thinking.moves == 0 ? json_null()
                                             : json_pack("{s:f, s:f}", "mean", bot_run_mean_ms(run),
                                                         "max", bot_run_longest_ms(run));
    return json_pack("{s:o, s:I, s:o, s:o}", "forfeits", forfeits, "unplayed",
                     (json_int_t)run->unplayed, "think_ms", think, "log",
                     report_log(report, run, label, who.text));
}
