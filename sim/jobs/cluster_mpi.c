/* A cluster of MPI ranks, which must all run the same binary: structs travel as their bytes.
 *
 *   rank 0 sends     JOB, then any number of BATCH, then STOP;  and at the very end QUIT
 *   the others send  a RESULT for each batch or else a FAILURE, and then DONE
 *
 * A send may wait until it is received. So during a job rank 0 only starts its sends, and is always
 * free to receive. Between jobs the other ranks only receive, or count the cores when asked to.
 *
 * MPI ends every rank when one is lost or a call fails, so no call here needs a check. */
#include "sim/jobs/cluster.h"

#include "os/clock.h"
#include "os/cpu/team.h"
#include "os/interrupt.h"
#include "report/run_options.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    TAG_JOB,
    TAG_BATCH,
    TAG_STOP,
    TAG_COUNT_CORES,
    TAG_QUIT,
    TAG_RESULT,
    TAG_FAILURE,
    TAG_DONE
} MessageTag;

enum {
    ROOT = 0,
    BATCHES_PER_THREAD = 2, /* one to work on and one in hand, so that no thread waits for rank 0 */
    POLL_US = 200,          /* MPI's own waiting spins, and would take a core from the workers */
    LONGEST_POLL_US = 1200,
};

/* Follows the settings in a JOB, as the batch follows the rest of a BATCH or RESULT. The bulk goes
 * first so that it stays aligned. */
typedef struct {
    int kind;
    int threads;
} JobHeader;

static void send_to(int rank, MessageTag tag, const void *bytes, size_t size)
{
    MPI_Send(bytes, (int)size, MPI_BYTE, rank, (int)tag, MPI_COMM_WORLD);
}

static void abort_unless_allocated(bool granted)
{
    if (!granted) {
        MPI_Abort(MPI_COMM_WORLD, MPI_ERR_NO_MEM);
        abort();
    }
}

/* Takes a message from any rank, if one is waiting. */
static bool try_receive(Buffer *body, MPI_Status *envelope)
{
    int waiting = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, envelope);
    if (waiting) {
        int size = 0;
        MPI_Get_count(envelope, MPI_BYTE, &size);
        buffer_clear(body);
        char *room = buffer_extend(body, (size_t)size);
        abort_unless_allocated(room != NULL);
        MPI_Recv(room, size, MPI_BYTE, envelope->MPI_SOURCE, envelope->MPI_TAG, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    }
    return waiting;
}

static void cut_tail(Buffer *body, void *tail, size_t size)
{
    body->length -= size;
    memcpy(tail, body->data + body->length, size);
}

