#include "bulls/split/kernel_small_avx2.h"

#include "bulls/split/avx2.h"
#include "bulls/split/partition.h"

#ifdef AVX2

#include <limits.h>

enum {
    WORD_LANES = BLOCK_LANES / 2,
    PARTS_AT_ONCE = 5,
    QUARTERS_IN_ORDER = 0xD8,
    NIBBLE_BATCH = 15, /* as many candidates as a nibble can count */
    GROUP_PAIRS = SMALL_KERNEL_MAX_GROUPS / 2,
    BLOCKS_AT_ONCE = 2,
    SKETCH_KNOTS = 4, /* a set that holds the second knot more often seldom gains by a sketch */
    ANSWER_BYTES = 4, /* a bit for each answer of SKETCH_MAX_DIGITS digits */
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

/* One bit for each lane, from a comparison of 16-bit lanes. */
AVX2_INLINE LaneSet lanes_of(__m256i low, __m256i high)
{
    const __m256i bytes = _mm256_packs_epi16(low, high);
    return (LaneSet)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, QUARTERS_IN_ORDER));
}

/* The lowest of the 16-bit lanes, in each of them. */
AVX2_INLINE __m256i spread_lowest(__m256i values)
{
    const __m128i half =
        _mm_min_epu16(_mm256_castsi256_si128(values), _mm256_extracti128_si256(values, 1));
    return _mm256_broadcastw_epi16(_mm_minpos_epu16(half));
}

/* The floors of 32 families: each group is spread evenly over the answers that it can give. */
AVX2_INLINE Scores16 find_floors(const SmallSet *set, __m256i *sizes, const LinearCost *cost,
                                 int digits)
{
    const int last = MIN(digits, SMALL_KERNEL_MAX_GROUPS - 1);
    sizes[last] = bytes_of(set->candidates.count);
#pragma GCC unroll 7
    for (int group = 0; group < last; group++) {
        sizes[last] = _mm256_sub_epi8(sizes[last], sizes[group]);
    }
    Scores16 scores = score_misses(sizes[0], cost);
    const __m256i no_candidate = _mm256_cmpeq_epi8(sizes[0], bytes_of(0));
    sizes[0] = _mm256_subs_epu8(sizes[0], bytes_of(1));
    for (int i = 0; i < set->bend_count; i++) {
        __m256i beyond = _mm256_setzero_si256();
#pragma GCC unroll 8
        for (int group = 0; group <= last; group++) {
            const __m256i room = _mm256_set1_epi32((int)set->rooms[i][group]);
            beyond = _mm256_add_epi8(beyond, _mm256_subs_epu8(sizes[group], room));
        }
        add_weighted(&scores, beyond, cost->bends[i].weight);
    }
    if (set->candidates_only) { /* FLOOR_NONE has every bit set */
        scores.low |= _mm256_cvtepi8_epi16(_mm256_castsi256_si128(no_candidate));
        scores.high |= _mm256_cvtepi8_epi16(_mm256_extracti128_si256(no_candidate, 1));
    }
    return scores;
}

/* The families that have no group beyond the second knot. */
AVX2_INLINE LaneSet find_even(const SmallSet *set, const __m256i *sizes, int digits)
{
    const __m256i knot = bytes_of(set->second_knot);
    __m256i largest = knot;
#pragma GCC unroll 8
    for (int group = 0; group <= MIN(digits, SMALL_KERNEL_MAX_GROUPS - 1); group++) {
        largest = _mm256_max_epu8(largest, sizes[group]);
    }
    return lanes_equal(largest, knot);
}

/* A table by the digits shared: 1 for the first group of a pair, and 16 for the second. */
AVX2_INLINE __m256i pair_table(int pair, int digits)
{
    const __m256i indexes = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    return (_mm256_cmpeq_epi8(indexes, bytes_of(digits - 2 * pair)) & bytes_of(1)) |
           (_mm256_cmpeq_epi8(indexes, bytes_of(digits - 2 * pair - 1)) & bytes_of(16));
}

/* The sizes of the groups, for each of a few blocks of families. */
typedef struct {
    __m256i of[BLOCKS_AT_ONCE][SMALL_KERNEL_MAX_GROUPS];
} BlockSizes;

/* Adds a batch of candidates to all groups but the last. Two groups count in the nibbles of one
 * byte, and callers give a constant for `width`, so that all counts stay in registers. */
