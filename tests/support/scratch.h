/* tests/support/scratch.h: files for one test. Every test is a process of its own, and gets a
 * folder of its own that is removed when it ends. The folder's name has a space and a quote in it,
 * so each test that uses it also shows that such paths work.
 *
 * Every pointer that the support functions return lives until the test ends. They fail the test
 * when they cannot do their job. */
#pragma once

#include "base/macros.h"

#include <stdbool.h>

const char *scratch_folder(void);
const char *scratch_path(const char *name);

void scratch_write(const char *name, const char *contents);
const char *scratch_read(const char *name);
bool scratch_exists(const char *name);

/* A formatted string. */
const char *scratch_text(const char *format, ...) PRINTF_LIKE(1, 2);

/* Calls `release` when the test ends, however it ends. The latest goes first. */
void scratch_defer(void (*release)(void *), void *what);
