#include "bulls/split/splitter.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool splitter_open(Splitter *splitter, int capacity, const Kernel *kernel)
{
    splitter->kernel = kernel;
    splitter->capacity = capacity;
    splitter->packed = malloc((size_t)capacity * sizeof(PackedCode));
    splitter->codes = malloc((size_t)capacity * sizeof(WideCode));
    splitter->rows = malloc((size_t)capacity * sizeof(FamilyRows));
    splitter->members = malloc((size_t)capacity * sizeof(const WideCode *));
    return splitter->packed && splitter->codes && splitter->rows && splitter->members;
}

void splitter_close(Splitter *splitter)
{
    free(splitter->packed);
    free(splitter->codes);
    free(splitter->rows);
    free((void *)splitter->members);
}

void splitter_load(Splitter *splitter, const GuessPool *pool, Candidates candidates,
                   const PartCost *cost)
{
    const int count = MIN(candidates.count, splitter->capacity);
    assert(count <= cost->capacity);
    splitter->pool = pool;
    splitter->task.digits = pool->digits;
    splitter->task.cost = cost;
    splitter->count = count;
    splitter->sampled = count < candidates.count;
    for (int i = 0; i < count; i++) {
        const PackedCode code =
            candidates.codes[splitter->sampled ? (int64_t)i * candidates.count / count : i];
        splitter->packed[i] = code;
        kernel_widen(&splitter->codes[i], code, pool->digits);
        family_rows_find(&splitter->rows[i], code, pool->digits);
    }
    splitter->kernel->count_groups(pool, splitter->rows, count, splitter->groups);
}

/* Callers give a constant for `largest`, and the lanes have no chain of sums between them. */
ALWAYS_INLINE void join_floors(const PartCost *cost, const uint32_t *sizes, int group,
                               uint32_t *restrict floors, bool largest)
{
#pragma GCC unroll 8
    for (int lane = 0; lane < BLOCK_LANES; lane++) {
        const uint32_t floor = cost->floors[sizes[lane]][group];
        floors[lane] = largest ? MAX(floors[lane], floor) : floors[lane] + floor;
    }
}

void splitter_floors(const Splitter *splitter, int block, uint32_t floors[BLOCK_LANES])
{
    const PartCost *cost = splitter->task.cost;
    memset(floors, 0, BLOCK_LANES * sizeof *floors);
    for (int group = 0; group < splitter->pool->group_count; group++) {
        const uint32_t *sizes = splitter->groups[block].of[group];
        if (cost->kind == COST_LARGEST) {
            join_floors(cost, sizes, group, floors, true);
        } else {
            join_floors(cost, sizes, group, floors, false);
        }
    }
}

/* The largest group goes first, since it is the likeliest to put a whole block over the limit. */
static void order_groups(Splitter *splitter, unsigned family)
{
    KernelTask *task = &splitter->task;
    task->group_count = 0;
    for (int group = splitter->pool->group_count - 1; group >= 0; group--) {
        const int count = splitter_group_size(splitter, family, group);
        if (count > 0) {
            int slot = task->group_count++;
            for (; slot > 0 && task->groups[slot - 1].count < count; slot--) {
                task->groups[slot] = task->groups[slot - 1];
            }
            task->groups[slot] = (KernelGroup){.count = count, .shared = task->digits - group};
        }
    }
}

/* `next` has the start of each group. A guess without repeats shares with a candidate just the
 * digits that both have, which is much quicker to count. */
static void fill_groups(const Splitter *splitter, PackedCode guess, const WideCode **next[])
{
    const int count = splitter->count;
    const int digits = splitter->task.digits;
    const PackedCode *packed = splitter->packed;
    const WideCode *codes = splitter->codes;
    if (packed_repeated_set(guess) == 0) {
        for (int i = 0; i < count; i++) {
            *next[digits - digit_set_size(packed_digit_set(packed[i] & guess))]++ = &codes[i];
        }
        return;
    }
    for (int i = 0; i < count; i++) {
        *next[packed_lacking(packed[i], guess)]++ = &codes[i];
    }
}

void splitter_group(Splitter *splitter, unsigned family)
{
    KernelTask *task = &splitter->task;
    order_groups(splitter, family);

    const WideCode **next[MAX_GROUPS];
    const WideCode **members = splitter->members;
    SplitScore floor = 0;
    splitter->part_count = 0;
    splitter->winning_part = -1;
    for (int i = task->group_count - 1; i >= 0; i--) {
        KernelGroup *group = &task->groups[i];
        const int lacking = task->digits - group->shared;
        group->members = next[lacking] = members;
        group->first_part = splitter->part_count;
        group->floor_rest = (uint32_t)floor;
        members += group->count;
        splitter->part_count += group->shared + 1;
        floor = part_cost_join(task->cost, floor, task->cost->floors[group->count][lacking]);
        if (lacking == 0) {
            splitter->winning_part = splitter->part_count - 1;
        }
    }
    assert(splitter->part_count <= KERNEL_MAX_PARTS);
    fill_groups(splitter, splitter->pool->families[family].sorted, next);
}

SplitScore splitter_score(const Splitter *splitter, int lane)
{
    const PartCost *cost = splitter->task.cost;
    /* A guess that is not in a sample may be a candidate all the same. */
    SplitScore score =
        splitter->sampled || splitter_is_candidate(splitter, lane) ? 0 : cost->linear.miss;
    for (int part = 0; part < splitter->part_count; part++) {
        score = part_cost_join(cost, score, cost->costs[splitter->parts.sizes[part][lane]]);
    }
    return score;
}
