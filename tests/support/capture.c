#include "tests/support/capture.h"

#include "tests/support/expect.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static void redirect(int descriptor, const char *name)
{
    const int file = open(scratch_path(name), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    cr_assert(file >= 0 && dup2(file, descriptor) == descriptor);
    close(file);
}

void capture_start(void)
{
    redirect(STDOUT_FILENO, ".stdout");
    redirect(STDERR_FILENO, ".stderr");
}

static const char *take(FILE *stream, const char *name)
{
    fflush(stream);
    const char *text = scratch_read(name);
    cr_assert_eq(ftruncate(fileno(stream), 0), 0);
    return text;
}

const char *captured_out(void)
{
    return take(stdout, ".stdout");
}

const char *captured_err(void)
{
    return take(stderr, ".stderr");
}
