/* bulls/split/avx2.h: what the code for AVX2 shares. Only functions that are marked with these
 * macros are compiled for AVX2, so the program runs on any CPU. */
#pragma once

#include "bulls/split/kernel.h"

#if defined(__x86_64__) || defined(__i386__)

#define AVX2 __attribute__((target("avx2")))

static inline bool cpu_has_avx2(void)
{
    return __builtin_cpu_supports("avx2");
}

#elif defined(__wasm_simd128__)

/* The page has a stand-in for <immintrin.h>. */
#define AVX2

static inline bool cpu_has_avx2(void)
{
    return true;
}

#endif

#ifdef AVX2

#include <immintrin.h>

#define AVX2_INLINE AVX2 ALWAYS_INLINE

AVX2_INLINE __m256i bytes_of(int value)
{
    return _mm256_set1_epi8((char)value);
}

AVX2_INLINE __m256i words_of(uint64_t value)
{
    return _mm256_set1_epi64x((long long)value);
}

AVX2_INLINE LaneSet lanes_equal(__m256i a, __m256i b)
{
    return (LaneSet)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}

/* A table for _mm256_shuffle_epi8. */
AVX2_INLINE __m256i nibble_bit_counts(void)
{
    return _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 0, 1, 1, 2, 1, 2, 2, 3,
                            1, 2, 2, 3, 2, 3, 3, 4);
}

enum { EIGHT_CODES = 8 };

/* Eight packed codes, or a mask for them. */
typedef struct {
    __m256i first;
    __m256i second;
} EightCodes;

AVX2_INLINE EightCodes lanes_below(int count)
{
    const __m256i limit = words_of((uint64_t)count);
    return (EightCodes){_mm256_cmpgt_epi64(limit, _mm256_setr_epi64x(0, 1, 2, 3)),
                        _mm256_cmpgt_epi64(limit, _mm256_setr_epi64x(4, 5, 6, 7))};
}

/* The other lanes are not read, and come out as 0. */
AVX2_INLINE EightCodes load_codes(const PackedCode *codes, EightCodes lanes)
{
    const long long *words = (const long long *)codes;
    return (EightCodes){_mm256_maskload_epi64(words, lanes.first),
                        _mm256_maskload_epi64(words + EIGHT_CODES / 2, lanes.second)};
}

/* A comparison gives -1 where it holds, so subtracting it counts. */
AVX2_INLINE __m256i count_equal(__m256i count, __m256i a, __m256i b)
{
    return _mm256_sub_epi8(count, _mm256_cmpeq_epi8(a, b));
}

/* The bulls of one candidate against each guess of a block. */
AVX2_INLINE __m256i count_bulls(const GuessBlock *block, int digits, const WideCode *code)
{
    const __m256i *guesses = (const __m256i *)block->digits;
    __m256i bulls = _mm256_setzero_si256();
    UNROLL(10)
    for (int place = 0; place < digits; place++) {
        bulls = count_equal(bulls, guesses[place], _mm256_set1_epi32((int)code->digits[place]));
    }
    return bulls;
}

/* The digits that one candidate shares with each family of a block. */
AVX2_INLINE __m256i count_shared(const FamilyBlock *block, int digits, const FamilyRows *rows)
{
    __m256i shared = _mm256_setzero_si256();
    UNROLL(10)
    for (int place = 0; place < digits; place++) {
        const uint8_t *row = (const uint8_t *)block + rows->offsets[place];
        shared = _mm256_add_epi8(shared, *(const __m256i *)row);
    }
    return shared;
}

#endif