AVX2_INLINE void count_batch(SmallSet *set, const GuessPool *pool, int first_block, int width,
                             int done, BlockSizes *sizes, int digits)
{
    const int pairs = (MIN(digits, SMALL_KERNEL_MAX_GROUPS - 1) + 1) / 2;
    const FamilyBlock *blocks = &pool->family_blocks[first_block];
    const int end = MIN(done + NIBBLE_BATCH, set->candidates.count);
    __m256i counts[BLOCKS_AT_ONCE][GROUP_PAIRS] = {0};
    const size_t stride = set->shared_stride;
    uint8_t *kept = &set->shared[(size_t)done * stride + (size_t)first_block * BLOCK_LANES];
    for (int i = done; i < end; i++, kept += stride) {
        const FamilyRows rows = set->rows[i];
#pragma GCC unroll 4
        for (int k = 0; k < width; k++) {
            const __m256i shared = count_shared(&blocks[k], digits, &rows);
            ((__m256i *)kept)[k] = shared;
#pragma GCC unroll 4
            for (int pair = 0; pair < pairs; pair++) {
                const __m256i one = _mm256_shuffle_epi8(pair_table(pair, digits), shared);
                counts[k][pair] = _mm256_add_epi8(counts[k][pair], one);
            }
        }
    }
#pragma GCC unroll 4
    for (int k = 0; k < width; k++) {
#pragma GCC unroll 8
        for (int group = 0; group < 2 * pairs; group++) {
            const __m256i both = counts[k][group / 2];
            const __m256i own = (group % 2 ? _mm256_srli_epi16(both, 4) : both) & bytes_of(15);
            sizes->of[k][group] = done > 0 ? _mm256_add_epi8(sizes->of[k][group], own) : own;
        }
    }
}

AVX2_INLINE void load_blocks(SmallSet *set, const GuessPool *pool, int first_block, int width,
                             const LinearCost *cost, FamilyFloors *floors, int digits)
{
    BlockSizes sizes;
    count_batch(set, pool, first_block, width, 0, &sizes, digits);
    for (int done = NIBBLE_BATCH; done < set->candidates.count; done += NIBBLE_BATCH) {
        count_batch(set, pool, first_block, width, done, &sizes, digits);
    }
    for (int k = 0; k < width; k++) {
        store_scores(&floors->of[(size_t)(first_block + k) * BLOCK_LANES],
                     find_floors(set, sizes.of[k], cost, digits));
        set->even_families[first_block + k] = find_even(set, sizes.of[k], digits);
    }
}

/* Leaves out the bends that no part can get beyond. */
ALWAYS_INLINE void load_cost(SmallSet *set, const LinearCost *cost, int digits)
{
    int count = 0;
    for (; count < cost->bend_count && cost->bends[count].knot < set->candidates.count; count++) {
#pragma GCC unroll 8
        for (int group = 0; group <= MIN(digits, SMALL_KERNEL_MAX_GROUPS - 1); group++) {
            const int parts = group == 0 ? digits - 1 : digits - group + 1;
            const int room = MIN(parts * cost->bends[count].knot, SMALL_KERNEL_MAX_CANDIDATES);
            set->rooms[count][group] = (uint32_t)room * 0x01010101;
        }
    }
    set->bend_count = count;
    set->second_knot = count > 1 ? cost->bends[1].knot : SMALL_KERNEL_MAX_CANDIDATES;
    const size_t stride = (size_t)pool_family_block_count(set->pool) * BLOCK_LANES;
    const bool sketched = digits <= SKETCH_MAX_DIGITS && count > 0 && cost->bends[0].knot == 1 &&
                          set->candidates.count <= SKETCH_KNOTS * set->second_knot &&
                          (size_t)set->candidates.count * stride <= sizeof set->shared;
    set->shared_stride = sketched ? stride : 0;
}

/* What kernel_widen and family_rows_find do, for up to eight places at once. */
AVX2_INLINE void load_code(PackedCode code, WideCode *wide, FamilyRows *rows, int digits)
{
    if (digits > WORD_LANES / 2) {
        kernel_widen(wide, code, digits);
        family_rows_find(rows, code, digits);
        return;
    }
    const __m256i places = _mm256_srlv_epi32(_mm256_set1_epi32((int)(code >> 32)),
                                             _mm256_setr_epi32(28, 24, 20, 16, 12, 8, 4, 0)) &
                           _mm256_set1_epi32(PACKED_DIGIT_MASK);
    _mm256_storeu_si256((__m256i *)wide->digits,
                        _mm256_mullo_epi32(places, _mm256_set1_epi32(0x01010101)));
    const __m128i own =
        _mm_packus_epi32(_mm256_castsi256_si128(places), _mm256_extracti128_si256(places, 1));
    __m128i row = own;
    __m128i earlier = own;
#pragma GCC unroll 7
    for (int distance = 1; distance < digits; distance++) {
        earlier = _mm_alignr_epi8(earlier, _mm_set1_epi16(-1), 14);
        row = _mm_add_epi16(row, _mm_cmpeq_epi16(earlier, own) & _mm_set1_epi16(BULLS_MAX_SYMBOLS));
    }
    _mm_storeu_si128((__m128i *)rows->offsets, _mm_mullo_epi16(row, _mm_set1_epi16(BLOCK_LANES)));
}

