/* sim/jobs/crew.h: the threads of one process, working through the batches that they are given. */
#pragma once

#include "sim/jobs/job.h"

/* Where batches come from and results go: the queue itself, or the machine that holds it. The
 * functions are called from any thread. */
typedef struct {
    void *context;
    bool (*take)(void *context, JobRange *batch); /* waits; false when there are no more */
    void (*give)(void *context, JobRange batch, Buffer *results); /* leaves `results` empty */
    void (*fail)(void *context, const Error *error);
} Supply;

void crew_work(const JobKind *kind, const void *settings, int threads, const Supply *supply);
