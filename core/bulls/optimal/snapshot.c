/* One function describes each record for both directions. It goes member by member, since padding
 * has no value. */
#include "bulls/optimal/snapshot.h"

#include "bulls/optimal/round.h"

#include <string.h>

/* Raise it with any change to this layout, to the order of a split's parts, or to what a width
 * tries. A checkpoint with another version then goes on from its findings. */
enum { SNAPSHOT_VERSION = 4 };

enum { SNAPSHOT_MAX_ENTRIES = 1 << 22 };

typedef struct {
    SnapshotSink *sink; /* NULL when reading */
    void *context;
    Span rest;
    bool mismatch;
} SnapshotStream;

#define TRANSFER(stream, member) transfer(stream, &(member), sizeof(member))

static void transfer(SnapshotStream *stream, void *bytes, size_t size)
{
    if (stream->sink) {
        stream->sink(stream->context, (Span){bytes, size});
        return;
    }
    stream->mismatch |= size > stream->rest.length;
    if (!stream->mismatch) {
        memcpy(bytes, stream->rest.data, size);
        stream->rest = span_after(stream->rest, size);
    }
}

/* What the reader works out for itself, and must find the same. */
static void transfer_same(SnapshotStream *stream, uint64_t value)
{
    uint64_t stored = value;
    TRANSFER(stream, stored);
    stream->mismatch |= stored != value;
}

/* Returns how many items there are. For the reader it makes room at `items`, as array_reserve does.
 */
static size_t transfer_count(SnapshotStream *stream, size_t count, void *items, size_t *capacity,
                             size_t item_size)
{
    TRANSFER(stream, count);
    if (stream->sink) {
        return count;
    }
    if (stream->mismatch || count > stream->rest.length) {
        stream->mismatch = true;
        return 0;
    }
    if (!array_reserve(items, capacity, count, item_size)) {
        stream->mismatch = true;
        return 0;
    }
    return count;
}

#define TRANSFER_COUNT(stream, array)                                                              \
    ((array).count = transfer_count(stream, (array).count, &(array).items, &(array).capacity,      \
                                    sizeof *(array).items))

static void transfer_known(SnapshotStream *stream, KnownTotal *known)
{
    TRANSFER(stream, known->guess);
    TRANSFER(stream, known->total);
    TRANSFER(stream, known->exact);
}

static void transfer_ranked(SnapshotStream *stream, RankedGuess *ranked)
{
    TRANSFER(stream, ranked->guess);
    TRANSFER(stream, ranked->score);
}

static void transfer_schedule(SnapshotStream *stream, RoundSchedule *schedule)
{
    TRANSFER(stream, schedule->finished);
    TRANSFER(stream, schedule->widening);
    TRANSFER(stream, schedule->total_before);
    TRANSFER(stream, schedule->quota);
    TRANSFER(stream, schedule->work);
}

static void transfer_openings(SnapshotStream *stream, Openings *openings)
{
    TRANSFER(stream, openings->goal);
    for (Opening *opening = openings->items; opening < openings->items + openings->count;
         opening++) {
        transfer_same(stream, opening->guess);
        TRANSFER(stream, opening->given_up);
        for (int i = 0; i < opening->count; i++) {
            OpeningBranch *branch = &opening->branches[i];
            transfer_same(stream, branch->key.words[0]);
            TRANSFER(stream, branch->total);
            TRANSFER(stream, branch->lower_bound);
            TRANSFER(stream, branch->counted);
            TRANSFER(stream, branch->widened);
            TRANSFER_COUNT(stream, branch->plan);
            for (size_t k = 0; k < branch->plan.count; k++) {
                TRANSFER(stream, branch->plan.items[k]);
            }
        }
    }
}

static void transfer_node(SnapshotStream *stream, SearchNode *node)
{
    size_t capacity = 0;
    node->set.count = (int)transfer_count(stream, (size_t)node->set.count, &node->set.codes,
                                          &capacity, sizeof *node->set.codes);
    for (int i = 0; i < node->set.count; i++) {
        TRANSFER(stream, node->set.codes[i]);
    }
    TRANSFER(stream, node->goal);
    TRANSFER(stream, node->key);
    transfer_known(stream, &node->known);
}

