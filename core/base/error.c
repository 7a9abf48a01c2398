#include "base/error.h"

#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Keeps room after a long path for the cause that follows it. */
enum { CONTEXT_SIZE = ERROR_TEXT_SIZE - 128 };

void error_vset(Error *error, const char *format, va_list arguments)
{
    Error fresh;
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    text_copy_printable(error->text, sizeof error->text, fresh.text);
}

bool error_set(Error *error, const char *format, ...)
{
    FORWARD_FORMAT(format, error_vset, error);
    return false;
}

bool error_from_errno(Error *error, const char *format, ...)
{
    const int cause = errno;
    char context[CONTEXT_SIZE];
    FORWARD_FORMAT(format, vsnprintf, context, sizeof context);
    error_set(error, "%s: %s", context, strerror(cause));
    errno = cause;
    return false;
}

bool error_out_of_memory(Error *error)
{
    return error_set(error, "out of memory");
}
