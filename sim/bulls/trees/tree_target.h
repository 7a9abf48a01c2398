/* sim/bulls/trees/tree_target.h: the file that --tree names, and whether it may be replaced.
 *
 * It may if it is empty, if it holds a sound tree for the same game, or with `overwrite`. */
#pragma once

#include "report/report.h"
#include "sim/bulls/trees/tree_file.h"

typedef struct {
    const char *path; /* borrowed; NULL if no tree is wanted */
    BullsRules rules;
    int max_guesses; /* 0 for no limit */
    bool candidates_only;
    bool overwrite;
} TreeTarget;

/* Before the work and after report_open: refuses a file that cannot or may not be replaced, and
 * moves the report's text to stderr if the tree takes stdout. */
bool tree_target_prepare(const TreeTarget *target, Report *report, Error *error);

/* Whether the file now holds a tree for this game, whose figures `tally` then gets. */
bool tree_target_read(const TreeTarget *target, Tally *tally);

/* It looks at the file again first, since that may have changed during the work. */
bool tree_target_write(const TreeTarget *target, const Tree *tree, Error *error);
