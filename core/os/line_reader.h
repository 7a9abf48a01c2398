/* os/line_reader.h: the lines of a text file or of a person's input, in constant memory.
 *
 * A line ends with LF, CRLF or a bare CR, and the last needs no end. A byte order mark is skipped.
 * Unlike a protocol channel, it gives blank lines too, and goes on after a line that is too long.
 */
#pragma once

#include "base/text.h"

#include <stdint.h>

enum { LINE_READER_LIMIT = 65536 };

typedef enum {
    LINE_READ,
    LINE_TOO_LONG, /* it had LINE_READER_LIMIT bytes or more, and all of them were skipped */
    LINE_END,
    LINE_FAILED, /* errno holds the cause */
} LineStatus;

/* Set the first two members, and zero the rest. */
typedef struct {
    int descriptor;     /* borrowed */
    bool interruptible; /* whether Ctrl-C ends the input; see os/interrupt.h */
    int64_t number;     /* of the last line, from 1 */
    bool after_cr;
    bool exhausted;
    size_t start; /* bytes[start] up to bytes[end] are still to be given, and a NUL follows them */
    size_t end;
    char bytes[LINE_READER_LIMIT + 1];
} LineReader;

/* `line` is without its end, and is valid until the next call. */
LineStatus line_reader_next(LineReader *reader, Span *line);
