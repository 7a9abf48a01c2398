/* bulls/split/pool.h: guesses, laid out for the split kernel.
 *
 * Guesses that differ only in the order of their digits form a family. A family is cut into blocks
 * of 32, and a block is stored by place: one row of bytes has the first digit of all its guesses,
 * and so on. The families are cut into blocks too, and stored by the digits that they hold. */
#pragma once

#include "bulls/candidates.h"

enum {
    BLOCK_LANES = 32,
    POOL_MAX_FAMILIES = 5024, /* six digits out of ten with repeats, in whole blocks */
};

/* Bit i stands for lane i of a block. */
typedef uint32_t LaneSet;

typedef struct {
    _Alignas(BLOCK_LANES) uint8_t digits[BULLS_MAX_DIGITS][BLOCK_LANES];
    PackedCode smallest;
    LaneSet lanes; /* those that hold a guess */
} GuessBlock;

typedef struct {
    PackedCode sorted;  /* its digits in increasing order: none of its guesses is smaller */
    GuessBlock *blocks; /* in the pool */
    int block_count;
    int guess_count;
} GuessFamily;

/* A row has a 1 for each family that holds some digit once or more, or twice or more, and so on. */
typedef struct {
    _Alignas(BLOCK_LANES) uint8_t holds[BULLS_MAX_DIGITS * BULLS_MAX_SYMBOLS][BLOCK_LANES];
} FamilyBlock;

/* A row for each place of a code. Their sum is the digits that it shares with each family. */
typedef struct {
    uint16_t offsets[BULLS_MAX_DIGITS]; /* in bytes */
} FamilyRows;

static inline void family_rows_find(FamilyRows *rows, PackedCode code, int digits)
{
    uint64_t seen = 0; /* a nibble for each digit */
    UNROLL(6)
    for (int place = 0; place < digits; place++) {
        const int digit = packed_digit(code, place);
        const int before = (int)(seen >> (PACKED_DIGIT_BITS * digit)) & PACKED_DIGIT_MASK;
        rows->offsets[place] = (uint16_t)((before * BULLS_MAX_SYMBOLS + digit) * BLOCK_LANES);
        seen += UINT64_C(1) << (PACKED_DIGIT_BITS * digit);
    }
}

typedef struct {
    int digits;
    int group_count;            /* a candidate lacks fewer of a guess's digits than this */
    GuessBlock *blocks;         /* owned */
    GuessFamily *families;      /* owned */
    FamilyBlock *family_blocks; /* owned */
    int family_count;
} GuessPool;

/* Makes an empty pool with room for `capacity` guesses. False if memory ran out. Either way
 * pool_close must follow. */
bool pool_open(GuessPool *pool, BullsRules rules, int capacity);

/* Replaces its guesses with these. Their order is kept within each family, and families come in the
 * order of their first guesses. */
void pool_fill(GuessPool *pool, Candidates guesses);

/* Opens a pool and fills it with every guess, in increasing order. They must fit as candidates. */
bool pool_open_full(GuessPool *pool, BullsRules rules);

static inline int pool_family_block_count(const GuessPool *pool)
{
    return (pool->family_count + BLOCK_LANES - 1) / BLOCK_LANES;
}

static inline PackedCode block_guess(const GuessBlock *block, int digits, int lane)
{
    PackedCode guess = block->smallest % (1U << PACKED_COUNT_BITS); /* alike in all the family */
    for (int place = 0; place < digits; place++) {
        guess |= (uint64_t)block->digits[place][lane]
                 << (PACKED_TOP_SHIFT - PACKED_DIGIT_BITS * place);
    }
    return guess;
}

/* A zeroed pool may be closed too. */
void pool_close(GuessPool *pool);
