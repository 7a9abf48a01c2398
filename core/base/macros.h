/* base/macros.h: the few things that C leaves to the preprocessor. */
#pragma once

#include <stdarg.h>
#include <sys/param.h> /* MIN and MAX */

/* The number of elements in an array (not a pointer). */
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Has the compiler check the arguments of a function that takes a printf format. */
#define PRINTF_LIKE(format_position, first_argument)                                               \
    __attribute__((format(printf, format_position, first_argument)))

/* Hands the format and the "..." of such a function on to one that ends in a va_list:
 * FORWARD_FORMAT(format, vsnprintf, out, size) calls vsnprintf(out, size, format, arguments). */
#define FORWARD_FORMAT(format, function, ...)                                                      \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        function(__VA_ARGS__, format, arguments);                                                  \
        va_end(arguments);                                                                         \
    } while (0)

/* Data that different threads write is kept this many bytes apart. */
#define CACHE_LINE 64
