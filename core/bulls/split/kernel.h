/* bulls/split/kernel.h: the split kernel. It splits the candidates by the 32 guesses of a block at
 * once, with one guess in each vector lane. bulls/split/splitter.h prepares its work.
 *
 * The guesses of a block have the same digits, so a candidate shares as many with each of them.
 * Candidates come in groups by that number, and within a group only the bulls are left to count.
 * After each group the kernel gives up if no guess can still stay within the limit. */
#pragma once

#include "bulls/split/part_cost.h"
#include "bulls/split/pool.h"

enum {
    KERNEL_MAX_CANDIDATES = UINT16_MAX, /* the most that exact search scores; it samples any more */
    KERNEL_MAX_PARTS = MAX_GROUPS * (MAX_GROUPS + 1) / 2,
};

/* Each digit fills all four bytes of its word, which one load then spreads over the lanes. */
typedef struct {
    uint32_t digits[BULLS_MAX_DIGITS];
} WideCode;

static inline void kernel_widen(WideCode *wide, PackedCode code, int digits)
{
    UNROLL(6)
    for (int place = 0; place < digits; place++) {
        wide->digits[place] = (uint32_t)packed_digit(code, place) * 0x01010101;
    }
}

typedef struct {
    const WideCode *const *members;
    int count;
    int shared;          /* digits in common with the guesses */
    int first_part;      /* those with b bulls are counted in part first_part + b */
    uint32_t floor_rest; /* the least rough score of the groups that follow */
} KernelGroup;

typedef struct {
    int digits;
    const PartCost *cost;
    KernelGroup groups[MAX_GROUPS]; /* none is empty */
    int group_count;
} KernelTask;

typedef struct {
    _Alignas(BLOCK_LANES) uint32_t sizes[KERNEL_MAX_PARTS][BLOCK_LANES];
} PartSizes;

/* For each family of a block, the candidates that lack 0, 1, 2... of its digits. */
typedef struct {
    _Alignas(BLOCK_LANES) uint32_t of[MAX_GROUPS][BLOCK_LANES];
} GroupSizes;

typedef struct SmallKernel SmallKernel;

typedef struct {
    /* Fills one GroupSizes for each block of the pool's families. */
    void (*count_groups)(const GuessPool *pool, const FamilyRows *candidates, int count,
                         GroupSizes *groups);
    /* Returns the lanes whose rough score is at most `limit`. If any, `parts` is complete. */
    LaneSet (*split)(const KernelTask *task, const GuessBlock *block, uint32_t limit,
                     PartSizes *parts);
    const SmallKernel *small; /* or NULL; see kernel_small_avx2.h */
} Kernel;

typedef enum { SIMD_AUTO, SIMD_SCALAR, SIMD_AVX2 } Simd;

/* NULL if this CPU cannot run the one that is asked for. */
const Kernel *kernel_select(Simd simd);

/* For kernel_select, which knows whether the CPU can run it. Only x86 and the page have it. */
extern const Kernel kernel_avx2;
