/* sim/bulls/trees/tree_file.h: a strategy on disk, with one line for each secret. */
#pragma once

#include "bulls/tree/verifier.h"
#include "report/report.h"

/* Refuses --tree - together with --json. `path` may be NULL. */
bool tree_file_check_options(const char *path, const RunOptions *run, Error *error);

/* Before the work and after report_open: refuses a `path` that cannot be written, and moves the
 * report's text to stderr if the tree takes stdout. `path` may be NULL. */
bool tree_file_prepare(const char *path, Report *report, Error *error);

/* An existing file is replaced only by a complete one. */
bool tree_file_write(const char *path, const Tree *tree, BullsRules rules, Error *error);

/* Passes every line to `verifier`, and finishes it. "-" is the standard input. */
bool tree_file_verify(const char *path, Verifier *verifier, Error *error);
