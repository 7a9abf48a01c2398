#include "os/option.h"

#include "base/number.h"

static bool parse_flag(const Option *option, const char *text, Error *error)
{
    (void)text;
    (void)error;
    *(bool *)option->target = true;
    return true;
}

static bool read_whole(const Option *option, const char *text, int64_t *value, Error *error)
{
    const int64_t min = (int64_t)option->min;
    const int64_t max = (int64_t)option->max;
    return number_parse_int64(span_of(text), min, max, value) == NUMBER_OK ||
           error_set(error, "expected a whole number from %.0f to %.0f", option->min, option->max);
}

static bool parse_int(const Option *option, const char *text, Error *error)
{
    int64_t value = 0;
    if (!read_whole(option, text, &value, error)) {
        return false;
    }
    *(int *)option->target = (int)value;
    return true;
}

static bool parse_int64(const Option *option, const char *text, Error *error)
{
    return read_whole(option, text, option->target, error);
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
    return (Option){
        .name = name, .value_name = value_name, .help = help, .parse = parse, .target = target};
}

static Option described(Option option, OptionDescriber *describe, double min, double max)
{
    option.describe = describe;
    option.min = min;
    option.max = max;
    return option;
}

Option option_flag(const char *name, bool *target, const char *help)
{
    return option_custom(name, NULL, target, parse_flag, help);
}

Option option_int(const char *name, const char *value_name, int *target, int min, int max,
                  const char *help)
{
    return described(option_custom(name, value_name, target, parse_int, help), describe_int, min,
                     max);
}

Option option_int64(const char *name, const char *value_name, int64_t *target, int64_t min,
                    int64_t max, const char *help)
{
    return described(option_custom(name, value_name, target, parse_int64, help), describe_int64,
                     (double)min, (double)max);
}

Option option_double(const char *name, const char *value_name, double *target, double min,
                     double max, const char *help)
{
    return described(option_custom(name, value_name, target, parse_double, help), describe_double,
                     min, max);
}

Option option_text(const char *name, const char *value_name, const char **target, const char *help)
{
    Option option = option_custom(name, value_name, target, parse_text, help);
    option.describe = describe_text;
    return option;
}

Option option_choice(const char *name, const char *value_name, int *target,
                     const char *const *choices, const char *help)
{
    Option option = option_custom(name, value_name, target, parse_choice, help);
    option.describe = describe_choice;
    option.choices = choices;
    return option;
}
