#include "bench/check/weights.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum { USUAL_WEIGHT = 5, MAX_WEIGHT = 1000 };

CheckWeights weights_default(void)
{
    CheckWeights weights = {0};
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        weights.of[check] = USUAL_WEIGHT;
    }
    weights.of[CHECK_CONCURRENT] = 25;
    weights.of[CHECK_RULES] = 20;
    weights.of[CHECK_FORKS] = 15;
    weights.of[CHECK_STRATEGY] = 15;
    return weights;
}

/* ALL_CHECKS if there is none of that name. */
static ServerCheck find_check(Span name)
{
    ServerCheck check = CHECK_GREETING;
    while (check < ALL_CHECKS && !span_is(name, check_name(check))) {
        check++;
    }
    return check;
}

static bool refuse_name(Span name, Error *error)
{
    char names[ERROR_TEXT_SIZE] = "";
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        text_append_choice(names, sizeof names, check_name(check), check, ALL_CHECKS);
    }
    return error_set(error, "no check is called '%.*s'; expected %s", (int)name.length, name.data,
                     names);
}

static bool parse_weight(Span item, CheckWeights *weights, Error *error)
{
    Span name;
    Span number;
    if (!span_cut(item, '=', &name, &number)) {
        return error_set(error, "expected CHECK=N with commas between, such as rules=30,dice=0");
    }
    const ServerCheck check = find_check(span_trim(name));
    if (check == ALL_CHECKS) {
        return refuse_name(span_trim(name), error);
    }
    if (weights->given[check]) {
        return error_set(error, "%s is given a weight twice", check_name(check));
    }
    weights->given[check] = true;
    return number_parse_int(span_trim(number), 0, MAX_WEIGHT, &weights->of[check]) == NUMBER_OK ||
           error_set(error, "%s=N needs a whole number from 0 to %d", check_name(check),
                     MAX_WEIGHT);
}

static bool parse_weights(const Option *option, const char *text, Error *error)
{
    Span rest = span_of(text);
    for (bool more = true; more;) {
        Span item;
        more = span_cut(rest, ',', &item, &rest);
        if (!parse_weight(item, option->target, error)) {
            return false;
        }
    }
    return true;
}

Option weights_option(CheckWeights *weights)
{
    return option_custom("weights", "CHECK=N,...", weights, parse_weights,
                         "what these checks weigh in the mark; by default concurrent weighs 25, "
                         "rules 20, forks and strategy 15, and each other check 5");
}

bool weights_check(const CheckWeights *weights, bool assignment, Error *error)
{
    int total = 0;
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        if (assignment || check < SERVER_CHECKS) {
            total += weights->of[check];
        } else if (weights->given[check] && weights->of[check] > 0) {
            return error_set(error, "--weights: %s is checked only with --assignment",
                             check_name(check));
        }
    }
    return total > 0 || error_set(error, "--weights: some check must weigh more than 0");
}

static double percent(int passed, int counted)
{
    return counted > 0 ? 100.0 * passed / counted : NAN;
}

double weights_mark(const Exam *exam)
{
    int passed = 0;
    int counted = 0;
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        const int weight = exam_counts(exam, check) ? exam->plan.weights.of[check] : 0;
        passed += exam_grade(exam, check) == GRADE_PASS ? weight : 0;
        counted += weight;
    }
    return percent(passed, counted);
}

double weights_mark_stored(const CheckWeights *weights, const json_t *checks)
{
    int passed = 0;
    int counted = 0;
    for (size_t i = 0; i < json_array_size(checks); i++) {
        Finding finding;
        if (!finding_from_json(json_array_get(checks, i), FINDING_OF_SERVER, &finding)) {
            continue;
        }
        /* Such a row tells a skip that we caused only by its words. */
        const bool excused =
            finding.grade == GRADE_SKIP && strstr(finding.detail.text, "--connect");
        const ServerCheck check = find_check(span_of(finding.name));
        const int weight = check < ALL_CHECKS && !excused ? weights->of[check] : 0;
        passed += finding.grade == GRADE_PASS ? weight : 0;
        counted += weight;
    }
    return percent(passed, counted);
}

json_t *weights_to_json(const Exam *exam)
{
    json_t *json = json_object();
    for (ServerCheck check = CHECK_GREETING; check < exam_checks(exam); check++) {
        json_object_set_new(json, check_name(check), json_integer(exam->plan.weights.of[check]));
    }
    return json;
}
