/* bulls/split/kernel_small_avx2.h: scores guesses against a small set of candidates, with AVX2.
 *
 * Exact search spends its time on millions of sets of a few dozen candidates. Their part sizes fit
 * in a byte, so a split is counted and scored in 32 lanes without ever being widened, and the
 * floors of 32 families are found at once in the same way. bulls/split/splitter.h takes larger
 * sets, and is the portable twin: bulls/split/scan.c gets the same scores from either. */
#pragma once

#include "bulls/split/kernel.h"

enum {
    SMALL_KERNEL_MAX_CANDIDATES = UINT8_MAX,
    SMALL_KERNEL_MAX_GROUPS = 8,
    FLOOR_NONE = UINT16_MAX
};

/* For each family of the pool, a score that none of its guesses gets below, or FLOOR_NONE. */
typedef struct {
    _Alignas(BLOCK_LANES) uint16_t of[POOL_MAX_FAMILIES];
    int count;                         /* a multiple of BLOCK_LANES */
    uint16_t taken[POOL_MAX_FAMILIES]; /* the families that had the lowest */
    int taken_count;
} FamilyFloors;

typedef struct {
    int digits;
    bool candidates_only; /* the caller sets it, to rule out every other guess */
    Candidates candidates;
    WideCode codes[SMALL_KERNEL_MAX_CANDIDATES];
    uint8_t members[SMALL_KERNEL_MAX_GROUPS][SMALL_KERNEL_MAX_CANDIDATES + 1];
    uint64_t group_sizes; /* a byte each */
} SmallSet;

typedef struct {
    uint16_t of[BLOCK_LANES];
    LaneSet candidates; /* the lanes whose guess is one */
} SmallScores;

struct SmallKernel {
    /* It borrows the candidates. */
    void (*load)(SmallSet *set, const GuessPool *pool, Candidates candidates,
                 const LinearCost *cost, FamilyFloors *floors);
    /* Returns the lowest floor, lists its families, and sets theirs to FLOOR_NONE. */
    int (*take_lowest)(FamilyFloors *floors);
    void (*group_by_family)(SmallSet *set, const GuessFamily *family);
    /* Scores a block of that family. Returns the lanes that score `limit` or less. */
    LaneSet (*filter)(const SmallSet *set, const GuessBlock *block, const LinearCost *cost,
                      SplitScore limit, SmallScores *scores);
};

/* It comes with kernel_avx2. */
extern const SmallKernel kernel_small_avx2;
