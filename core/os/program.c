#include "os/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void program_start(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            /* It takes the lowest free descriptor, and is open in the wrong direction. */
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

void program_warn(const char *format, ...)
{
    Error message;
    FORWARD_FORMAT(format, error_vset, &message);
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, message.text);
}

ExitStatus program_fail(const Error *error)
{
    program_warn("%s", error->text);
    return STATUS_FAILED;
}

ExitStatus program_misused(const Error *error)
{
    program_warn("%s", error->text);
    return STATUS_USAGE;
}

int program_finish(ExitStatus status)
{
    const bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout)) {
        return (int)status;
    }
    /* A reader that has seen enough, such as head, is no news to the user. */
    const int cause = errno;
    struct pollfd reader = {.fd = STDOUT_FILENO};
    if (poll(&reader, 1, 0) != 1 || !(reader.revents & POLLERR)) {
        program_warn("cannot write to standard output%s%s", flushed ? "" : ": ",
                     flushed ? "" : strerror(cause));
    }
    return status == STATUS_DONE ? STATUS_FAILED : (int)status;
}

void program_exit(ExitStatus status)
{
    exit(program_finish(status));
}
