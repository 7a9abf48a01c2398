#include "apps/bulls/history.h"

#include "os/file/file.h"
#include "os/file/line_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    NAMED_DAMAGE = 5,
    MAX_LINES_WITHOUT_HAND = 1000000, /* in a row, from a pipe or a device, which may never end */
};

static void note_damage(History *history, int64_t line_number, const Error *cause)
{
    Error *damage = &history->damage;
    if (++history->damaged_lines == 1) {
        error_set(damage, "%s: line %" PRId64 " is not a hand, and is left as it is: %s",
                  history->path, line_number, cause->text);
    } else if (history->damaged_lines <= NAMED_DAMAGE) {
        text_append(damage->text, sizeof damage->text, "%s line %" PRId64,
                    history->damaged_lines == 2 ? "; likewise" : ",", line_number);
    }
}

static bool scan(History *history, int descriptor, HandVisitor *visit, void *context, Error *error)
{
    *history = (History){.path = history->path};
    LineReader reader = {.descriptor = descriptor, .name = history->path};
    struct stat file;
    const bool has_end = fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode);
    int64_t last_hand_line = 0;
    Span line;
    for (LineStatus status; (status = line_reader_next(&reader, &line, error)) != LINE_END;) {
        HandLine hand = {0};
        Error cause;
        if (status == LINE_FAILED) {
            return false;
        }
        if (status == LINE_TOO_LONG) {
            error_set(&cause, "it is far too long");
            note_damage(history, reader.number, &cause);
        } else if (hand_line_parse(line, &hand, &cause)) {
            last_hand_line = reader.number;
            if (visit) {
                visit(context, &hand);
            }
        } else if (span_trim(line).length > 0) {
            note_damage(history, reader.number, &cause);
        }
        history->highest_index = MAX(history->highest_index, hand.index);
        if (!has_end && reader.number - last_hand_line >= MAX_LINES_WITHOUT_HAND) {
            return error_set(error, "%s is not a history: %d lines in a row are not hands",
                             history->path, MAX_LINES_WITHOUT_HAND);
        }
    }
    if (history->damaged_lines > NAMED_DAMAGE) {
        text_append(history->damage.text, sizeof history->damage.text, " and %" PRId64 " more",
                    history->damaged_lines - NAMED_DAMAGE);
    }
    fstat(descriptor, &history->known);
    return true;
}

bool history_read(History *history, HandVisitor *visit, void *context, Error *error)
{
    const int descriptor = open(history->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno == ENOENT || error_from_errno(error, "cannot read %s", history->path);
    }
    /* The lock keeps another game's half-written line from looking torn. */
    flock(descriptor, LOCK_SH);
    const bool whole = scan(history, descriptor, visit, context, error);
    close(descriptor);
    return whole;
}

bool history_prepare(History *history, Error *error)
{
    struct stat status;
    if (stat(history->path, &status) != 0) {
        return file_check_replaceable(history->path, error);
    }
    /* A device, such as /dev/null, has no hands to read, and might never end. */
    const bool readable = S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
    if (readable && !history_read(history, NULL, NULL, error)) {
        return false;
    }
    return access(history->path, W_OK) == 0 ||
           error_from_errno(error, "cannot write %s", history->path);
}

static bool is_unchanged(const struct stat *known, const struct stat *now)
{
    return known->st_dev == now->st_dev && known->st_ino == now->st_ino &&
           known->st_size == now->st_size && known->st_ctim.tv_sec == now->st_ctim.tv_sec &&
           known->st_ctim.tv_nsec == now->st_ctim.tv_nsec;
}

static bool ends_in_mid_line(int descriptor, off_t size)
{
    char last = '\n';
    return size > 0 && pread(descriptor, &last, 1, size - 1) == 1 && last != '\n';
}

static bool write_hand(int descriptor, off_t size, const Hand *hand)
{
    Buffer line = {0};
    buffer_print(&line, "%s", ends_in_mid_line(descriptor, size) ? "\n" : "");
    hand_line_format(hand, &line);
    const bool written = !line.failed && file_write_all(descriptor, buffer_span(&line));
    const int cause = errno;
    buffer_free(&line);
    /* A full disk may have taken a piece of the line. If that has to stay, it is a torn line. */
    if (!written && ftruncate(descriptor, size) != 0) {
        errno = cause;
    }
    return written;
}

static bool append_locked(History *history, int descriptor, Hand *hand, Error *error)
{
    struct stat now;
    if (fstat(descriptor, &now) != 0) {
        return error_from_errno(error, "cannot read %s", history->path);
    }
    if (S_ISREG(now.st_mode) && !is_unchanged(&history->known, &now) &&
        !scan(history, descriptor, NULL, NULL, error)) {
        return false;
    }
    if (history->highest_index == INT64_MAX) {
        return error_set(error, "%s holds the highest index that there is", history->path);
    }
    hand->index = history->highest_index + 1;
    if (!write_hand(descriptor, now.st_size, hand)) {
        hand->index = 0;
        return error_from_errno(error, "cannot write %s", history->path);
    }
    history->highest_index = hand->index;
    fstat(descriptor, &history->known);
    return true;
}

bool history_append(History *history, Hand *hand, Error *error)
{
    /* O_DSYNC waits for our line alone. fsync would wait for all of a file that was just copied. */
    const int flags = O_RDWR | O_APPEND | O_CREAT | O_DSYNC | O_CLOEXEC;
    const int descriptor = open(history->path, flags, DEFFILEMODE);
    if (descriptor < 0) {
        return error_from_errno(error, "cannot write %s", history->path);
    }
    /* Where there are no locks, the hand is still worth more than a unique index. */
    flock(descriptor, LOCK_EX);
    const bool appended = append_locked(history, descriptor, hand, error);
    close(descriptor);
    return appended;
}
