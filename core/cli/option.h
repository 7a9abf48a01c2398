/* cli/option.h: one command-line option, as a row of a table. The value that `target` holds before
 * parsing is the default, and --help shows it if it is within the option's range. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Option Option;

/* Stores `text` in the option's target. On failure the error says only what is allowed: the caller
 * adds the option's name and the bad value. */
typedef bool OptionParser(const Option *option, const char *text, Error *error);

/* Appends what --help shows in brackets: the range and the default. */
typedef void OptionDescriber(const Option *option, char *out, size_t size);

struct Option {
    const char *name;       /* without the dashes */
    const char *value_name; /* NULL for a flag */
    const char *help;
    OptionParser *parse;
    OptionDescriber *describe; /* may be NULL */
    void *target;              /* borrowed */
    double min;
    double max;
    const char *const *choices; /* ends with NULL */
    const Option *group;        /* if set, the row only stands for these */
};

/* The rows of a table that several commands share. It is borrowed, and ends with a zeroed row. */
static inline Option option_group(const Option *rows)
{
    return (Option){.group = rows};
}

Option option_flag(const char *name, bool *target, const char *help);
Option option_int(const char *name, const char *value_name, int *target, int min, int max,
                  const char *help);
/* The range must lie within 2^53 of zero. */
Option option_int64(const char *name, const char *value_name, int64_t *target, int64_t min,
                    int64_t max, const char *help);
Option option_double(const char *name, const char *value_name, double *target, double min,
                     double max, const char *help);
/* The text is borrowed from argv, and is never empty. */
Option option_text(const char *name, const char *value_name, const char **target, const char *help);
/* Stores the index of the choice. */
Option option_choice(const char *name, const char *value_name, int *target,
                     const char *const *choices, const char *help);
Option option_custom(const char *name, const char *value_name, void *target, OptionParser *parse,
                     const char *help);
