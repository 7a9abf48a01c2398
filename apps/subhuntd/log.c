#include "apps/subhuntd/log.h"

#include "base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void log_open(Log *log, int descriptor)
{
    *log = (Log){.kind = LOG_FILE, .descriptor = descriptor};
    tzset(); /* or the first gmtime_r would open the time zone's file */
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        log->kind = LOG_OFF;
    } else if (S_ISSOCK(status.st_mode)) {
        log->kind = LOG_SOCKET;
    } else if (S_ISFIFO(status.st_mode) || isatty(descriptor)) {
        /* Unlike dup, opening it again gives flags of our own. */
        const ShortText path = short_text("/proc/self/fd/%d", descriptor);
        const int own = open(path.text, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
        if (own >= 0) {
            log->descriptor = own;
        } else {
            log->kind = LOG_SHARED;
        }
    }
}

static ssize_t write_without_waiting(const Log *log)
{
    if (log->kind == LOG_SOCKET) {
        return send(log->descriptor, log->unsent, log->unsent_length, MSG_DONTWAIT);
    }
    struct pollfd watch = {.fd = log->descriptor, .events = POLLOUT};
    if (log->kind == LOG_SHARED && poll(&watch, 1, 0) != 1) {
        return 0;
    }
    return write(log->descriptor, log->unsent, log->unsent_length);
}

/* Whether nothing is left. A terminal may take part of a line, and the rest must come next. */
static bool flush(Log *log)
{
    const ssize_t count = log->unsent_length > 0 ? write_without_waiting(log) : 0;
    if (count > 0) {
        log->unsent_length -= (size_t)count;
        memmove(log->unsent, log->unsent + count, log->unsent_length);
    }
    return log->unsent_length == 0;
}

static void queue(Log *log, const char *message)
{
    struct timespec now;
    struct tm calendar;
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &calendar);
    strftime(log->unsent, sizeof log->unsent, "%Y-%m-%dT%H:%M:%SZ", &calendar);
    text_append(log->unsent, sizeof log->unsent, " %s", message);
    log->unsent_length = strlen(log->unsent);
    log->unsent[log->unsent_length++] = '\n';
}

void log_line(Log *log, const char *format, ...)
{
    if (log->kind == LOG_OFF) {
        return;
    }
    char message[LOG_LINE_SIZE];
    if (flush(log) && log->dropped > 0) {
        snprintf(message, sizeof message, "dropped lines=%" PRIu64, log->dropped);
        queue(log, message);
        log->dropped = 0;
    }
    if (!flush(log)) {
        log->dropped++;
        return;
    }
    FORWARD_FORMAT(format, vsnprintf, message, sizeof message);
    queue(log, message);
    flush(log);
}
