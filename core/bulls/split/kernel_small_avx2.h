/* bulls/split/kernel_small_avx2.h: scores guesses against a small set of candidates, with AVX2.
 *
 * Exact search spends its time on millions of sets of a few dozen candidates. Their part sizes fit
 * in a byte, so a split is counted and scored in 32 lanes without ever being widened, and the
 * floors of 32 families are found at once in the same way. bulls/split/splitter.h takes larger
 * sets, and is the portable twin: bulls/split/scan.c gets the same scores from either.
 *
 * Against the smallest sets a guess is first sketched: a bit is set for each answer that occurs.
 * That needs no grouping and no branch, and nearly always settles whether the guess is wanted. */
#pragma once

#include "bulls/split/kernel.h"

enum {
    SMALL_KERNEL_MAX_CANDIDATES = UINT8_MAX,
    SMALL_KERNEL_MAX_GROUPS = 8,
    MEMBER_BITS = 64,
    SKETCH_BYTES = 1 << 15,
    SKETCH_MAX_DIGITS = 6,
    FLOOR_NONE = UINT16_MAX
};

/* Some of the 32 families from `first` on. */
typedef struct {
    unsigned first;
    LaneSet lanes;
} FamilySet;

/* For each family of the pool, a score that none of its guesses gets below, or FLOOR_NONE. */
typedef struct {
    _Alignas(BLOCK_LANES) uint16_t of[POOL_MAX_FAMILIES];
    int count;                                        /* a multiple of BLOCK_LANES */
    FamilySet taken[POOL_MAX_FAMILIES / BLOCK_LANES]; /* those that had the lowest; none is empty */
    int taken_count;
} FamilyFloors;

typedef struct {
    /* For each candidate, a row of the digits that it shares with each family. Unless the set is
     * sketched the stride is 0, and the one row means nothing. */
    _Alignas(BLOCK_LANES) uint8_t shared[SKETCH_BYTES];
    size_t shared_stride;
    LaneSet even_families[POOL_MAX_FAMILIES / BLOCK_LANES]; /* no group is beyond `second_knot` */
    int second_knot;
    const GuessPool *pool;
    bool candidates_only; /* the caller sets it, to rule out every other guess */
    Candidates candidates;
    WideCode codes[SMALL_KERNEL_MAX_CANDIDATES];
    FamilyRows rows[SMALL_KERNEL_MAX_CANDIDATES];
    /* For each bend that matters, in all four bytes: how many a group holds at no cost from it. */
    uint32_t rooms[COST_MAX_BENDS][SMALL_KERNEL_MAX_GROUPS];
    int bend_count;
    unsigned grouped; /* the family that the rest is about, if any */
    /* For each group, a bit for each candidate. */
    uint64_t members[SMALL_KERNEL_MAX_GROUPS][SMALL_KERNEL_MAX_CANDIDATES / MEMBER_BITS + 1];
} SmallSet;

typedef struct {
    uint16_t of[BLOCK_LANES];
    LaneSet candidates; /* the lanes whose guess is one */
    LaneSet doubtful;   /* those of the returned lanes whose score is only a floor */
    int best;           /* the first of the returned lanes that has their lowest score */
} SmallScores;

/* Scores a block of a family. Returns the lanes that score `limit` or less. */
typedef LaneSet SmallFilter(SmallSet *set, unsigned family, const GuessBlock *block,
                            const LinearCost *cost, SplitScore limit, SmallScores *scores);

struct SmallKernel {
    /* It borrows the pool and the candidates. */
    void (*load)(SmallSet *set, const GuessPool *pool, Candidates candidates,
                 const LinearCost *cost, FamilyFloors *floors);
    /* Returns the lowest floor, lists its families, and sets theirs to FLOOR_NONE. */
    int (*take_lowest)(FamilyFloors *floors);
    SmallFilter *filter;
    SmallFilter *sketch; /* quicker, but it may leave lanes in doubt */
};

/* It comes with kernel_avx2. */
extern const SmallKernel kernel_small_avx2;
