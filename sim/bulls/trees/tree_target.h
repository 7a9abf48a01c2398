/* sim/bulls/trees/tree_target.h: the file that --tree names, and whether it may be replaced.
 *
 * It may if it is empty, if it holds a tree for the same game that is no better by the objective of
 * the run, or with `overwrite`. A tree that is better by the other objective is not lost either: it
 * moves to FILE.total or FILE.worst. */
#pragma once

#include "report/report.h"
#include "sim/bulls/trees/tree_file.h"

typedef struct {
    const char *path; /* borrowed; NULL if no tree is wanted */
    BullsRules rules;
    int max_guesses; /* 0 for no limit */
    bool candidates_only;
    BullsCode opening; /* empty if the first guess is free */
    bool by_worst;     /* the objective is the worst case, and not the total */
    bool overwrite;
} TreeTarget;

/* Before the work and after report_open: refuses a file that cannot or may not be replaced, and
 * moves the report's text to stderr if the tree takes stdout. */
bool tree_target_prepare(const TreeTarget *target, Report *report, Error *error);

/* Whether the file now holds a tree for this game, whose figures `tally` then gets. */
bool tree_target_read(const TreeTarget *target, Tally *tally);

/* Writes the tree, whose figures are `tally`, unless the file holds a better one. That is no
 * failure, and `written` tells. It reads the file again, which may have changed during the work. */
bool tree_target_offer(const TreeTarget *target, const Tree *tree, const Tally *tally,
                       bool *written, Error *error);
