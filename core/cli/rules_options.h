/* cli/rules_options.h: a rule set of Bulls and Cows on the command line and in JSON, the same for
 * every program. */
#pragma once

#include "bulls/rules.h"
#include "cli/option.h"

#include <jansson.h>

typedef struct {
    BullsRules rules;
    bool symbols_given;
    bool alphabet_given;
    bool repeats_given;
    Option rows[5];
} RulesOptions;

/* Starts at 4 digits of 10 symbols with these repeats, and returns one row that stands for
 * --symbols, --alphabet, --repeats and --no-leading-zero. `options` must not move from here on.
 * Each command adds its own --digits, since some take a range and some ask. */
Option rules_options(RulesOptions *options, Repeats repeats);

/* For a command that works the rules out: digits and symbols start at 0, and --help names no
 * defaults. Call it before rules_digits_option. */
void rules_options_leave_open(RulesOptions *options);

/* The usual --digits. */
Option rules_digits_option(RulesOptions *options);

/* After parsing. Digits of 0 stand for any that may be chosen later. */
bool rules_options_check(const RulesOptions *options, Error *error);

/* A new object with `digits`, `symbols`, `alphabet`, `repeats` and `leading_zero`, and then the
 * keys of `more`, which it takes over. NULL if that is NULL, or if memory ran out. */
json_t *rules_json(BullsRules rules, json_t *more);
