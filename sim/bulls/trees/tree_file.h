/* sim/bulls/trees/tree_file.h: a strategy on disk, with one line for each secret. */
#pragma once

#include "bulls/tree/verifier.h"
#include "report/run_options.h"

/* Refuses --tree - together with --json. `path` may be NULL. */
bool tree_file_check_options(const char *path, const RunOptions *run, Error *error);

/* Replaces whatever the file holds. Commands ask first, through tree_target.h. */
bool tree_file_write(const char *path, const Tree *tree, BullsRules rules, Error *error);

/* Passes every line to `verifier`, and finishes it. "-" is the standard input. */
bool tree_file_verify(const char *path, Verifier *verifier, Error *error);
