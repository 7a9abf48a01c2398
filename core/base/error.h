/* base/error.h: errors as values. A function that can fail returns false or NULL and fills the
 * caller's Error with the line that the user will see. Only a program's edge prints it. */
#pragma once

#include "base/macros.h"

#include <stdbool.h>

enum { ERROR_TEXT_SIZE = 768 };

typedef struct {
    char text[ERROR_TEXT_SIZE];
} Error;

/* It returns false, so that a caller can write `return error_set(...)`. Control characters in the
 * message become '?', so it is safe to quote what a user typed. An argument may be the error's own
 * text, to add context to it. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_vset(Error *error, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The same, followed by a colon and the meaning of errno. It leaves errno as it was. */
bool error_from_errno(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

bool error_out_of_memory(Error *error);