static int own_rank(void)
{
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

int cluster_size(void)
{
    int size = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    return size;
}

/* Every rank calls it at once. Ranks of one machine share the cores that both may use. */
static int count_cores_together(void)
{
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    int ranks = 0;
    MPI_Comm_size(machine, &ranks);
    const cpu_set_t own = team_cores();
    cpu_set_t *all = calloc((size_t)ranks, sizeof own);
    abort_unless_allocated(all != NULL);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, machine);
    MPI_Comm_free(&machine);
    int sharers = 0;
    for (int i = 0; i < ranks; i++) {
        CPU_AND(&all[i], &all[i], &own);
        sharers += CPU_COUNT(&all[i]) > 0;
    }
    free(all);
    const int quota = run_options_quota();
    int share = MAX(1, MIN(CPU_COUNT(&own), quota) / MAX(sharers, 1));
    MPI_Allreduce(MPI_IN_PLACE, &share, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return share;
}

/* Rank 0's side. */

static void send_to_all(MessageTag tag, const void *bytes, size_t size)
{
    for (int rank = 1; rank < cluster_size(); rank++) {
        send_to(rank, tag, bytes, size);
    }
}

static bool announce(const Job *job)
{
    JobHeader header = {0, job->threads};
    while (cluster_kinds[header.kind] && cluster_kinds[header.kind] != job->kind) {
        header.kind++;
    }
    if (cluster_kinds[header.kind]) {
        Buffer body = {0};
        buffer_append(&body, job->settings, job->settings_size);
        buffer_append(&body, &header, sizeof header);
        abort_unless_allocated(!body.failed);
        send_to_all(TAG_JOB, body.data, body.length);
        buffer_free(&body);
    }
    return cluster_kinds[header.kind] != NULL;
}

/* The sends to each rank go round a ring, which has a place for every batch that the rank may hold
 * and one for STOP. A place comes up again only when its message has been received. */
typedef struct {
    int ring_size;
    int64_t *sent; /* for each rank */
    Buffer *messages;
    MPI_Request *requests;
} Outbox;

static Outbox outbox_open(int ring_size)
{
    const size_t ranks = (size_t)cluster_size();
    const size_t places = ranks * (size_t)ring_size;
    const Outbox outbox = {ring_size, calloc(ranks, sizeof(int64_t)),
                           calloc(places, sizeof(Buffer)), calloc(places, sizeof(MPI_Request))};
    abort_unless_allocated(outbox.sent && outbox.messages && outbox.requests);
    for (size_t i = 0; i < places; i++) {
        outbox.requests[i] = MPI_REQUEST_NULL;
    }
    return outbox;
}

static void outbox_send(Outbox *outbox, const Job *job, int rank, MessageTag tag, JobRange batch)
{
    const int place = rank * outbox->ring_size + (int)(outbox->sent[rank]++ % outbox->ring_size);
    MPI_Waitall(1, &outbox->requests[place], MPI_STATUSES_IGNORE);
    Buffer *message = &outbox->messages[place];
    buffer_clear(message);
    if (tag == TAG_BATCH && job->supply) {
        job->supply(job->context, rank, message);
    }
    buffer_append(message, &batch, sizeof batch);
    abort_unless_allocated(!message->failed);
    MPI_Isend(message->data, (int)message->length, MPI_BYTE, rank, (int)tag, MPI_COMM_WORLD,
              &outbox->requests[place]);
}

static void outbox_close(Outbox *outbox)
{
    MPI_Waitall(cluster_size() * outbox->ring_size, outbox->requests, MPI_STATUSES_IGNORE);
    free(outbox->sent);
    for (int i = 0; i < cluster_size() * outbox->ring_size; i++) {
        buffer_free(&outbox->messages[i]);
    }
    free(outbox->messages);
    free(outbox->requests);
}

/* `owed` lists a rank once for each batch that it has room for. */
static TakeStatus hand_out(JobQueue *queue, Outbox *outbox, const int *owed, int *owed_count)
{
    TakeStatus status = TAKE_BATCH;
    JobRange batch;
    while (*owed_count > 0 && (status = queue_take(queue, false, &batch)) == TAKE_BATCH) {
        outbox_send(outbox, queue->job, owed[--*owed_count], TAG_BATCH, batch);
    }
    return queue_is_going(queue) ? status : TAKE_NO_MORE;
}

void cluster_feed(JobQueue *queue)
{
    if (!announce(queue->job)) {
        return;
    }
    int working = cluster_size() - 1;
    int owed_count = working * queue->job->threads * BATCHES_PER_THREAD;
    int *owed = calloc((size_t)owed_count, sizeof *owed);
    abort_unless_allocated(owed != NULL);
    for (int i = 0; i < owed_count; i++) {
        owed[i] = 1 + i % working;
    }
    Outbox outbox = outbox_open(queue->job->threads * BATCHES_PER_THREAD + 1);
    Buffer body = {0};
    /* Supplied batches are long, and waking up so often would cost rank 0 a tenth of a core. */
    const int most_pauses = queue->job->supply ? LONGEST_POLL_US / POLL_US : 1;
    int quiet_polls = 0;
    for (bool handing_out = true; handing_out || working > 0;) {
        if (handing_out && hand_out(queue, &outbox, owed, &owed_count) == TAKE_NO_MORE) {
            for (int rank = 1; rank < cluster_size(); rank++) {
                outbox_send(&outbox, queue->job, rank, TAG_STOP, (JobRange){0});
            }
            handing_out = false;
        }
        MPI_Status envelope;
        quiet_polls = try_receive(&body, &envelope) ? 0 : MIN(quiet_polls + 1, most_pauses);
        if (quiet_polls > 0) {
            clock_sleep(POLL_US * MICROSECOND * quiet_polls);
        } else if (envelope.MPI_TAG == TAG_RESULT) {
            JobRange batch;
            cut_tail(&body, &batch, sizeof batch);
            queue_give(queue, batch, &body);
            owed[owed_count++] = envelope.MPI_SOURCE;
        } else if (envelope.MPI_TAG == TAG_FAILURE) {
            Error error;
            error_set(&error, "rank %d: %s", envelope.MPI_SOURCE, buffer_string(&body));
            queue_fail(queue, &error);
        } else {
            working--;
        }
    }
    buffer_free(&body);
    outbox_close(&outbox);
    free(owed);
}

/* The side of every other rank. Its threads call MPI one at a time. */

static bool take(void *stopped, JobRange *batch, Buffer *body)
{
    bool taken = false;
    for (bool over = false; !taken && !over;) {
#pragma omp critical(mpi)
        {
            MPI_Status envelope;
            if (!*(bool *)stopped && try_receive(body, &envelope)) {
                taken = envelope.MPI_TAG == TAG_BATCH;
                *(bool *)stopped = !taken;
            }
            over = *(bool *)stopped;
        }
        if (taken) {
            cut_tail(body, batch, sizeof *batch);
        } else {
            clock_sleep(POLL_US * MICROSECOND);
        }
    }
    return taken;
}

static void fail(void *stopped, const Error *error)
{
    (void)stopped;
#pragma omp critical(mpi)
    send_to(ROOT, TAG_FAILURE, error->text, strlen(error->text));
}

static void give(void *stopped, JobRange batch, Buffer *results)
{
    buffer_append(results, &batch, sizeof batch);
    abort_unless_allocated(!results->failed);
    if (interrupt_seen()) {
        fail(stopped, &(Error){"interrupted"});
    } else {
#pragma omp critical(mpi)
        send_to(ROOT, TAG_RESULT, results->data, results->length);
    }
    buffer_clear(results);
}

static void serve_jobs(void)
{
    interrupt_catch();
    Buffer body = {0};
    for (MPI_Status envelope = {.MPI_TAG = TAG_JOB}; envelope.MPI_TAG != TAG_QUIT;) {
        if (!try_receive(&body, &envelope)) {
            clock_sleep(POLL_US * MICROSECOND);
        } else if (envelope.MPI_TAG == TAG_COUNT_CORES) {
            count_cores_together();
        } else if (envelope.MPI_TAG == TAG_JOB) {
            JobHeader header;
            cut_tail(&body, &header, sizeof header);
            bool stopped = false;
            const BatchSource source = {&stopped, take, give, fail};
            job_work(cluster_kinds[header.kind], body.data, header.threads, &source);
            /* After a failure, batches may still be on their way. */
            for (JobRange dropped; take(&stopped, &dropped, &body);) {
            }
            send_to(ROOT, TAG_DONE, NULL, 0);
        }
    }
    buffer_free(&body);
}

bool cluster_join(void)
{
    int granted = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &granted);
    if (granted < MPI_THREAD_SERIALIZED) {
        MPI_Abort(MPI_COMM_WORLD, MPI_ERR_UNSUPPORTED_OPERATION);
    }
    if (own_rank() != ROOT) {
        serve_jobs();
    }
    return own_rank() == ROOT;
}

int cluster_core_share(void)
{
    send_to_all(TAG_COUNT_CORES, NULL, 0);
    return count_cores_together();
}

void cluster_leave(void)
{
    if (own_rank() == ROOT) {
        send_to_all(TAG_QUIT, NULL, 0);
    }
    MPI_Finalize();
}