AVX2_INLINE void load_digits(SmallSet *set, const GuessPool *pool, const LinearCost *cost,
                             FamilyFloors *floors, int digits)
{
    load_cost(set, cost, digits);
    for (int i = 0; i < set->candidates.count; i++) {
        load_code(set->candidates.codes[i], &set->codes[i], &set->rows[i], digits);
    }
    const int width = BLOCKS_AT_ONCE;
    const int blocks = pool_family_block_count(pool);
    int block = 0;
    for (; block + width <= blocks; block += width) {
        load_blocks(set, pool, block, width, cost, floors, digits);
    }
    for (; block < blocks; block++) {
        load_blocks(set, pool, block, 1, cost, floors, digits);
    }
}

AVX2 static void load(SmallSet *set, const GuessPool *pool, Candidates candidates,
                      const LinearCost *cost, FamilyFloors *floors)
{
    set->pool = pool;
    set->candidates = candidates;
    set->grouped = POOL_MAX_FAMILIES;
    WITH_DIGITS(pool->digits, load_digits, set, pool, cost, floors);
}

AVX2 static int take_lowest(FamilyFloors *floors)
{
    __m256i *vectors = (__m256i *)floors->of;
    const size_t blocks = (size_t)floors->count / BLOCK_LANES;
    __m256i least = bytes_of(-1);
    for (size_t i = 0; i < blocks; i++) {
        least = _mm256_min_epu16(least, _mm256_min_epu16(vectors[2 * i], vectors[2 * i + 1]));
    }
    const __m256i lowest = spread_lowest(least);
    size_t taken = 0;
    for (size_t i = 0; i < blocks; i++) {
        const __m256i low = _mm256_cmpeq_epi16(vectors[2 * i], lowest);
        const __m256i high = _mm256_cmpeq_epi16(vectors[2 * i + 1], lowest);
        const LaneSet lanes = lanes_of(low, high);
        vectors[2 * i] |= low;
        vectors[2 * i + 1] |= high;
        floors->taken[taken] = (FamilySet){(unsigned)i * BLOCK_LANES, lanes};
        taken += lanes != 0;
    }
    floors->taken_count = (int)taken;
    return _mm256_extract_epi16(lowest, 0);
}

/* Any guess of the family will do, since an answer says how many of its digits are lacking. */
AVX2 static void group_by_family(SmallSet *set, unsigned family)
{
    const GuessPool *pool = set->pool;
    uint8_t answers[SMALL_KERNEL_MAX_CANDIDATES + 1 + PARTITION_PADDING];
    partition_answers(set->candidates, pool->families[family].sorted, pool->digits, answers);
    for (int word = 0; word * MEMBER_BITS < set->candidates.count; word++) {
        const __m256i *vectors = (const __m256i *)&answers[(size_t)word * MEMBER_BITS];
        const int left = set->candidates.count - word * MEMBER_BITS;
        const __m256i low = _mm256_loadu_si256(vectors);
        const __m256i high = _mm256_loadu_si256(vectors + (left > BLOCK_LANES));
        uint64_t rest = ~UINT64_C(0) >> MAX(MEMBER_BITS - left, 0);
        for (int group = 0; group <= MIN(pool->digits, SMALL_KERNEL_MAX_GROUPS - 1); group++) {
            const __m256i end = bytes_of((group + 1) * ANSWER_STRIDE);
            const LaneSet first = (LaneSet)_mm256_movemask_epi8(_mm256_cmpgt_epi8(end, low));
            const uint64_t second = (LaneSet)_mm256_movemask_epi8(_mm256_cmpgt_epi8(end, high));
            set->members[group][word] = rest & (second << BLOCK_LANES | first);
            rest &= ~set->members[group][word];
        }
    }
    set->grouped = family;
}

