/* sim/jobs/job.h: numbered pieces of work, shared out in batches on demand and collected in order.
 *
 * Item k must depend only on the settings and on k. Then the results are the same bytes for any
 * number of threads or machines. Only a few batches for each worker wait to be collected, so memory
 * does not grow with the number of items. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "os/clock.h"

#include <stdint.h>

/* The items from `first` up to, but not including, `end`. */
typedef struct {
    int64_t first;
    int64_t end;
} JobRange;

/* The working half of a job. It may run on another machine, so it sees nothing but its settings and
 * gives nothing but bytes. */
typedef struct {
    /* Makes the state of one thread, or returns NULL. The settings outlive it. A kind that needs no
     * state leaves out `open` and `close`, and its `run` gets the settings to read. */
    void *(*open)(const void *settings, Error *error);
    /* Appends the batch's results. It may give up early once interrupt_seen(). */
    bool (*run)(void *worker, JobRange batch, Buffer *results, Error *error);
    void (*close)(void *worker);
    /* For job_delegate, in place of `run`: it gets the bytes that came with the batch. */
    void (*run_supplied)(void *worker, Span supplied, Buffer *results);
} JobKind;

typedef enum {
    JOB_GOING,
    JOB_FINISHED,    /* every item was collected, or `collect` had seen enough */
    JOB_INTERRUPTED, /* batches that were under way are dropped */
    JOB_FAILED,
} JobStatus;

typedef struct {
    const JobKind *kind;
    /* For one of cluster_kinds they are copied to other machines, so they hold no pointers and
     * their size is needed. */
    const void *settings;
    size_t settings_size;
    JobRange items;
    int64_t batch_size;
    int threads;
    /* Gets each batch in order, one at a time, on any thread of this process. The results are
     * aligned for any type. It returns JOB_GOING, JOB_FINISHED or JOB_FAILED. */
    JobStatus (*collect)(void *context, JobRange batch, Span results, Error *error);
    void *context;
    /* If it is set, batches start with one item and follow the pace of the work, to take about this
     * long. `batch_size` is then the most that one holds. */
    Nanoseconds batch_time;
    /* For job_delegate: appends what a batch is to do, just before it leaves for a rank. */
    void (*supply)(void *context, int rank, Buffer *supplied);
} Job;

/* How many threads each rank can have, so that every one has a core of its own. Entries must get
 * no more, or one could starve another. Do not call it while a job runs. */
int job_core_count(void);

/* Never returns JOB_GOING, and sets the error unless the job finished. Every thread opens its
 * worker before any item is run. */
JobStatus job_run(const Job *job, Error *error);

/* The same on the other ranks alone, of which there must be one, for work that is not known in
 * advance. The calling thread only feeds them, so this rank's threads are free. */
JobStatus job_delegate(const Job *job, Error *error);

/* Where batches come from and results go: the queue itself, or the machine that holds it. The
 * functions are called from any thread. */
typedef struct {
    void *context;
    /* Waits, and is false when there are no more. */
    bool (*take)(void *context, JobRange *batch, Buffer *supplied);
    void (*give)(void *context, JobRange batch, Buffer *results); /* leaves `results` empty */
    void (*fail)(void *context, const Error *error);
} BatchSource;

/* The part of job_run that every rank does: its threads work until the source has no more. */
void job_work(const JobKind *kind, const void *settings, int threads, const BatchSource *source);
