#include "sim/bulls/solve/restrictions.h"

static BullsText opening_text(const SolverSettings *settings)
{
    const BullsCode code = packed_to_code(settings->opening, settings->rules.digits);
    return bulls_code_text(settings->rules, &code);
}

void restrictions_say(Report *report, const SolverSettings *settings)
{
    const bool opening = settings->opening != 0;
    if (!opening && !settings->candidates_only) {
        return;
    }
    ShortText what =
        opening ? short_text("open with %s", opening_text(settings).text) : (ShortText){""};
    if (settings->candidates_only) {
        text_append(what.text, sizeof what.text, "%sguess only candidates", opening ? " and " : "");
    }
    report_finding(report, "The built-in solvers %s.", what.text);
    report_say(report, "The built-in solvers %s. Any bound or optimum below is for all strategies.",
               what.text);
}

json_t *restrictions_add_keys(json_t *summary, const SolverSettings *settings)
{
    json_object_set_new(summary, "opening",
                        settings->opening != 0 ? json_string(opening_text(settings).text)
                                               : json_null());
    json_object_set_new(summary, "candidates_only", json_boolean(settings->candidates_only));
    return summary;
}
