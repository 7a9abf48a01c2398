/* The split kernel for AVX2.
 *
 * Bulls are counted in 32 lanes of one byte, and part sizes and scores are kept in four vectors of
 * 32-bit lanes. */
#include "bulls/split/avx2.h"
#include "bulls/split/kernel_small_avx2.h"

#ifdef AVX2

enum {
    BATCH = UINT8_MAX, /* as many candidates as a byte can count */
    PARTS_AT_ONCE = 4,
    SCORE_LANES = 8,
    SCORE_VECTORS = BLOCK_LANES / SCORE_LANES,
};

typedef struct {
    __m256i lanes[SCORE_VECTORS];
} Scores32;

/* Widens the counts, and stores them or adds them to those of earlier batches. */
AVX2_INLINE void put_counts(uint32_t *sizes, __m256i counts, bool add)
{
    __m256i *quarters = (__m256i *)sizes;
    const __m128i halves[] = {_mm256_castsi256_si128(counts), _mm256_extracti128_si256(counts, 1)};
    UNROLL(4)
    for (int k = 0; k < SCORE_VECTORS; k++) {
        const __m128i half = halves[k / 2];
        const __m256i wide = _mm256_cvtepu8_epi32(k % 2 ? _mm_unpackhi_epi64(half, half) : half);
        quarters[k] = add ? _mm256_add_epi32(quarters[k], wide) : wide;
    }
}

/* Counts how often `width` values from `first` on occur, and returns their sum. Callers give a
 * constant width, so that the counts stay in registers. */
AVX2_INLINE __m256i count_some(const __m256i *values, int count, int first,
                               uint32_t sizes[][BLOCK_LANES], bool add, int width)
{
    __m256i counts[PARTS_AT_ONCE] = {0};
#pragma GCC unroll 2
    for (int i = 0; i < count; i++) {
        UNROLL(4)
        for (int k = 0; k < width; k++) {
            counts[k] = count_equal(counts[k], values[i], bytes_of(first + k));
        }
    }
    __m256i sum = _mm256_setzero_si256();
    UNROLL(4)
    for (int k = 0; k < width; k++) {
        put_counts(sizes[first + k], counts[k], add);
        sum = _mm256_add_epi8(sum, counts[k]);
    }
    return sum;
}

/* Counts how often each value from 0 to `last` occurs. The last is what the others leave over. */
AVX2_INLINE void count_batch(const __m256i *values, int count, int last,
                             uint32_t sizes[][BLOCK_LANES], bool add)
{
    __m256i left = bytes_of(count);
    for (int first = 0; first < last; first += PARTS_AT_ONCE) {
        const int width = last - first;
        const __m256i counted = width == 1   ? count_some(values, count, first, sizes, add, 1)
                                : width == 2 ? count_some(values, count, first, sizes, add, 2)
                                : width == 3
                                    ? count_some(values, count, first, sizes, add, 3)
                                    : count_some(values, count, first, sizes, add, PARTS_AT_ONCE);
        left = _mm256_sub_epi8(left, counted);
    }
    put_counts(sizes[last], left, add);
}

AVX2_INLINE __m256i join(CostKind kind, __m256i a, __m256i b)
{
    return kind == COST_LARGEST ? _mm256_max_epu32(a, b) : _mm256_add_epi32(a, b);
}

AVX2_INLINE void score_part(Scores32 *scores, const uint32_t *sizes, CostKind kind,
                            const uint32_t *costs)
{
    UNROLL(4)
    for (int k = 0; k < SCORE_VECTORS; k++) {
        __m256i cost = ((const __m256i *)sizes)[k];
        if (kind == COST_SQUARES) {
            cost = _mm256_mullo_epi32(cost, cost);
        } else if (kind == COST_SUM) {
            cost = _mm256_i32gather_epi32((const int *)costs, cost, sizeof *costs);
        }
        scores->lanes[k] = join(kind, scores->lanes[k], cost);
    }
}

AVX2_INLINE LaneSet lanes_within(const Scores32 *scores, CostKind kind, uint32_t floor_rest,
                                 uint32_t limit)
{
    LaneSet lanes = 0;
    UNROLL(4)
    for (int k = 0; k < SCORE_VECTORS; k++) {
        const __m256i least = join(kind, scores->lanes[k], _mm256_set1_epi32((int)floor_rest));
        const __m256i capped = _mm256_min_epu32(least, _mm256_set1_epi32((int)limit));
        const __m256 within = _mm256_castsi256_ps(_mm256_cmpeq_epi32(least, capped));
        lanes |= (LaneSet)_mm256_movemask_ps(within) << (k * SCORE_LANES);
    }
    return lanes;
}

AVX2_INLINE LaneSet split_digits(const KernelTask *task, const GuessBlock *block, uint32_t limit,
                                 PartSizes *parts, int digits)
{
    const CostKind kind = task->cost->kind;
    Scores32 scores = {0};
    LaneSet lanes = block->lanes;
    for (int i = 0; i < task->group_count && lanes != 0; i++) {
        const KernelGroup *group = &task->groups[i];
        uint32_t(*sizes)[BLOCK_LANES] = &parts->sizes[group->first_part];
        for (int done = 0; done < group->count; done += BATCH) {
            const int count = MIN(group->count - done, BATCH);
            __m256i bulls[BATCH];
            for (int k = 0; k < count; k++) {
                bulls[k] = count_bulls(block, digits, group->members[done + k]);
            }
            count_batch(bulls, count, group->shared, sizes, done > 0);
        }
        for (int part = 0; part <= group->shared; part++) {
            score_part(&scores, sizes[part], kind, task->cost->rough_costs);
        }
        lanes &= lanes_within(&scores, kind, group->floor_rest, limit);
    }
    return lanes;
}

AVX2 static LaneSet split(const KernelTask *task, const GuessBlock *block, uint32_t limit,
                          PartSizes *parts)
{
    return WITH_DIGITS(task->digits, split_digits, task, block, limit, parts);
}

AVX2_INLINE void count_block(const FamilyBlock *block, const FamilyRows *candidates, int all,
                             GroupSizes *groups, int group_count, int digits)
{
    for (int done = 0; done < all; done += BATCH) {
        const int count = MIN(all - done, BATCH);
        __m256i lacking[BATCH];
        for (int i = 0; i < count; i++) {
            lacking[i] = _mm256_sub_epi8(bytes_of(digits),
                                         count_shared(block, digits, &candidates[done + i]));
        }
        count_batch(lacking, count, group_count - 1, groups->of, done > 0);
    }
}

AVX2 static void count_groups(const GuessPool *pool, const FamilyRows *candidates, int count,
                              GroupSizes *groups)
{
    for (int i = 0; i < pool_family_block_count(pool); i++) {
        WITH_DIGITS(pool->digits, count_block, &pool->family_blocks[i], candidates, count,
                    &groups[i], pool->group_count);
    }
}

const Kernel kernel_avx2 = {count_groups, split, &kernel_small_avx2};

#endif
