#include "sim/jobs/job.h"

#include "sim/jobs/queue.h"

static void work(const Job *job, Queue *queue)
{
    Error error;
    void *worker = job->kind->open(job->settings, &error);
    if (!worker) {
        queue_fail(queue, &error);
    }
#pragma omp barrier
    Buffer results = {0};
    for (JobRange batch; queue_take(queue, true, &batch) == TAKE_BATCH;) {
        if (job->kind->run(worker, batch, &results, &error) &&
            (!results.failed || error_out_of_memory(&error))) {
            queue_give(queue, batch, &results);
        } else {
            queue_fail(queue, &error);
        }
    }
    buffer_free(&results);
    if (worker) {
        job->kind->close(worker);
    }
}

JobStatus job_run(const Job *job, Error *error)
{
    Queue queue;
    if (!queue_open(&queue, job, job->threads, error)) {
        return JOB_FAILED;
    }
#pragma omp parallel num_threads(job->threads)
    work(job, &queue);
    return queue_close(&queue, error);
}
