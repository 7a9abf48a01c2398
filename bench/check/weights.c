#include "bench/check/weights.h"

#include "base/number.h"

#include <math.h>

enum { USUAL_WEIGHT = 5, MAX_WEIGHT = 1000 };

Weights weights_default(void)
{
    Weights weights;
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        weights.of[check] = USUAL_WEIGHT;
    }
    weights.of[CHECK_CONCURRENT] = 25;
    weights.of[CHECK_RULES] = 20;
    weights.of[CHECK_FORKS] = 15;
    weights.of[CHECK_STRATEGY] = 15;
    return weights;
}

static bool parse_weight(Span item, Weights *weights, Error *error)
{
    Span name;
    Span number;
    span_cut(item, '=', &name, &number);
    char names[ERROR_TEXT_SIZE] = "";
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        if (span_is(span_trim(name), check_name(check))) {
            return number_parse_int(span_trim(number), 0, MAX_WEIGHT, &weights->of[check]) ==
                       NUMBER_OK ||
                   error_set(error, "%s=N needs a whole number from 0 to %d", check_name(check),
                             MAX_WEIGHT);
        }
        text_append_choice(names, sizeof names, check_name(check), check, ALL_CHECKS);
    }
    return error_set(error, "each CHECK must be %s", names);
}

static bool parse_weights(const Option *option, const char *text, Error *error)
{
    Weights *weights = option->target;
    Span rest = span_of(text);
    for (bool more = true; more;) {
        Span item;
        more = span_cut(rest, ',', &item, &rest);
        if (!parse_weight(item, weights, error)) {
            return false;
        }
    }
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        if (weights->of[check] > 0) {
            return true;
        }
    }
    return error_set(error, "some check must weigh more than 0");
}

Option weights_option(Weights *weights)
{
    return option_custom("weights", "CHECK=N,...", weights, parse_weights,
                         "what these checks weigh in the mark; by default concurrent weighs 25, "
                         "rules 20, forks and strategy 15, and each other check 5");
}

double weights_mark(const Weights *weights, const Exam *exam)
{
    int passed = 0;
    int counted = 0;
    for (ServerCheck check = CHECK_GREETING; check < ALL_CHECKS; check++) {
        passed += exam_grade(exam, check) == GRADE_PASS ? weights->of[check] : 0;
        counted += exam_counts(exam, check) ? weights->of[check] : 0;
    }
    return counted > 0 ? 100.0 * passed / counted : NAN;
}
