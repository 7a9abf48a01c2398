/* os/file/line_reader.h: the lines of a text file or of a person's input, in constant memory. Every
 * file of lines is read through it.
 *
 * A line ends with LF, CRLF or a bare CR, and the last needs no end. A byte order mark is skipped.
 */
#pragma once

#include "base/error.h"
#include "base/text.h"

#include <stdint.h>

enum {
    LINE_READER_LIMIT = 1 << 16,      /* a line must be shorter than this */
    LINE_READER_SKIP_LIMIT = 1 << 24, /* or than this, for the lines after it to be looked for */
};

typedef enum {
    LINE_READ,
    LINE_TOO_LONG, /* given at once; a caller that goes on gets the line after it */
    LINE_END,
    LINE_FAILED,
} LineStatus;

/* Use line_reader_open, or set the first three members and zero the rest. */
typedef struct {
    int descriptor;
    const char *name;   /* borrowed, for errors */
    bool interruptible; /* whether Ctrl-C ends the input; see os/interrupt.h */

    int64_t number; /* of the last line, from 1 */
    int64_t offset; /* of its first byte in the input; after LINE_END, the input's length */
    bool unended;   /* it had no line end, so its writer may have been cut short */

    bool after_cr;
    bool skipping; /* the rest of a line that is too long */
    bool exhausted;
    int64_t bytes_read;
    size_t start; /* bytes[start] up to bytes[end] are still to be given, and a NUL follows them */
    size_t end;
    char bytes[LINE_READER_LIMIT + 1];
} LineReader;

/* On failure errno holds the cause. Closing is safe either way. */
bool line_reader_open(LineReader *reader, const char *path, Error *error);
void line_reader_close(LineReader *reader);

/* `line` is without its end, and is valid until the next call. LINE_TOO_LONG and LINE_FAILED fill
 * `error`, with the reader's name. */
LineStatus line_reader_next(LineReader *reader, Span *line, Error *error);
