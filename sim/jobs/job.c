#include "sim/jobs/job.h"

#include "sim/jobs/cluster.h"

int job_core_count(void)
{
    return cluster_core_share();
}

static void work(const JobKind *kind, const void *settings, const BatchSource *source)
{
    Error error;
    void *worker = kind->open ? kind->open(settings, &error) : (void *)settings;
    if (!worker) {
        source->fail(source->context, &error);
    }
#pragma omp barrier
    Buffer results = {0};
    Buffer supplied = {0};
    for (JobRange batch; worker && source->take(source->context, &batch, &supplied);) {
        if (kind->run_supplied) {
            kind->run_supplied(worker, buffer_span(&supplied), &results);
        }
        const bool ran = !kind->run || kind->run(worker, batch, &results, &error);
        if (ran && results.failed) {
            error_out_of_memory(&error);
        }
        if (!ran || results.failed) {
            source->fail(source->context, &error);
            break;
        }
        source->give(source->context, batch, &results);
    }
    buffer_free(&supplied);
    buffer_free(&results);
    if (worker && kind->close) {
        kind->close(worker);
    }
}

void job_work(const JobKind *kind, const void *settings, int threads, const BatchSource *source)
{
#pragma omp parallel num_threads(threads)
    work(kind, settings, source);
}

static bool take(void *queue, JobRange *batch, Buffer *supplied)
{
    (void)supplied;
    return queue_take(queue, true, batch) == TAKE_BATCH;
}

static void give(void *queue, JobRange batch, Buffer *results)
{
    queue_give(queue, batch, results);
}

static void fail(void *queue, const Error *error)
{
    queue_fail(queue, error);
}

static void *feed(void *queue)
{
    cluster_feed(queue);
    return NULL;
}

JobStatus job_run(const Job *job, Error *error)
{
    const int ranks = cluster_size();
    JobQueue queue;
    if (!queue_open(&queue, job, ranks * job->threads, error)) {
        return JOB_FAILED;
    }
    pthread_t feeder;
    const bool feeding = ranks > 1 && pthread_create(&feeder, NULL, feed, &queue) == 0;
    if (ranks > 1 && !feeding) {
        error_set(error, "cannot start the thread that feeds the other ranks");
        queue_fail(&queue, error);
    }
    job_work(job->kind, job->settings, job->threads, &(BatchSource){&queue, take, give, fail});
    if (feeding) {
        pthread_join(feeder, NULL);
    }
    return queue_close(&queue, error);
}

JobStatus job_delegate(const Job *job, Error *error)
{
    JobQueue queue;
    if (!queue_open(&queue, job, (cluster_size() - 1) * job->threads, error)) {
        return JOB_FAILED;
    }
    cluster_feed(&queue);
    return queue_close(&queue, error);
}
