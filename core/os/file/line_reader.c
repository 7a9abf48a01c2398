#include "os/file/line_reader.h"

#include "os/interrupt.h"
#include "os/net/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

bool line_reader_open(LineReader *reader, const char *path, Error *error)
{
    *reader = (LineReader){.descriptor = open(path, O_RDONLY | O_CLOEXEC), .name = path};
    return reader->descriptor >= 0 || error_from_errno(error, "cannot read %s", path);
}

void line_reader_close(LineReader *reader)
{
    if (reader->descriptor > STDERR_FILENO) {
        close(reader->descriptor);
    }
    reader->descriptor = -1;
}

/* Where the first line end stands, or `end` if there is none. */
static size_t find_line_end(const LineReader *reader)
{
    for (size_t index = reader->start;; index++) {
        index += strcspn(reader->bytes + index, "\r\n");
        if (index == reader->end || reader->bytes[index] != '\0') {
            return index;
        }
    }
}

/* Moves the unfinished line to the front, and reads more behind it. */
static bool refill(LineReader *reader, Error *error)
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
    reader->bytes_read += MAX(count, 0);
    reader->end += (size_t)MAX(count, 0);
    reader->bytes[reader->end] = '\0';
    return count >= 0 || errno == EINTR || error_from_errno(error, "cannot read %s", reader->name);
}

/* Gives a line, or as much of one as there is room for. */
static LineStatus next_piece(LineReader *reader, Span *piece, Error *error)
{
    while (!(reader->interruptible && interrupt_seen())) {
        if (reader->after_cr && reader->start < reader->end) {
            reader->start += reader->bytes[reader->start] == '\n';
            reader->after_cr = false;
        }
        if (!reader->skipping) {
            reader->offset = reader->bytes_read - (int64_t)(reader->end - reader->start);
        }
        if (reader->exhausted && reader->start == reader->end) {
            break;
        }
        const size_t line_end = find_line_end(reader);
        *piece = (Span){reader->bytes + reader->start, line_end - reader->start};
        const bool full = piece->length == LINE_READER_LIMIT;
        if (line_end < reader->end || reader->exhausted || full) {
            reader->unended = line_end == reader->end;
            reader->after_cr = reader->bytes[line_end] == '\r';
            reader->start = MIN(line_end + 1, reader->end);
            return full ? LINE_TOO_LONG : LINE_READ;
        }
        if (!refill(reader, error)) {
            return LINE_FAILED;
        }
    }
    return LINE_END;
}

static void explain_limit(const LineReader *reader, int limit, Error *error)
{
    error_set(error, "%s: line %" PRId64 " is longer than %d bytes", reader->name, reader->number,
              limit - 1);
}

LineStatus line_reader_next(LineReader *reader, Span *line, Error *error)
{
    while (reader->skipping) {
        if (reader->bytes_read - reader->offset >= LINE_READER_SKIP_LIMIT) {
            explain_limit(reader, LINE_READER_SKIP_LIMIT, error);
            return LINE_FAILED;
        }
        const LineStatus status = next_piece(reader, line, error);
        if (status == LINE_FAILED) {
            return status;
        }
        reader->skipping = status == LINE_TOO_LONG;
    }
    const LineStatus status = next_piece(reader, line, error);
    if (status == LINE_TOO_LONG) {
        reader->number++;
        reader->skipping = true;
        explain_limit(reader, LINE_READER_LIMIT, error);
    } else if (status == LINE_READ && ++reader->number == 1) {
        *line = span_skip_bom(*line);
    }
    return status;
}
