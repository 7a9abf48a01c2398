/* entries/step.h: one command of a build, run in the sandbox. The files go in as a tar file, and
 * come out as one, which is read with the same care as anything that was handed in. */
#pragma once

#include "base/buffer.h"
#include "bots/options.h"
#include "entries/bundle.h"
#include "os/clock.h"

/* For all the steps of a build together. */
enum { BUILD_SECONDS = 60 };

/* Set the first three. The caller frees the buffers. */
typedef struct {
    Bundle *bundle; /* borrowed */
    Confinement confinement;
    Nanoseconds deadline;

    Buffer names;  /* lines: the arguments of the next step, and then what that has printed */
    Buffer log;    /* the start of what all steps wrote to stderr */
    Error failure; /* why the last step failed, as a clause */
} Builder;

/* On success the bundle has the files as the command left them. Otherwise it has them as they were,
 * and is no longer sound if the failure was ours. */
bool step_run(Builder *builder, const char *command);
