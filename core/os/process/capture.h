/* os/process/capture.h: a program that is run to its end, for what it writes. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "os/clock.h"

/* Start from a zeroed one, and call capture_free whatever happens. */
typedef struct {
    Buffer output;
    Buffer errors;
    int status; /* as from waitpid */
} Capture;

/* Runs `argv` with `input` on its standard input. It fails if the program cannot be started, with
 * the cause in errno, or has not ended by the deadline, or on Ctrl-C. */
bool capture_run(Capture *capture, const char *const *argv, Span input, Nanoseconds deadline,
                 Error *error);

void capture_free(Capture *capture);
