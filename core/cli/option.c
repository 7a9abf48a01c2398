#include "cli/option.h"

#include "base/number.h"

static bool parse_flag(const Option *option, const char *text, Error *error)
{
    (void)text;
    (void)error;
    *(bool *)option->target = true;
    return true;
}

static bool refuse_whole(const Option *option, Error *error)
{
    return error_set(error, "expected a whole number from %.0f to %.0f", option->min, option->max);
}

static bool parse_int(const Option *option, const char *text, Error *error)
{
    return number_parse_int(span_of(text), (int)option->min, (int)option->max, option->target) ==
               NUMBER_OK ||
           refuse_whole(option, error);
}

static bool parse_int64(const Option *option, const char *text, Error *error)
{
    return number_parse_int64(span_of(text), (int64_t)option->min, (int64_t)option->max,
                              option->target) == NUMBER_OK ||
           refuse_whole(option, error);
}

static bool parse_double(const Option *option, const char *text, Error *error)
{
    return number_parse_double(span_of(text), option->min, option->max, option->target) ==
               NUMBER_OK ||
           error_set(error, "expected a number from %.15g to %.15g", option->min, option->max);
}

static bool parse_text(const Option *option, const char *text, Error *error)
{
    *(const char **)option->target = text;
    return *text != '\0' || error_set(error, "expected %s, not empty text", option->value_name);
}

static void list_choices(const Option *option, char *out, size_t size)
{
    size_t count = 0;
    while (option->choices[count]) {
        count++;
    }
    for (size_t i = 0; i < count; i++) {
        text_append_choice(out, size, option->choices[i], i, count);
    }
}

static bool parse_choice(const Option *option, const char *text, Error *error)
{
    for (int i = 0; option->choices[i]; i++) {
        if (span_is(span_of(text), option->choices[i])) {
            *(int *)option->target = i;
            return true;
        }
    }
    error_set(error, "expected ");
    list_choices(option, error->text, sizeof error->text);
    return false;
}

static void describe_range(const Option *option, double initial, char *out, size_t size)
{
    text_append(out, size, "%.15g to %.15g", option->min, option->max);
    if (initial >= option->min && initial <= option->max) {
        text_append(out, size, "; default %.15g", initial);
    }
}

static void describe_int(const Option *option, char *out, size_t size)
{
    describe_range(option, *(const int *)option->target, out, size);
}

static void describe_int64(const Option *option, char *out, size_t size)
{
    describe_range(option, (double)*(const int64_t *)option->target, out, size);
}

static void describe_double(const Option *option, char *out, size_t size)
{
    describe_range(option, *(const double *)option->target, out, size);
}

static void describe_text(const Option *option, char *out, size_t size)
{
    const char *initial = *(const char **)option->target;
    if (initial) {
        text_append(out, size, "default %s", initial);
    }
}

static void describe_choice(const Option *option, char *out, size_t size)
{
    list_choices(option, out, size);
    const int initial = *(const int *)option->target;
    if (initial >= 0) {
        text_append(out, size, "; default %s", option->choices[initial]);
    }
}

Option option_custom(const char *name, const char *value_name, void *target, OptionParser *parse,
                     const char *help)
{
    return (Option){name, value_name, help, parse, .target = target};
}

Option option_flag(const char *name, bool *target, const char *help)
{
    return option_custom(name, NULL, target, parse_flag, help);
}

Option option_int(const char *name, const char *value_name, int *target, int min, int max,
                  const char *help)
{
    return (Option){name,         value_name, help,       parse_int,
                    describe_int, target,     .min = min, .max = max};
}

Option option_int64(const char *name, const char *value_name, int64_t *target, int64_t min,
                    int64_t max, const char *help)
{
    return (Option){name,
                    value_name,
                    help,
                    parse_int64,
                    describe_int64,
                    target,
                    .min = (double)min,
                    .max = (double)max};
}

Option option_double(const char *name, const char *value_name, double *target, double min,
                     double max, const char *help)
{
    return (Option){name,   value_name, help,      parse_double, describe_double,
                    target, .min = min, .max = max};
}

Option option_text(const char *name, const char *value_name, const char **target, const char *help)
{
    return (Option){name, value_name, help, parse_text, describe_text, .target = target};
}

Option option_choice(const char *name, const char *value_name, int *target,
                     const char *const *choices, const char *help)
{
    return (Option){name,   value_name,        help, parse_choice, describe_choice,
                    target, .choices = choices};
}
