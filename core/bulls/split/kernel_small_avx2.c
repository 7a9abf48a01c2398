#include "bulls/split/kernel_small_avx2.h"

#include "bulls/split/avx2.h"

#ifdef AVX2

#include <limits.h>

enum {
    WORD_LANES = BLOCK_LANES / 2,
    PARTS_AT_ONCE = 3,
    QUARTERS_IN_ORDER = 0xD8,
    EVEN_BITS = 0x55555555,
};

/* 32 lanes of 16 bits. */
typedef struct {
    __m256i low;
    __m256i high;
} Scores16;

AVX2_INLINE void add_weighted(Scores16 *scores, __m256i bytes, int weight)
{
    const __m256i factor = _mm256_set1_epi16((short)weight);
    const __m256i low = _mm256_cvtepu8_epi16(_mm256_castsi256_si128(bytes));
    const __m256i high = _mm256_cvtepu8_epi16(_mm256_extracti128_si256(bytes, 1));
    scores->low = _mm256_add_epi16(scores->low, _mm256_mullo_epi16(low, factor));
    scores->high = _mm256_add_epi16(scores->high, _mm256_mullo_epi16(high, factor));
}

AVX2_INLINE Scores16 score_misses(__m256i winners, const LinearCost *cost)
{
    Scores16 scores = {0};
    add_weighted(&scores, _mm256_subs_epu8(bytes_of(1), winners), cost->miss);
    return scores;
}

AVX2_INLINE void store_scores(uint16_t *out, Scores16 scores)
{
    _mm256_storeu_si256((__m256i *)out, scores.low);
    _mm256_storeu_si256((__m256i *)(out + WORD_LANES), scores.high);
}

/* The floors of 32 families: each group is spread evenly over the answers that it can give. */
AVX2_INLINE Scores16 find_floors(const FamilyBlock *block, const FamilyRows *rows, int count,
                                 const LinearCost *cost, bool candidates_only, int digits)
{
    const int last = MIN(digits, SMALL_KERNEL_MAX_GROUPS - 1);
    __m256i sizes[SMALL_KERNEL_MAX_GROUPS] = {0};
    for (int i = 0; i < count; i++) {
        const __m256i shared = count_shared(block, digits, &rows[i]);
#pragma GCC unroll 7
        for (int group = 0; group < last; group++) {
            sizes[group] = count_equal(sizes[group], shared, bytes_of(digits - group));
        }
    }
    sizes[last] = bytes_of(count);
#pragma GCC unroll 7
    for (int group = 0; group < last; group++) {
        sizes[last] = _mm256_sub_epi8(sizes[last], sizes[group]);
    }
    Scores16 scores = score_misses(sizes[0], cost);
    const __m256i no_candidate = _mm256_cmpeq_epi8(sizes[0], bytes_of(0));
    sizes[0] = _mm256_subs_epu8(sizes[0], bytes_of(1));
    for (int i = 0; i < cost->bend_count && cost->bends[i].knot < count; i++) {
        __m256i beyond = _mm256_setzero_si256();
#pragma GCC unroll 8
        for (int group = 0; group <= last; group++) {
            const int parts = group == 0 ? digits - 1 : digits - group + 1;
            const int room = MIN(parts * cost->bends[i].knot, SMALL_KERNEL_MAX_CANDIDATES);
            beyond = _mm256_add_epi8(beyond, _mm256_subs_epu8(sizes[group], bytes_of(room)));
        }
        add_weighted(&scores, beyond, cost->bends[i].weight);
    }
    if (candidates_only) { /* FLOOR_NONE has every bit set */
        scores.low |= _mm256_cvtepi8_epi16(_mm256_castsi256_si128(no_candidate));
        scores.high |= _mm256_cvtepi8_epi16(_mm256_extracti128_si256(no_candidate, 1));
    }
    return scores;
}

AVX2_INLINE void load_digits(SmallSet *set, const GuessPool *pool, const LinearCost *cost,
                             FamilyFloors *floors, int digits)
{
    const int count = set->candidates.count;
    FamilyRows rows[SMALL_KERNEL_MAX_CANDIDATES];
    for (int i = 0; i < count; i++) {
        family_rows_find(&rows[i], set->candidates.codes[i], digits);
        kernel_widen(&set->codes[i], set->candidates.codes[i], digits);
    }
    for (int first = 0; first < floors->count; first += BLOCK_LANES) {
        const FamilyBlock *block = &pool->family_blocks[first / BLOCK_LANES];
        store_scores(&floors->of[first],
                     find_floors(block, rows, count, cost, set->candidates_only, digits));
    }
}

AVX2 static void load(SmallSet *set, const GuessPool *pool, Candidates candidates,
                      const LinearCost *cost, FamilyFloors *floors)
{
    set->digits = pool->digits;
    set->candidates = candidates;
    WITH_DIGITS(pool->digits, load_digits, set, pool, cost, floors);
}

