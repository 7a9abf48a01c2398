/* The half of the small kernel that looks at whole families, with one in each lane. */
#include "bulls/split/scores_avx2.h"

#ifdef AVX2

enum {
    NIBBLE_BATCH = 15, /* as many candidates as a nibble can count */
    GROUP_PAIRS = SMALL_KERNEL_MAX_GROUPS / 2,
    BLOCKS_AT_ONCE = 2,
    SKETCH_KNOTS = 4, /* a set that holds the second knot more often seldom gains by a sketch */
};

/* The floors of 32 families: each group is spread evenly over the answers that it can give. */
AVX2_INLINE Scores16 find_floors(const SmallSet *set, __m256i *sizes, const LinearCost *cost,
                                 int digits)
{
    const int last = MIN(digits, SMALL_KERNEL_MAX_GROUPS - 1);
    sizes[last] = bytes_of(set->candidates.count);
    UNROLL(7)
    for (int group = 0; group < last; group++) {
        sizes[last] = _mm256_sub_epi8(sizes[last], sizes[group]);
    }
    Scores16 scores = score_misses(sizes[0], cost);
    const __m256i no_candidate = _mm256_cmpeq_epi8(sizes[0], bytes_of(0));
    sizes[0] = _mm256_subs_epu8(sizes[0], bytes_of(1));
    for (int i = 0; i < set->bend_count; i++) {
        __m256i beyond = _mm256_setzero_si256();
        UNROLL(8)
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
    UNROLL(8)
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
        UNROLL(4)
        for (int k = 0; k < width; k++) {
            const __m256i shared = count_shared(&blocks[k], digits, &rows);
            ((__m256i *)kept)[k] = shared;
            UNROLL(4)
            for (int pair = 0; pair < pairs; pair++) {
                const __m256i one = _mm256_shuffle_epi8(pair_table(pair, digits), shared);
                counts[k][pair] = _mm256_add_epi8(counts[k][pair], one);
            }
        }
    }
    UNROLL(4)
    for (int k = 0; k < width; k++) {
        UNROLL(8)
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

/* Leaves out the bends that no part can get beyond, and decides whether to sketch. */
ALWAYS_INLINE void load_cost(SmallSet *set, const LinearCost *cost, int digits)
{
    int count = 0;
    for (; count < cost->bend_count && cost->bends[count].knot < set->candidates.count; count++) {
        UNROLL(8)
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
    UNROLL(7)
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
    const int blocks = pool_family_block_count(pool);
    int block = 0;
    for (; block + BLOCKS_AT_ONCE <= blocks; block += BLOCKS_AT_ONCE) {
        load_blocks(set, pool, block, BLOCKS_AT_ONCE, cost, floors, digits);
    }
    for (; block < blocks; block++) {
        load_blocks(set, pool, block, 1, cost, floors, digits);
    }
}

AVX2 void floors_avx2_load(SmallSet *set, const GuessPool *pool, Candidates candidates,
                           const LinearCost *cost, FamilyFloors *floors)
{
    set->pool = pool;
    set->candidates = candidates;
    set->grouped = POOL_MAX_FAMILIES;
    WITH_DIGITS(pool->digits, load_digits, set, pool, cost, floors);
}

AVX2 int floors_avx2_take_lowest(FamilyFloors *floors)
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

#endif
