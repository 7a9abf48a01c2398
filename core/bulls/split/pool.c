#include "bulls/split/pool.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { INDEX_MAX_BITS = 14 };

/* A hash table of the families. A slot holds one more than a family's index, or 0. */
typedef struct {
    int bits;
    uint16_t slots[1 << INDEX_MAX_BITS];
} FamilyIndex;

_Static_assert(2 * POOL_MAX_FAMILIES <= 1 << INDEX_MAX_BITS, "half of the slots stay free");

bool pool_open(GuessPool *pool, BullsRules rules, int capacity)
{
    const size_t families = (size_t)MIN(capacity, POOL_MAX_FAMILIES);
    const size_t blocks = (size_t)capacity / BLOCK_LANES + families;
    *pool = (GuessPool){
        .digits = rules.digits,
        .group_count =
            1 + (rules.repeats == REPEATS_NONE ? MIN(rules.digits, rules.symbols - rules.digits)
                                               : rules.digits),
        .blocks = aligned_alloc(BLOCK_LANES, blocks * sizeof(GuessBlock)),
        .families = malloc(families * sizeof(GuessFamily)),
        .family_blocks =
            aligned_alloc(BLOCK_LANES, (families / BLOCK_LANES + 1) * sizeof(FamilyBlock)),
    };
    return pool->blocks && pool->families && pool->family_blocks;
}

static void add_family(GuessPool *pool, PackedCode sorted)
{
    assert(pool->family_count < POOL_MAX_FAMILIES);
    FamilyBlock *block = &pool->family_blocks[pool->family_count / BLOCK_LANES];
    const int lane = pool->family_count % BLOCK_LANES;
    if (lane == 0) {
        *block = (FamilyBlock){0};
    }
    FamilyRows rows = {0};
    family_rows_find(&rows, sorted, pool->digits);
    for (int place = 0; place < pool->digits; place++) {
        block->holds[rows.offsets[place] / BLOCK_LANES][lane] = 1;
    }
    pool->families[pool->family_count++] = (GuessFamily){.sorted = sorted};
}

/* Adds it if it is new. */
static GuessFamily *family_of(GuessPool *pool, FamilyIndex *index, PackedCode guess)
{
    const uint64_t odd = 0x9E3779B97F4A7C15;
    const uint64_t counts = guess % (1U << PACKED_COUNT_BITS);
    for (uint64_t slot = counts * odd >> (64 - index->bits);; slot++) {
        uint16_t *number = &index->slots[slot % (1U << index->bits)];
        if (*number == 0) {
            add_family(pool, packed_sorted(guess));
            *number = (uint16_t)pool->family_count;
        }
        GuessFamily *family = &pool->families[*number - 1];
        if (packed_lacking(guess, family->sorted) == 0) {
            return family;
        }
    }
}

static void add_guess(GuessFamily *family, int digits, PackedCode guess)
{
    GuessBlock *block = &family->blocks[family->guess_count / BLOCK_LANES];
    const int lane = family->guess_count++ % BLOCK_LANES;
    if (lane == 0) {
        *block = (GuessBlock){.smallest = guess};
    }
    for (int place = 0; place < digits; place++) {
        block->digits[place][lane] = (uint8_t)packed_digit(guess, place);
    }
    block->lanes |= 1U << lane;
    block->smallest = MIN(block->smallest, guess);
}

void pool_fill(GuessPool *pool, Candidates guesses)
{
    FamilyIndex index;
    index.bits = 1;
    while (index.bits < INDEX_MAX_BITS && 1 << index.bits < 2 * guesses.count) {
        index.bits++;
    }
    memset(index.slots, 0, sizeof *index.slots << index.bits);
    pool->family_count = 0;
    for (int i = 0; i < guesses.count; i++) {
        family_of(pool, &index, guesses.codes[i])->guess_count++;
    }
    GuessBlock *free_blocks = pool->blocks;
    for (int i = 0; i < pool->family_count; i++) {
        GuessFamily *family = &pool->families[i];
        family->blocks = free_blocks;
        family->block_count = (family->guess_count + BLOCK_LANES - 1) / BLOCK_LANES;
        family->guess_count = 0;
        free_blocks += family->block_count;
    }
    for (int i = 0; i < guesses.count; i++) {
        add_guess(family_of(pool, &index, guesses.codes[i]), pool->digits, guesses.codes[i]);
    }
}

bool pool_open_full(GuessPool *pool, BullsRules rules)
{
    const int count = candidates_count(bulls_guess_rules(rules));
    PackedCode *room = malloc((size_t)count * sizeof *room);
    const bool opened = pool_open(pool, rules, count) && room;
    if (opened) {
        pool_fill(pool, candidates_all(bulls_guess_rules(rules), room));
    }
    free(room);
    return opened;
}

void pool_close(GuessPool *pool)
{
    free(pool->blocks);
    free(pool->families);
    free(pool->family_blocks);
    *pool = (GuessPool){0};
}