/* Splits a group by bulls, and returns the end of its parts. The one with the most bulls is not
 * counted: it is what the others leave over. */
AVX2_INLINE __m256i *split_group(const SmallSet *set, const GuessBlock *block, int digits,
                                 int group, __m256i *parts)
{
    const int shared = digits - group;
    int size = 0;
    for (int word = 0; word * MEMBER_BITS < set->candidates.count; word++) {
        size += __builtin_popcountll(set->members[group][word]);
    }
    __m256i left = bytes_of(size);
    for (int first = 0; first < shared; first += PARTS_AT_ONCE) {
        __m256i counts[PARTS_AT_ONCE] = {0};
        for (int word = 0; word * MEMBER_BITS < set->candidates.count; word++) {
            const WideCode *codes = &set->codes[(size_t)word * MEMBER_BITS];
            for (uint64_t rest = set->members[group][word]; rest != 0; rest &= rest - 1) {
                const __m256i bulls = count_bulls(block, digits, &codes[__builtin_ctzll(rest)]);
#pragma GCC unroll 5
                for (int k = 0; k < PARTS_AT_ONCE; k++) {
                    counts[k] = count_equal(counts[k], bulls, bytes_of(first + k));
                }
            }
        }
#pragma GCC unroll 5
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

/* `winners` has a 1 for each guess that is a candidate. Returns those that may be played. */
AVX2_INLINE LaneSet note_winners(const SmallSet *set, const GuessBlock *block, __m256i winners,
                                 SmallScores *out)
{
    out->candidates = ~lanes_equal(winners, bytes_of(0));
    return set->candidates_only ? out->candidates & block->lanes : block->lanes;
}

/* The lanes that score `limit` or less. */
AVX2_INLINE LaneSet lanes_within(Scores16 scores, SplitScore limit)
{
    const __m256i most = _mm256_set1_epi16((short)MIN(limit, INT16_MAX));
    return ~lanes_of(_mm256_cmpgt_epi16(scores.low, most), _mm256_cmpgt_epi16(scores.high, most));
}

/* Sets the scores of the other lanes to the highest. */
AVX2_INLINE __m256i only_lanes(__m256i scores, LaneSet lanes)
{
    const __m256i bits = _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096,
                                           8192, 16384, INT16_MIN);
    return scores | _mm256_cmpeq_epi16(_mm256_set1_epi16((short)lanes) & bits, bytes_of(0));
}

/* Passes the lanes on. */
AVX2_INLINE LaneSet note_scores(Scores16 scores, LaneSet lanes, SmallScores *out)
{
    if (lanes != 0) {
        store_scores(out->of, scores);
        const __m256i low = only_lanes(scores.low, lanes);
        const __m256i high = only_lanes(scores.high, lanes >> WORD_LANES);
        const __m256i lowest = spread_lowest(_mm256_min_epu16(low, high));
        out->best = __builtin_ctz(
            lanes_of(_mm256_cmpeq_epi16(low, lowest), _mm256_cmpeq_epi16(high, lowest)));
    }
    return lanes;
}

AVX2_INLINE LaneSet count_digits(const SmallSet *set, const GuessBlock *block,
                                 const LinearCost *cost, SplitScore limit, SmallScores *out,
                                 int digits)
{
    __m256i parts[KERNEL_MAX_PARTS];
    __m256i *end = split_group(set, block, digits, 0, parts);
    const __m256i winners = *--end;
    const LaneSet lanes = note_winners(set, block, winners, out);
    if (lanes == 0) {
        return 0;
    }
    const int last = MIN(digits, SMALL_KERNEL_MAX_GROUPS - 1);
#pragma GCC unroll 6
    for (int group = 1; group <= last; group++) {
        end = split_group(set, block, digits, group, end);
    }
    Scores16 scores = score_misses(winners, cost);
    for (int i = 0; i < set->bend_count; i++) {
        const __m256i knot = bytes_of(cost->bends[i].knot);
        __m256i beyond = _mm256_setzero_si256();
#pragma GCC unroll 28
        for (const __m256i *part = parts; part < end; part++) {
            beyond = _mm256_add_epi8(beyond, _mm256_subs_epu8(*part, knot));
        }
        add_weighted(&scores, beyond, cost->bends[i].weight);
    }
    return note_scores(scores, lanes & lanes_within(scores, limit), out);
}

AVX2 static LaneSet filter(SmallSet *set, unsigned family, const GuessBlock *block,
                           const LinearCost *cost, SplitScore limit, SmallScores *scores)
{
    scores->doubtful = 0;
    if (set->grouped != family) {
        group_by_family(set, family);
    }
    return WITH_DIGITS(set->pool->digits, count_digits, set, block, cost, limit, scores);
}

/* With s digits shared and b bulls, an answer is bit s(s + 1)/2 + b of a set. By s, these rows give
 * each byte of that set for each b. */
#define BIT(s, b, byte) (uint8_t)(UINT64_C(1) << ((s) * ((s) + 1) / 2 + (b)) >> CHAR_BIT * (byte))
#define BYTE(s, k)                                                                                 \
    {                                                                                              \
        BIT(s, 0, k), BIT(s, 1, k), BIT(s, 2, k), BIT(s, 3, k), BIT(s, 4, k), BIT(s, 5, k),        \
            BIT(s, 6, k)                                                                           \
    }
#define BYTES(s)                                                                                   \
    {                                                                                              \
        BYTE(s, 0), BYTE(s, 1), BYTE(s, 2), BYTE(s, 3)                                             \
    }

static _Alignas(__m128i) const uint8_t answer_bits[SKETCH_MAX_DIGITS + 1][ANSWER_BYTES][16] = {
    BYTES(0), BYTES(1), BYTES(2), BYTES(3), BYTES(4), BYTES(5), BYTES(6),
};

AVX2_INLINE __m256i count_bits(__m256i bytes)
{
    const __m256i table = nibble_bit_counts();
    return _mm256_add_epi8(_mm256_shuffle_epi8(table, bytes & bytes_of(15)),
                           _mm256_shuffle_epi8(table, _mm256_srli_epi16(bytes, 4) & bytes_of(15)));
}

/* How many candidates give an answer that an earlier one gave, and which guesses win. */
typedef struct {
    __m256i confused;
    __m256i winners;
} Sketch;

AVX2_INLINE Sketch sketch_block(const SmallSet *set, unsigned family, const GuessBlock *block,
                                int digits)
{
    const int win = digits * (digits + 3) / 2;
    const uint8_t *shared = &set->shared[family];
    __m256i seen[ANSWER_BYTES] = {0};
    for (int i = 0; i < set->candidates.count; i++, shared += set->shared_stride) {
        const __m128i *bits = (const __m128i *)answer_bits[*shared];
        const __m256i bulls = count_bulls(block, digits, &set->codes[i]);
#pragma GCC unroll 4
        for (int k = 0; k <= win / CHAR_BIT; k++) {
            seen[k] |= _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bits[k]), bulls);
        }
    }
    Sketch found = {bytes_of(set->candidates.count),
                    _mm256_srli_epi16(seen[win / CHAR_BIT], win % CHAR_BIT) & bytes_of(1)};
