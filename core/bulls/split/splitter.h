/* bulls/split/splitter.h: scores many guesses against one list of candidates. One for each thread.
 *
 * Load the candidates. Then, for each family of guesses whose floor is low enough, group the
 * candidates by it and filter its blocks. The last two functions look at a lane that the latest
 * filter let through. A family is known by its index in the pool. */
#pragma once

#include "bulls/split/kernel.h"

typedef struct {
    const Kernel *kernel;
    const GuessPool *pool;
    KernelTask task;
    int capacity;
    int count; /* of the loaded candidates */
    bool sampled;
    PackedCode *packed;       /* owned; these three have the loaded candidates */
    WideCode *codes;          /* owned */
    FamilyRows *rows;         /* owned */
    const WideCode **members; /* owned; sorted into the groups of the task */
    int part_count;
    int winning_part; /* or -1 if no guess of the family is a candidate */
    PartSizes parts;
    GroupSizes groups[POOL_MAX_FAMILIES / BLOCK_LANES];
} Splitter;

enum {
    SPLITTER_CANDIDATE_BYTES =
        sizeof(PackedCode) + sizeof(WideCode) + sizeof(FamilyRows) + sizeof(WideCode *)
};

/* False if memory ran out. Either way splitter_close
 * must follow. */
bool splitter_open(Splitter *splitter, int capacity, const Kernel *kernel);
void splitter_close(Splitter *splitter);

/* Copies the candidates, or an even sample if they are too many. It borrows the pool and cost. */
void splitter_load(Splitter *splitter, const GuessPool *pool, Candidates candidates,
                   const PartCost *cost);

/* How many candidates lack that many of the family's digits. */
static inline int splitter_group_size(const Splitter *splitter, unsigned family, int lacking)
{
    return (int)splitter->groups[family / BLOCK_LANES].of[lacking][family % BLOCK_LANES];
}

/* For each family of one of the pool's blocks: none of its guesses has a lower rough score. */
void splitter_floors(const Splitter *splitter, int block, uint32_t floors[BLOCK_LANES]);

void splitter_group(Splitter *splitter, unsigned family);

/* The lanes that may score `limit` or less. A shift or a miss lets a few more through. */
static inline LaneSet splitter_filter(Splitter *splitter, const GuessBlock *block, SplitScore limit)
{
    const uint32_t rough = part_cost_rough(splitter->task.cost, limit);
    return splitter->kernel->split(&splitter->task, block, rough, &splitter->parts);
}

static inline bool splitter_is_candidate(const Splitter *splitter, int lane)
{
    return splitter->winning_part >= 0 && splitter->parts.sizes[splitter->winning_part][lane] > 0;
}

SplitScore splitter_score(const Splitter *splitter, int lane);
