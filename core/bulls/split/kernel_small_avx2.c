/* The half of the small kernel that scores the guesses of a block, with one in each lane. */
#include "bulls/split/kernel_small_avx2.h"

#include "bulls/split/partition.h"
#include "bulls/split/scores_avx2.h"

#ifdef AVX2

#include <limits.h>

enum {
    PARTS_AT_ONCE = 5,
    ANSWER_BYTES = 4, /* a bit for each answer of SKETCH_MAX_DIGITS digits */
};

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
                UNROLL(5)
                for (int k = 0; k < PARTS_AT_ONCE; k++) {
                    counts[k] = count_equal(counts[k], bulls, bytes_of(first + k));
                }
            }
        }
        UNROLL(5)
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

/* Stores the scores, and finds the best of these lanes. It returns them as they are. */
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
    UNROLL(6)
    for (int group = 1; group <= last; group++) {
        end = split_group(set, block, digits, group, end);
    }
    Scores16 scores = score_misses(winners, cost);
    for (int i = 0; i < set->bend_count; i++) {
        const __m256i knot = bytes_of(cost->bends[i].knot);
        __m256i beyond = _mm256_setzero_si256();
        UNROLL(28)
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
/* clang-format off */
#define BYTE(s, k) \
    {BIT(s, 0, k), BIT(s, 1, k), BIT(s, 2, k), BIT(s, 3, k), BIT(s, 4, k), BIT(s, 5, k), \
     BIT(s, 6, k)}
#define BYTES(s) {BYTE(s, 0), BYTE(s, 1), BYTE(s, 2), BYTE(s, 3)}
/* clang-format on */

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
        UNROLL(4)
        for (int k = 0; k <= win / CHAR_BIT; k++) {
            seen[k] |= _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bits[k]), bulls);
        }
    }
    Sketch found = {bytes_of(set->candidates.count),
                    _mm256_srli_epi16(seen[win / CHAR_BIT], win % CHAR_BIT) & bytes_of(1)};
    UNROLL(4)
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

const SmallKernel kernel_small_avx2 = {floors_avx2_load, floors_avx2_take_lowest, filter, sketch};

#endif