#pragma GCC unroll 4
    for (int k = 0; k <= win / CHAR_BIT; k++) {
        found.confused = _mm256_sub_epi8(found.confused, count_bits(seen[k]));
    }
    return found;
}

/* The answers that occur give what the first bend costs. That is the whole score if no part can go
 * beyond the second, because the groups are small or because few candidates are confused. */
AVX2_INLINE LaneSet sketch_digits(SmallSet *set, unsigned family, const GuessBlock *block,
                                  const LinearCost *cost, SplitScore limit, SmallScores *out,
                                  int digits)
{
    const Sketch seen = sketch_block(set, family, block, MIN(digits, SKETCH_MAX_DIGITS));
    Scores16 scores = score_misses(seen.winners, cost);
    add_weighted(&scores, seen.confused, cost->bends[0].weight);
    const LaneSet lanes = note_winners(set, block, seen.winners, out) & lanes_within(scores, limit);
    const bool even = set->even_families[family / BLOCK_LANES] >> family % BLOCK_LANES & 1U;
    const __m256i few = _mm256_min_epu8(seen.confused, bytes_of(set->second_knot - 1));
    out->doubtful = even ? 0 : lanes & ~lanes_equal(few, seen.confused);
    return note_scores(scores, lanes, out);
}

AVX2 static LaneSet sketch(SmallSet *set, unsigned family, const GuessBlock *block,
                           const LinearCost *cost, SplitScore limit, SmallScores *scores)
{
    return set->shared_stride > 0 ? WITH_DIGITS(set->pool->digits, sketch_digits, set, family,
                                                block, cost, limit, scores)
                                  : filter(set, family, block, cost, limit, scores);
}

const SmallKernel kernel_small_avx2 = {load, take_lowest, filter, sketch};

#endif
