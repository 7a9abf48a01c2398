#include "sim/jobs/crew.h"

static void work(const JobKind *kind, const void *settings, const Supply *supply)
{
    Error error;
    void *worker = kind->open(settings, &error);
    if (!worker) {
        supply->fail(supply->context, &error);
    }
#pragma omp barrier
    Buffer results = {0};
    for (JobRange batch; worker && supply->take(supply->context, &batch);) {
        if (!kind->run(worker, batch, &results, &error) ||
            (results.failed && !error_out_of_memory(&error))) {
            supply->fail(supply->context, &error);
            break;
        }
        supply->give(supply->context, batch, &results);
    }
    buffer_free(&results);
    if (worker) {
        kind->close(worker);
    }
}

void crew_work(const JobKind *kind, const void *settings, int threads, const Supply *supply)
{
#pragma omp parallel num_threads(threads)
    work(kind, settings, supply);
}
