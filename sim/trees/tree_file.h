/* sim/trees/tree_file.h: a strategy on disk, with one line for each secret. */
#pragma once

#include "bulls/verifier.h"

/* An existing file is replaced only by a complete one. */
bool tree_file_write(const char *path, const Tree *tree, BullsSize size, Error *error);

/* Passes every line to `verifier`, and finishes it. "-" is the standard input. */
bool tree_file_verify(const char *path, Verifier *verifier, Error *error);
