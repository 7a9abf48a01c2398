#include "os/line_reader.h"

#include "os/channel.h"
#include "os/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

/* Where the first line end stands at or after `offset`, or `end` if there is none. */
static size_t find_line_end(const LineReader *reader, size_t offset)
{
    for (;; offset++) {
        offset += strcspn(reader->bytes + offset, "\r\n");
        if (offset == reader->end || reader->bytes[offset] != '\0') {
            return offset;
        }
    }
}

/* Moves the unfinished line to the front, and reads more behind it. */
static bool refill(LineReader *reader)
{
    reader->end -= reader->start;
    memmove(reader->bytes, reader->bytes + reader->start, reader->end);
    reader->start = 0;
    ssize_t count = 0;
    if (!reader->interruptible ||
        channel_await(reader->descriptor, POLLIN, NO_DEADLINE) == CHANNEL_OK) {
        count =
            read(reader->descriptor, reader->bytes + reader->end, LINE_READER_LIMIT - reader->end);
    }
    reader->exhausted = count == 0;
    reader->end += (size_t)MAX(count, 0);
    reader->bytes[reader->end] = '\0';
    return count >= 0 || errno == EINTR;
}

static Span take_line(LineReader *reader, size_t line_end)
{
    const Span line = {reader->bytes + reader->start, line_end - reader->start};
    reader->after_cr = reader->bytes[line_end] == '\r';
    reader->start = MIN(line_end + 1, reader->end);
    return ++reader->number == 1 ? span_skip_bom(line) : line;
}

LineStatus line_reader_next(LineReader *reader, Span *line)
{
    LineStatus status = LINE_READ;
    while (!(reader->interruptible && interrupt_seen())) {
        if (reader->after_cr && reader->start < reader->end) {
            reader->start += reader->bytes[reader->start] == '\n';
            reader->after_cr = false;
        }
        const size_t line_end = find_line_end(reader, reader->start);
        if (reader->exhausted && reader->start == reader->end && status == LINE_READ) {
            break;
        }
        if (line_end < reader->end || reader->exhausted) {
            *line = take_line(reader, line_end);
            return status;
        }
        if (reader->end - reader->start == LINE_READER_LIMIT) {
            reader->start = reader->end;
            status = LINE_TOO_LONG;
        }
        if (!refill(reader)) {
            return LINE_FAILED;
        }
    }
    return LINE_END;
}