static void transfer_progress(SnapshotStream *stream, TryProgress *progress)
{
    TRANSFER(stream, progress->step);
    TRANSFER(stream, progress->count);
    TRANSFER(stream, progress->awaited);
    for (int i = 0; i < MIN(progress->count, KERNEL_MAX_PARTS); i++) {
        transfer_known(stream, &progress->parts[i]);
    }
}

static void transfer_subproblem(SnapshotStream *stream, Subproblem *subproblem)
{
    TRANSFER(stream, subproblem->id);
    TRANSFER(stream, subproblem->opening);
    TRANSFER(stream, subproblem->branch);
    TRANSFER(stream, subproblem->width);
    TRANSFER(stream, subproblem->is_open);
    TRANSFER(stream, subproblem->kind);
    transfer_ranked(stream, &subproblem->ranked);
    transfer_progress(stream, &subproblem->progress);
    transfer_node(stream, &subproblem->node);
    transfer_known(stream, &subproblem->best);
    TRANSFER(stream, subproblem->next);
    TRANSFER(stream, subproblem->usual_work);
    TRANSFER_COUNT(stream, subproblem->ranking);
    for (size_t i = 0; i < subproblem->ranking.count; i++) {
        transfer_ranked(stream, &subproblem->ranking.items[i]);
    }
}

/* Each subproblem follows the id of its parent, which for a root is 0. This follows the last. */
static const int64_t end_of_list = -1;

static void write_subproblems(SnapshotStream *stream, SubproblemList *list)
{
    for (Subproblem *each = TAILQ_FIRST(&list->all); each; each = TAILQ_NEXT(each, link)) {
        transfer_same(stream, each->parent ? (uint64_t)each->parent->id : 0);
        transfer_subproblem(stream, each);
    }
    transfer_same(stream, (uint64_t)end_of_list);
}

static void read_subproblems(SnapshotStream *stream, SubproblemList *list)
{
    int64_t parent = 0;
    for (TRANSFER(stream, parent); parent != end_of_list && !stream->mismatch;
         TRANSFER(stream, parent)) {
        Subproblem read = {.parent = subproblems_find(list, parent)};
        transfer_subproblem(stream, &read);
        list->last_id = read.id - 1;
        stream->mismatch |= !subproblems_append(list, &read);
    }
}

/* All but the table. */
static void transfer_search(SnapshotStream *stream, OptimalSearch *search)
{
    transfer_same(stream, SNAPSHOT_VERSION);
    if (stream->mismatch) {
        return;
    }
    TRANSFER(stream, search->subproblems.proof);
    transfer_schedule(stream, &search->schedule);
    transfer_openings(stream, &search->openings);
    (stream->sink ? write_subproblems : read_subproblems)(stream, &search->subproblems);
}

static void write_entry(void *context, const TranspositionEntry *entry)
{
    const SnapshotStream *stream = context;
    stream->sink(stream->context, (Span){(const char *)entry, sizeof *entry});
}

bool snapshot_write(OptimalSearch *search, SnapshotSink *sink, void *context)
{
    SnapshotStream stream = {.sink = sink, .context = context};
    pthread_mutex_lock(&search->lock);
    const bool whole = !search->subproblems.out_of_memory;
    if (whole) {
        transfer_search(&stream, search);
    }
    const bool proven = openings_are_settled(&search->openings);
    pthread_mutex_unlock(&search->lock);
    if (whole && !proven) {
        transposition_table_visit(search->table, SNAPSHOT_MAX_ENTRIES, write_entry, &stream);
    }
    return whole;
}

bool snapshot_read(OptimalSearch *search, Span bytes)
{
    SnapshotStream stream = {.rest = bytes};
    transfer_search(&stream, search);
    while (!stream.mismatch && stream.rest.length > 0) {
        TranspositionEntry entry = {0};
        TRANSFER(&stream, entry);
        transposition_table_store(search->table, &entry);
    }
    return !stream.mismatch;
}
