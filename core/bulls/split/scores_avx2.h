/* bulls/split/scores_avx2.h: what the two halves of the small kernel share: the scores of 32
 * guesses, or the floors of 32 families, in 16 bits each. */
#pragma once

#include "bulls/split/avx2.h"
#include "bulls/split/kernel_small_avx2.h"

#ifdef AVX2

enum { WORD_LANES = BLOCK_LANES / 2, QUARTERS_IN_ORDER = 0xD8 };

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

/* These are `load` and `take_lowest` of kernel_small_avx2. */
void floors_avx2_load(SmallSet *set, const GuessPool *pool, Candidates candidates,
                      const LinearCost *cost, FamilyFloors *floors);
int floors_avx2_take_lowest(FamilyFloors *floors);

#endif
