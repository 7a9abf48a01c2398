/* The part of os/program.h that cli/seed.c needs in order to link. It is for a system that gives no
 * seed, and the page always gives one. */
#include "os/program.h"

#include <stdlib.h>

ExitStatus program_fail(const Error *error)
{
    (void)error;
    return STATUS_FAILED;
}

void program_exit(ExitStatus status)
{
    exit((int)status);
}
