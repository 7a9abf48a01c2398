#include "sim/jobs/queue.h"

#include "os/interrupt.h"

#include <stdlib.h>

/* Enough that one slow batch does not leave the other workers idle. */
enum { SLOTS_PER_WORKER = 8 };

bool queue_open(Queue *queue, const Job *job, int workers, Error *error)
{
    const int64_t items = MAX(job->items.end - job->items.first, 0);
    *queue = (Queue){
        .job = job,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .slot_count = (int64_t)workers * SLOTS_PER_WORKER,
        .batch_count = (items + job->batch_size - 1) / job->batch_size,
        .status = items > 0 ? JOB_GOING : JOB_FINISHED,
    };
    queue->slots = calloc((size_t)queue->slot_count, sizeof *queue->slots);
    return queue->slots || error_out_of_memory(error);
}

static JobRange batch_at(const Job *job, int64_t number)
{
    const int64_t first = job->items.first + number * job->batch_size;
    return (JobRange){first, MIN(first + job->batch_size, job->items.end)};
}

/* The functions below that do not lock are called with the lock held. */
static void settle(Queue *queue, JobStatus status, const Error *error)
{
    if (queue->status == JOB_GOING) {
        queue->status = status;
        if (status == JOB_FAILED) {
            queue->error = *error;
        }
    }
    pthread_cond_broadcast(&queue->changed);
}

static bool is_going(Queue *queue)
{
    if (interrupt_seen()) {
        settle(queue, JOB_INTERRUPTED, NULL);
    }
    return queue->status == JOB_GOING;
}

bool queue_is_going(Queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    const bool going = is_going(queue);
    pthread_mutex_unlock(&queue->lock);
    return going;
}

TakeStatus queue_take(Queue *queue, bool wait, JobRange *batch)
{
    TakeStatus status = TAKE_NO_MORE;
    pthread_mutex_lock(&queue->lock);
    while (status == TAKE_NO_MORE && is_going(queue) && queue->taken < queue->batch_count) {
        if (queue->taken - queue->collected < queue->slot_count) {
            *batch = batch_at(queue->job, queue->taken++);
            status = TAKE_BATCH;
        } else if (wait) {
            pthread_cond_wait(&queue->changed, &queue->lock);
        } else {
            status = TAKE_LATER;
        }
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

/* Collecting writes files, so it lets go of the lock meanwhile. */
static void collect_ready(Queue *queue)
{
    const Job *job = queue->job;
    queue->collecting = true;
    QueueSlot *slot = NULL;
    while (queue->status == JOB_GOING &&
           (slot = &queue->slots[queue->collected % queue->slot_count])->ready) {
        const JobRange batch = batch_at(job, queue->collected);
        Error error;
        pthread_mutex_unlock(&queue->lock);
        const JobStatus status =
            job->collect(job->context, batch, buffer_span(&slot->results), &error);
        pthread_mutex_lock(&queue->lock);
        slot->ready = false;
        const bool last = ++queue->collected == queue->batch_count;
        settle(queue, status == JOB_GOING && last ? JOB_FINISHED : status, &error);
    }
    queue->collecting = false;
}

void queue_give(Queue *queue, JobRange batch, Buffer *results)
{
    const int64_t number = (batch.first - queue->job->items.first) / queue->job->batch_size;
    pthread_mutex_lock(&queue->lock);
    if (is_going(queue)) {
        QueueSlot *slot = &queue->slots[number % queue->slot_count];
        const Buffer spare = slot->results;
        *slot = (QueueSlot){*results, true};
        *results = spare;
        if (!queue->collecting) {
            collect_ready(queue);
        }
    }
    pthread_mutex_unlock(&queue->lock);
    buffer_clear(results);
}

void queue_fail(Queue *queue, const Error *error)
{
    pthread_mutex_lock(&queue->lock);
    if (is_going(queue)) {
        settle(queue, JOB_FAILED, error);
    }
    pthread_mutex_unlock(&queue->lock);
}

JobStatus queue_close(Queue *queue, Error *error)
{
    for (int64_t i = 0; i < queue->slot_count; i++) {
        buffer_free(&queue->slots[i].results);
    }
    free(queue->slots);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    *error = queue->error;
    return queue->status;
}
