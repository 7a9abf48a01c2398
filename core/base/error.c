#include "base/error.h"

#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Keeps room after a long path for the cause that follows it. */
enum { CONTEXT_SIZE = ERROR_TEXT_SIZE - 128 };

bool error_set(Error *error, const char *format, ...)
{
    Error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    text_copy_printable(error->text, sizeof error->text, fresh.text);
    return false;
}

bool error_from_errno(Error *error, const char *format, ...)
{
    const int cause = errno;
    char context[CONTEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_set(error, "%s: %s", context, strerror(cause));
    errno = cause;
    return false;
}

bool error_out_of_memory(Error *error)
{
    return error_set(error, "out of memory");
}