AVX2 static int take_lowest(FamilyFloors *floors)
{
    __m256i *vectors = (__m256i *)floors->of;
    const int count = floors->count / WORD_LANES;
    __m256i least = vectors[0];
    for (int i = 1; i < count; i++) {
        least = _mm256_min_epu16(least, vectors[i]);
    }
    const __m128i lowest = _mm_minpos_epu16(
        _mm_min_epu16(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1)));
    const int floor = _mm_extract_epi16(lowest, 0);
    int taken = 0;
    for (int i = 0; i < count && floor != FLOOR_NONE; i++) {
        const __m256i equal = _mm256_cmpeq_epi16(vectors[i], _mm256_broadcastw_epi16(lowest));
        vectors[i] = _mm256_or_si256(vectors[i], equal);
        for (unsigned bits = (unsigned)_mm256_movemask_epi8(equal) & EVEN_BITS; bits != 0;
             bits &= bits - 1) {
            floors->taken[taken++] = (uint16_t)(i * WORD_LANES + __builtin_ctz(bits) / 2);
        }
    }
    floors->taken_count = taken;
    return floor;
}

/* The counters share one register, since counters in memory would wait for each other. */
static void group_by_family(SmallSet *set, const GuessFamily *family)
{
    const Candidates candidates = set->candidates;
    const PackedCode sorted = family->sorted;
    uint64_t sizes = 0;
    for (int i = 0; i < candidates.count; i++) {
        const int group = packed_lacking(candidates.codes[i], sorted);
        set->members[group][(uint8_t)(sizes >> (group * CHAR_BIT))] = (uint8_t)i;
        sizes += UINT64_C(1) << (group * CHAR_BIT);
    }
    set->group_sizes = sizes;
}

/* Splits a group by bulls, and returns the end of its parts. The one with the most bulls is not
 * counted: it is what the others leave over. */
AVX2_INLINE __m256i *split_group(const SmallSet *set, const GuessBlock *block, int digits,
                                 int group, __m256i *parts)
{
    const int size = (uint8_t)(set->group_sizes >> (group * CHAR_BIT));
    const int shared = digits - group;
    __m256i left = bytes_of(size);
    for (int first = 0; first < shared; first += PARTS_AT_ONCE) {
        __m256i counts[PARTS_AT_ONCE] = {0};
        for (int i = 0; i < size; i++) {
            const WideCode *code = &set->codes[set->members[group][i]];
            const __m256i bulls = count_bulls(block, digits, code);
#pragma GCC unroll 3
            for (int k = 0; k < PARTS_AT_ONCE; k++) {
                counts[k] = count_equal(counts[k], bulls, bytes_of(first + k));
            }
        }
#pragma GCC unroll 3
        for (int k = 0; k < PARTS_AT_ONCE; k++) {
            if (first + k < shared) {
                *parts++ = counts[k];
                left = _mm256_sub_epi8(left, counts[k]);
            }
        }
    }
    *parts++ = left;
    return parts;
}

AVX2_INLINE LaneSet filter_digits(const SmallSet *set, const GuessBlock *block,
                                  const LinearCost *cost, SplitScore limit, SmallScores *out,
                                  int digits)
{
    __m256i parts[KERNEL_MAX_PARTS];
    __m256i *end = split_group(set, block, digits, 0, parts);
    const __m256i winners = *--end;
    Scores16 scores = score_misses(winners, cost);
    out->candidates = (LaneSet)_mm256_movemask_epi8(_mm256_cmpgt_epi8(winners, bytes_of(0)));
    const LaneSet lanes = set->candidates_only ? out->candidates & block->lanes : block->lanes;
    if (lanes == 0) {
        return 0;
    }
    const int last = MIN(digits, SMALL_KERNEL_MAX_GROUPS - 1);
#pragma GCC unroll 6
    for (int group = 1; group <= last; group++) {
        end = split_group(set, block, digits, group, end);
    }
    for (int i = 0; i < cost->bend_count && cost->bends[i].knot < set->candidates.count; i++) {
        const __m256i knot = bytes_of(cost->bends[i].knot);
        __m256i beyond = _mm256_setzero_si256();
#pragma GCC unroll 28
        for (const __m256i *part = parts; part < end; part++) {
            beyond = _mm256_add_epi8(beyond, _mm256_subs_epu8(*part, knot));
        }
        add_weighted(&scores, beyond, cost->bends[i].weight);
    }
    store_scores(out->of, scores);
    const __m256i most = _mm256_set1_epi16((short)MIN(limit, INT16_MAX));
    const __m256i over = _mm256_packs_epi16(_mm256_cmpgt_epi16(scores.low, most),
                                            _mm256_cmpgt_epi16(scores.high, most));
    return lanes &
           ~(LaneSet)_mm256_movemask_epi8(_mm256_permute4x64_epi64(over, QUARTERS_IN_ORDER));
}

AVX2 static LaneSet filter(const SmallSet *set, const GuessBlock *block, const LinearCost *cost,
                           SplitScore limit, SmallScores *scores)
{
    return WITH_DIGITS(set->digits, filter_digits, set, block, cost, limit, scores);
}

const SmallKernel kernel_small_avx2 = {load, take_lowest, group_by_family, filter};

#endif
