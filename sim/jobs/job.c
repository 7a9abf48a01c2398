#include "sim/jobs/job.h"

#include "sim/jobs/cluster.h"
#include "sim/jobs/crew.h"

static bool take(void *queue, JobRange *batch)
{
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
    Queue queue;
    if (!queue_open(&queue, job, ranks * job->threads, error)) {
        return JOB_FAILED;
    }
    pthread_t feeder;
    const bool feeding = ranks > 1 && pthread_create(&feeder, NULL, feed, &queue) == 0;
    if (ranks > 1 && !feeding) {
        error_set(error, "cannot start the thread that feeds the other ranks");
        queue_fail(&queue, error);
    }
    crew_work(job->kind, job->settings, job->threads, &(Supply){&queue, take, give, fail});
    if (feeding) {
        pthread_join(feeder, NULL);
    }
    return queue_close(&queue, error);
}
