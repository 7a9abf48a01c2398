/* report/work.h: whether two command lines ask for the same work, so that the later one may replace
 * the result of the earlier.
 *
 * They do if they have the same operands, and give the same values to the same options. Options
 * that say only how to work or what to show are left out, and so are those that restate a default.
 * A new option thus makes other work until it is listed in work.c, and that loses nothing. */
#pragma once

#include "cli/command.h"

#include <stdbool.h>

enum { WORK_MAX_OPTIONS = 64, WORK_DEFAULT_SIZE = 64 };

typedef struct {
    const char *name; /* borrowed */
    bool has_value;
    bool is_incidental;
    char default_value[WORK_DEFAULT_SIZE]; /* empty if --help shows none */
} WorkOption;

/* What it takes to read a command's lines. */
typedef struct {
    WorkOption options[WORK_MAX_OPTIONS];
    int count;
    bool operands_are_files;
} WorkSyntax;

/* Call it while the options' targets still hold their defaults. */
void work_learn_syntax(WorkSyntax *syntax, const Command *command);

typedef enum {
    WORK_DIFFERS,
    WORK_SAME,
    WORK_SAME_IF_FILES_ARE, /* the lines agree, but they name files or programs */
} WorkLikeness;

/* Each line is a whole command, as in "hunch-sim solve --bot 'a=./bot 1'". */
WorkLikeness work_compare(const WorkSyntax *syntax, const char *line, const char *other);
