/* The table is cut into shards by key. Each has its own lock and doubles by itself, so threads
 * seldom meet, and growing never needs much memory twice. An entry lies within a few slots of the
 * one that its key names. */
#include "bulls/optimal/transposition_table.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum { SHARD_COUNT = 64, FIRST_SLOTS = 16, WINDOW = 8, HUGE_PAGE = 1 << 21 };

typedef struct {
    _Alignas(CACHE_LINE) pthread_mutex_t lock; /* OpenMP's spins, maybe on its holder's core */
    TranspositionEntry *entries;               /* owned */
    size_t slots;                              /* a power of two, or 0 */
    size_t used;
} TableShard;

struct TranspositionTable {
    TableShard shards[SHARD_COUNT];
    size_t cap;
    _Atomic size_t bytes;
};

TranspositionTable *transposition_table_open(size_t bytes)
{
    TranspositionTable *table = aligned_alloc(_Alignof(TranspositionTable), sizeof *table);
    if (table) {
        *table = (TranspositionTable){.cap = bytes};
        for (int i = 0; i < SHARD_COUNT; i++) {
            pthread_mutex_init(&table->shards[i].lock, NULL);
        }
    }
    return table;
}

void transposition_table_close(TranspositionTable *table)
{
    for (int i = 0; table && i < SHARD_COUNT; i++) {
        pthread_mutex_destroy(&table->shards[i].lock);
        free(table->shards[i].entries);
    }
    free(table);
}

size_t transposition_table_bytes(const TranspositionTable *table)
{
    return atomic_load(&table->bytes);
}

static bool holds(const TranspositionEntry *entry, CanonicalKey key)
{
    return entry->key.words[0] == key.words[0] && entry->key.words[1] == key.words[1];
}

/* The key's own slot, or else a free one, or else the one with the smallest set. */
static TranspositionEntry *slot_for(const TableShard *shard, CanonicalKey key)
{
    TranspositionEntry *smallest = NULL;
    for (size_t i = 0; i < MIN(shard->slots, WINDOW); i++) {
        TranspositionEntry *entry = &shard->entries[(key.words[0] + i) & (shard->slots - 1)];
        if (entry->size == 0 || holds(entry, key)) {
            return entry;
        }
        smallest = !smallest || entry->size < smallest->size ? entry : smallest;
    }
    return smallest;
}

/* Nearly every probe meets another page, so with small pages most of its time goes on finding it.
 */
static TranspositionEntry *allocate_slots(size_t bytes)
{
    void *slots = aligned_alloc(bytes < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE, bytes);
#ifdef MADV_HUGEPAGE
    if (slots && bytes >= HUGE_PAGE) {
        madvise(slots, bytes, MADV_HUGEPAGE);
    }
#endif
    return slots ? memset(slots, 0, bytes) : NULL;
}

/* A shard that is at the cap, or cannot get the memory, stays as it is. */
static void grow(TranspositionTable *table, TableShard *shard)
{
    const size_t slots = MAX(2 * shard->slots, FIRST_SLOTS);
    const size_t bytes = slots * sizeof(TranspositionEntry);
    if (transposition_table_bytes(table) + bytes > table->cap) {
        return;
    }
    TableShard grown = {.slots = slots};
    if (atomic_fetch_add(&table->bytes, bytes) + bytes <= table->cap) {
        grown.entries = allocate_slots(bytes);
    }
    if (!grown.entries) {
        atomic_fetch_sub(&table->bytes, bytes);
        return;
    }
    for (size_t i = 0; i < shard->slots; i++) {
        if (shard->entries[i].size > 0) {
            *slot_for(&grown, shard->entries[i].key) = shard->entries[i];
        }
    }
    free(shard->entries);
    atomic_fetch_sub(&table->bytes, shard->slots * sizeof(TranspositionEntry));
    shard->entries = grown.entries;
    shard->slots = slots;
}

static KnownTotal known_of(const TranspositionEntry *entry)
{
    return (KnownTotal){entry->guess, entry->total, entry->exact};
}

bool transposition_table_find(TranspositionTable *table, CanonicalKey key, KnownTotal *known)
{
    TableShard *shard = &table->shards[key.words[1] % SHARD_COUNT];
    pthread_mutex_lock(&shard->lock);
    const TranspositionEntry *entry = slot_for(shard, key);
    const bool found = entry && entry->size > 0 && holds(entry, key);
    if (found) {
        *known = known_of(entry);
    }
    pthread_mutex_unlock(&shard->lock);
    return found;
}

void transposition_table_store(TranspositionTable *table, const TranspositionEntry *entry)
{
    TableShard *shard = &table->shards[entry->key.words[1] % SHARD_COUNT];
    pthread_mutex_lock(&shard->lock);
    if (shard->used >= shard->slots / 2) {
        grow(table, shard);
    }
    TranspositionEntry *slot = slot_for(shard, entry->key);
    const bool found = slot && slot->size > 0 && holds(slot, entry->key);
    /* No lower bound is above the exact total, and two exact totals are equal. */
    assert(!found || !slot->exact || entry->total <= slot->total);
    assert(!found || !entry->exact || slot->total <= entry->total);
    if (slot && (!found || known_total_is_news(known_of(entry), known_of(slot)))) {
        shard->used += slot->size == 0;
        *slot = *entry;
    }
    pthread_mutex_unlock(&shard->lock);
}

/* The size from which the shard has `most` sets at most. All huge sets count as equally large. */
static unsigned smallest_among(const TableShard *shard, size_t most)
{
    enum { HUGE_SIZE = 1024 };
    size_t counts[HUGE_SIZE + 1] = {0};
    for (size_t i = 0; i < shard->slots; i++) {
        counts[MIN(shard->entries[i].size, HUGE_SIZE)]++;
    }
    unsigned size = HUGE_SIZE;
    for (size_t larger = counts[size]; size > 1 && larger + counts[size - 1] <= most;) {
        larger += counts[--size];
    }
    return size;
}

/* The keys are spread evenly, so each shard gives its share. */
void transposition_table_visit(TranspositionTable *table, size_t most, TranspositionVisitor *visit,
                               void *context)
{
    for (TableShard *shard = table->shards; shard < table->shards + SHARD_COUNT; shard++) {
        pthread_mutex_lock(&shard->lock);
        size_t left = most / SHARD_COUNT;
        const unsigned smallest = smallest_among(shard, left);
        for (size_t i = 0; i < shard->slots && left > 0; i++) {
            if (shard->entries[i].size >= smallest) {
                visit(context, &shard->entries[i]);
                left--;
            }
        }
        pthread_mutex_unlock(&shard->lock);
    }
}
