/* The split kernel for the 16-byte vectors of WebAssembly. It takes a block in two halves. */
#include "bulls/split/kernel.h"

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

enum {
    BATCH = UINT8_MAX, /* as many candidates as a byte can count */
    HALF_LANES = BLOCK_LANES / 2,
    SCORE_LANES = 4,
    SCORE_VECTORS = BLOCK_LANES / SCORE_LANES,
};

/* Widens 16 counts, and stores them or adds them to those of earlier batches. */
ALWAYS_INLINE void put_counts(uint32_t *sizes, v128_t counts, bool add)
{
    const v128_t low = wasm_u16x8_extend_low_u8x16(counts);
    const v128_t high = wasm_u16x8_extend_high_u8x16(counts);
    const v128_t wide[] = {wasm_u32x4_extend_low_u16x8(low), wasm_u32x4_extend_high_u16x8(low),
                           wasm_u32x4_extend_low_u16x8(high), wasm_u32x4_extend_high_u16x8(high)};
    v128_t *quarters = (v128_t *)sizes;
    for (size_t k = 0; k < COUNT_OF(wide); k++) {
        quarters[k] = add ? wasm_i32x4_add(quarters[k], wide[k]) : wide[k];
    }
}

/* Counts how often each value from 0 to `last` occurs. The last is what the others leave over. */
ALWAYS_INLINE void count_batch(const v128_t *values, int count, int last,
                               uint32_t sizes[][BLOCK_LANES], int lane, bool add)
{
    v128_t left = wasm_u8x16_splat((uint8_t)count);
    for (int value = 0; value < last; value++) {
        const v128_t wanted = wasm_u8x16_splat((uint8_t)value);
        v128_t counts = {0};
        for (int i = 0; i < count; i++) {
            counts = wasm_i8x16_sub(counts, wasm_i8x16_eq(values[i], wanted));
        }
        put_counts(&sizes[value][lane], counts, add);
        left = wasm_i8x16_sub(left, counts);
    }
    put_counts(&sizes[last][lane], left, add);
}

ALWAYS_INLINE void count_block(const GuessPool *pool, int block, const FamilyRows *candidates,
                               int all, GroupSizes *groups, int digits)
{
    for (int lane = 0; lane < BLOCK_LANES; lane += HALF_LANES) {
        const uint8_t *holds = (const uint8_t *)&pool->family_blocks[block] + lane;
        for (int done = 0; done < all; done += BATCH) {
            const int count = MIN(all - done, BATCH);
            v128_t lacking[BATCH];
            for (int i = 0; i < count; i++) {
                v128_t left = wasm_u8x16_splat((uint8_t)digits);
                for (int place = 0; place < digits; place++) {
                    const uint8_t *row = holds + candidates[done + i].offsets[place];
                    left = wasm_i8x16_sub(left, wasm_v128_load(row));
                }
                lacking[i] = left;
            }
            count_batch(lacking, count, pool->group_count - 1, groups->of, lane, done > 0);
        }
    }
}

static void count_groups(const GuessPool *pool, const FamilyRows *candidates, int count,
                         GroupSizes *groups)
{
    for (int i = 0; i < pool_family_block_count(pool); i++) {
        WITH_DIGITS(pool->digits, count_block, pool, i, candidates, count, &groups[i]);
    }
}

ALWAYS_INLINE void count_parts(const KernelGroup *group, const GuessBlock *block, int lane,
                               uint32_t sizes[][BLOCK_LANES], int digits)
{
    for (int done = 0; done < group->count; done += BATCH) {
        const int count = MIN(group->count - done, BATCH);
        v128_t bulls[BATCH];
        for (int i = 0; i < count; i++) {
            v128_t sum = {0};
            for (int place = 0; place < digits; place++) {
                const v128_t own = wasm_v128_load32_splat(&group->members[done + i]->digits[place]);
                const v128_t guessed = wasm_v128_load(&block->digits[place][lane]);
                sum = wasm_i8x16_sub(sum, wasm_i8x16_eq(own, guessed));
            }
            bulls[i] = sum;
        }
        count_batch(bulls, count, group->shared, sizes, lane, done > 0);
    }
}

/* Joins the costs of a group's parts to four scores, and returns the lanes that can still do. */
ALWAYS_INLINE LaneSet score_parts(const PartCost *cost, const KernelGroup *group,
                                  uint32_t sizes[][BLOCK_LANES], int lane, uint32_t limit,
                                  v128_t *scores)
{
    const uint32_t *costs = cost->rough_costs;
    const bool largest = cost->kind == COST_LARGEST;
    v128_t score = *scores;
    for (int part = 0; part <= group->shared; part++) {
        const uint32_t *size = &sizes[part][lane];
        const v128_t own =
            wasm_u32x4_make(costs[size[0]], costs[size[1]], costs[size[2]], costs[size[3]]);
        score = largest ? wasm_u32x4_max(score, own) : wasm_i32x4_add(score, own);
    }
    *scores = score;
    const v128_t rest = wasm_u32x4_splat(group->floor_rest);
    const v128_t least = largest ? wasm_u32x4_max(score, rest) : wasm_i32x4_add(score, rest);
    return (LaneSet)wasm_i32x4_bitmask(wasm_u32x4_le(least, wasm_u32x4_splat(limit))) << lane;
}

ALWAYS_INLINE LaneSet split_digits(const KernelTask *task, const GuessBlock *block, uint32_t limit,
                                   PartSizes *parts, int digits)
{
    v128_t scores[SCORE_VECTORS] = {0};
    LaneSet lanes = block->lanes;
    for (int i = 0; i < task->group_count && lanes != 0; i++) {
        const KernelGroup *group = &task->groups[i];
        uint32_t(*sizes)[BLOCK_LANES] = &parts->sizes[group->first_part];
        LaneSet within = 0;
        for (int lane = 0; lane < BLOCK_LANES; lane += HALF_LANES) {
            count_parts(group, block, lane, sizes, digits);
        }
        for (int lane = 0; lane < BLOCK_LANES; lane += SCORE_LANES) {
            if (lanes >> lane & ((1U << SCORE_LANES) - 1)) {
                within |=
                    score_parts(task->cost, group, sizes, lane, limit, &scores[lane / SCORE_LANES]);
            }
        }
        lanes &= within;
    }
    return lanes;
}

static LaneSet split(const KernelTask *task, const GuessBlock *block, uint32_t limit,
                     PartSizes *parts)
{
    return WITH_DIGITS(task->digits, split_digits, task, block, limit, parts);
}

const Kernel kernel_wasm = {.count_groups = count_groups, .split = split};

#endif
