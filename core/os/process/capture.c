#include "os/process/capture.h"

#include "os/interrupt.h"
#include "os/process/process.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

/* Takes what is ready, and stops watching at the end. */
static void drain(struct pollfd *watch, Buffer *into)
{
    if (watch->revents != 0) {
        char chunk[PIPE_BUF];
        const ssize_t count = read(watch->fd, chunk, sizeof chunk);
        buffer_append(into, chunk, (size_t)MAX(count, 0));
        watch->fd = count > 0 ? watch->fd : -1;
    }
}

/* All three pipes are served at once, since the program may write before it has read everything. */
static bool exchange(Capture *capture, Process *process, Span input, Nanoseconds deadline)
{
    struct pollfd watches[] = {{.fd = process->input, .events = POLLOUT},
                               {.fd = process->output, .events = POLLIN},
                               {.fd = process->errors, .events = POLLIN}};
    while (watches[STDOUT_FILENO].fd >= 0 || watches[STDERR_FILENO].fd >= 0) {
        if (poll(watches, COUNT_OF(watches), clock_poll_timeout(deadline)) <= 0) {
            return false;
        }
        if (watches[STDIN_FILENO].revents != 0) {
            const ssize_t count = write(process->input, input.data, MIN(input.length, PIPE_BUF));
            input = span_after(input, count < 0 ? input.length : (size_t)count);
            if (input.length == 0) {
                process_close_input(process);
                watches[STDIN_FILENO].fd = -1;
            }
        }
        drain(&watches[STDOUT_FILENO], &capture->output);
        drain(&watches[STDERR_FILENO], &capture->errors);
    }
    return process_wait(process, deadline);
}

bool capture_run(Capture *capture, const char *const *argv, Span input, Nanoseconds deadline,
                 Error *error)
{
    const ProcessPlan plan = {
        .argv = argv, .input = STREAM_PIPE, .output = STREAM_PIPE, .errors = STREAM_PIPE};
    Process process;
    if (!process_start_kept(&process, &plan, error)) {
        return false;
    }
    const bool ended = exchange(capture, &process, input, deadline);
    capture->status = process_end(&process);
    errno = interrupt_seen() ? EINTR : ETIMEDOUT;
    return ended || error_from_errno(error, "%s did not finish", argv[0]);
}

void capture_free(Capture *capture)
{
    buffer_free(&capture->output);
    buffer_free(&capture->errors);
}
