/* apps/web/wasi/immintrin.h: the AVX2 intrinsics that the core uses, on the 16-byte vectors of
 * WebAssembly. The page thus searches with the same kernels as the terminal, and has none of its
 * own. An intrinsic that the core comes to use must be added here, or `make web` fails. */
#pragma once

#include <wasm_simd128.h>

#define INTRINSIC static inline __attribute__((always_inline))

typedef long long __m128i __attribute__((vector_size(16)));
typedef long long __m256i __attribute__((vector_size(32)));
typedef __m256i __m256;
typedef __m128i Unaligned128 __attribute__((aligned(1)));
typedef __m256i Unaligned256 __attribute__((aligned(1)));
typedef int8_t I8x16 __attribute__((vector_size(16)));
typedef int8_t I8x32 __attribute__((vector_size(32)));
typedef int16_t I16x8 __attribute__((vector_size(16)));
typedef int16_t I16x16 __attribute__((vector_size(32)));
typedef int32_t I32x8 __attribute__((vector_size(32)));
typedef uint32_t U32x8 __attribute__((vector_size(32)));

INTRINSIC v128_t low_half(__m256i a)
{
    return (v128_t)__builtin_shufflevector(a, a, 0, 1);
}

INTRINSIC v128_t high_half(__m256i a)
{
    return (v128_t)__builtin_shufflevector(a, a, 2, 3);
}

INTRINSIC __m256i join_halves(v128_t low, v128_t high)
{
    return __builtin_shufflevector((__m128i)low, (__m128i)high, 0, 1, 2, 3);
}

/* Most instructions of AVX2 do the same to each half. */
#define BY_HALVES(name, operation)                                                                 \
    INTRINSIC __m256i name(__m256i a, __m256i b)                                                   \
    {                                                                                              \
        return join_halves(operation(low_half(a), low_half(b)),                                    \
                           operation(high_half(a), high_half(b)));                                 \
    }
#define SHIFT(operation, a, bits)                                                                  \
    join_halves(operation(low_half(a), bits), operation(high_half(a), bits))
#define ON_HALF(operation, a, b) ((__m128i)operation((v128_t)(a), (v128_t)(b)))
#define TWICE(half) join_halves(half, half)

/* Constants, loads and stores. */
#define _mm_setzero_si128() ((__m128i){0})
#define _mm_set1_epi16(value) ((__m128i)wasm_i16x8_splat(value))
#define _mm_setr_epi8(...) ((__m128i)(I8x16){__VA_ARGS__})
#define _mm256_setzero_si256() ((__m256i){0})
#define _mm256_set1_epi8(value) TWICE(wasm_i8x16_splat(value))
#define _mm256_set1_epi16(value) TWICE(wasm_i16x8_splat(value))
#define _mm256_set1_epi32(value) TWICE(wasm_i32x4_splat(value))
#define _mm256_set1_epi64x(value) TWICE(wasm_i64x2_splat(value))
#define _mm256_setr_epi8(...) ((__m256i)(I8x32){__VA_ARGS__})
#define _mm256_setr_epi16(...) ((__m256i)(I16x16){__VA_ARGS__})
#define _mm256_setr_epi32(...) ((__m256i)(I32x8){__VA_ARGS__})
#define _mm256_setr_epi64x(...) ((__m256i){__VA_ARGS__})
#define _mm256_loadu_si256(from) (*(const Unaligned256 *)(from))
#define _mm256_storeu_si256(to, a) (*(Unaligned256 *)(to) = (a))
#define _mm_storeu_si128(to, a) (*(Unaligned128 *)(to) = (a))
#define _mm_storel_epi64(to, a) wasm_v128_store64_lane(to, (v128_t)(a), 0)

INTRINSIC __m256i _mm256_maskload_epi64(const long long *from, __m256i mask)
{
    return (__m256i){mask[0] < 0 ? from[0] : 0, mask[1] < 0 ? from[1] : 0,
                     mask[2] < 0 ? from[2] : 0, mask[3] < 0 ? from[3] : 0};
}

INTRINSIC void _mm256_maskstore_epi64(long long *to, __m256i mask, __m256i a)
{
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; lane++) {
        if (mask[lane] < 0) {
            to[lane] = a[lane];
        }
    }
}

INTRINSIC __m256i _mm256_i32gather_epi32(const int *table, __m256i indexes, int scale)
{
    const I32x8 at = (I32x8)indexes * (scale / (int)sizeof *table);
    return _mm256_setr_epi32(table[at[0]], table[at[1]], table[at[2]], table[at[3]], table[at[4]],
                             table[at[5]], table[at[6]], table[at[7]]);
}

/* Arithmetic and comparisons. */
INTRINSIC v128_t sum_differences(v128_t a, v128_t b)
{
    const v128_t bytes = wasm_u8x16_sub_sat(a, b) | wasm_u8x16_sub_sat(b, a);
    const v128_t sums = wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(bytes));
    return wasm_u64x2_shr(wasm_i32x4_add(sums, wasm_i64x2_shl(sums, 32)), 32);
}

INTRINSIC v128_t multiply_even(v128_t a, v128_t b)
{
    return wasm_u64x2_extmul_low_u32x4(wasm_i32x4_shuffle(a, a, 0, 2, 0, 2),
                                       wasm_i32x4_shuffle(b, b, 0, 2, 0, 2));
}

INTRINSIC v128_t multiply_high(v128_t a, v128_t b)
{
    return wasm_i16x8_shuffle(wasm_u32x4_extmul_low_u16x8(a, b), wasm_u32x4_extmul_high_u16x8(a, b),
                              1, 3, 5, 7, 9, 11, 13, 15);
}

INTRINSIC v128_t add_neighbours(v128_t a, v128_t b)
{
    return wasm_i32x4_add(wasm_i32x4_shuffle(a, b, 0, 2, 4, 6),
                          wasm_i32x4_shuffle(a, b, 1, 3, 5, 7));
}

BY_HALVES(_mm256_add_epi8, wasm_i8x16_add)
BY_HALVES(_mm256_add_epi16, wasm_i16x8_add)
BY_HALVES(_mm256_add_epi32, wasm_i32x4_add)
BY_HALVES(_mm256_add_epi64, wasm_i64x2_add)
BY_HALVES(_mm256_hadd_epi32, add_neighbours)
BY_HALVES(_mm256_sub_epi8, wasm_i8x16_sub)
BY_HALVES(_mm256_sub_epi16, wasm_i16x8_sub)
BY_HALVES(_mm256_sub_epi64, wasm_i64x2_sub)
BY_HALVES(_mm256_subs_epu8, wasm_u8x16_sub_sat)
BY_HALVES(_mm256_sad_epu8, sum_differences)
BY_HALVES(_mm256_mullo_epi16, wasm_i16x8_mul)
BY_HALVES(_mm256_mullo_epi32, wasm_i32x4_mul)
BY_HALVES(_mm256_mulhi_epu16, multiply_high)
BY_HALVES(_mm256_mul_epu32, multiply_even)
BY_HALVES(_mm256_madd_epi16, wasm_i32x4_dot_i16x8)
BY_HALVES(_mm256_min_epu8, wasm_u8x16_min)
BY_HALVES(_mm256_min_epu16, wasm_u16x8_min)
BY_HALVES(_mm256_min_epu32, wasm_u32x4_min)
BY_HALVES(_mm256_max_epu8, wasm_u8x16_max)
BY_HALVES(_mm256_max_epu32, wasm_u32x4_max)
BY_HALVES(_mm256_cmpeq_epi8, wasm_i8x16_eq)
BY_HALVES(_mm256_cmpeq_epi16, wasm_i16x8_eq)
BY_HALVES(_mm256_cmpeq_epi32, wasm_i32x4_eq)
BY_HALVES(_mm256_cmpgt_epi8, wasm_i8x16_gt)
BY_HALVES(_mm256_cmpgt_epi16, wasm_i16x8_gt)
BY_HALVES(_mm256_cmpgt_epi32, wasm_i32x4_gt)
BY_HALVES(_mm256_cmpgt_epi64, wasm_i64x2_gt)
#define _mm_add_epi16(a, b) ON_HALF(wasm_i16x8_add, a, b)
#define _mm_add_epi32(a, b) ON_HALF(wasm_i32x4_add, a, b)
#define _mm_mullo_epi16(a, b) ON_HALF(wasm_i16x8_mul, a, b)
#define _mm_min_epu16(a, b) ON_HALF(wasm_u16x8_min, a, b)
#define _mm_cmpeq_epi16(a, b) ON_HALF(wasm_i16x8_eq, a, b)

/* The lowest lane comes out in every lane, and its position is left out. */
INTRINSIC __m128i _mm_minpos_epu16(__m128i lanes)
{
    v128_t a = (v128_t)lanes;
    a = wasm_u16x8_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    a = wasm_u16x8_min(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2));
    return (__m128i)wasm_u16x8_min(a, wasm_i16x8_shuffle(a, a, 1, 0, 3, 2, 5, 4, 7, 6));
}

/* Shifts, by fewer bits than a lane has. */
#define _mm_slli_epi64(a, bits) ((__m128i)wasm_i64x2_shl((v128_t)(a), bits))
#define _mm256_slli_epi32(a, bits) SHIFT(wasm_i32x4_shl, a, (uint32_t)(bits))
#define _mm256_slli_epi64(a, bits) SHIFT(wasm_i64x2_shl, a, bits)
#define _mm256_srli_epi16(a, bits) SHIFT(wasm_u16x8_shr, a, (uint32_t)(bits))
#define _mm256_srli_epi64(a, bits) SHIFT(wasm_u64x2_shr, a, bits)
#define _mm256_sllv_epi32(a, bits) ((__m256i)((U32x8)(a) << (U32x8)(bits)))
#define _mm256_srlv_epi32(a, bits) ((__m256i)((U32x8)(a) >> (U32x8)(bits)))

/* Moves between lanes. The indexes of a shuffle of bytes must be below 16. */
#define UNPACK_LOW_8(a, b)                                                                         \
    wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define UNPACK_LOW_32(a, b) wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)
#define UNPACK_HIGH_32(a, b) wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)
#define PICK(order, lane) ((order) >> 2 * (lane)&3)

BY_HALVES(_mm256_shuffle_epi8, wasm_i8x16_swizzle)
BY_HALVES(_mm256_packs_epi16, wasm_i8x16_narrow_i16x8)
BY_HALVES(_mm256_unpacklo_epi8, UNPACK_LOW_8)
BY_HALVES(_mm256_unpacklo_epi32, UNPACK_LOW_32)
BY_HALVES(_mm256_unpackhi_epi32, UNPACK_HIGH_32)
#define _mm_shuffle_epi8(a, b) ON_HALF(wasm_i8x16_swizzle, a, b)
#define _mm_packus_epi32(a, b) ON_HALF(wasm_u16x8_narrow_i32x4, a, b)
#define _mm_unpackhi_epi64(a, b) __builtin_shufflevector(a, b, 1, 3)
#define _mm_alignr_epi8(a, b, bytes) /* for an even count */                                       \
    ((__m128i)__builtin_shufflevector((I16x8)(b), (I16x8)(a), (bytes) / 2, (bytes) / 2 + 1,        \
                                      (bytes) / 2 + 2, (bytes) / 2 + 3, (bytes) / 2 + 4,           \
                                      (bytes) / 2 + 5, (bytes) / 2 + 6, (bytes) / 2 + 7))
#define _mm256_permute4x64_epi64(a, order)                                                         \
    __builtin_shufflevector(a, a, PICK(order, 0), PICK(order, 1), PICK(order, 2), PICK(order, 3))
#define _mm256_shuffle_ps(a, b, order)                                                             \
    ((__m256)__builtin_shufflevector((I32x8)(a), (I32x8)(b), PICK(order, 0), PICK(order, 1),       \
                                     8 + PICK(order, 2), 8 + PICK(order, 3), 4 + PICK(order, 0),   \
                                     4 + PICK(order, 1), 12 + PICK(order, 2),                      \
                                     12 + PICK(order, 3)))
#define _mm256_castsi256_ps(a) (a)
#define _mm256_castps_si256(a) (a)
#define _mm256_castsi256_si128(a) ((__m128i)low_half(a))
#define _mm256_extracti128_si256(a, half) ((__m128i)((half) ? high_half(a) : low_half(a)))
#define _mm256_extract_epi16(a, lane) ((uint16_t)((I16x16)(a))[lane])
#define _mm256_setr_m128i(low, high) join_halves((v128_t)(low), (v128_t)(high))
#define _mm256_broadcastsi128_si256(a) TWICE((v128_t)(a))
#define _mm256_broadcastw_epi16(a) _mm256_set1_epi16(((I16x8)(a))[0])

INTRINSIC __m256i _mm256_permutevar8x32_epi32(__m256i lanes, __m256i indexes)
{
    const I32x8 a = (I32x8)lanes;
    const I32x8 at = (I32x8)indexes & 7;
    return _mm256_setr_epi32(a[at[0]], a[at[1]], a[at[2]], a[at[3]], a[at[4]], a[at[5]], a[at[6]],
                             a[at[7]]);
}

/* Widening, and the signs of the lanes as bits. */
#define _mm256_cvtepi8_epi16(a)                                                                    \
    join_halves(wasm_i16x8_extend_low_i8x16((v128_t)(a)), wasm_i16x8_extend_high_i8x16((v128_t)(a)))
#define _mm256_cvtepu8_epi16(a)                                                                    \
    join_halves(wasm_u16x8_extend_low_u8x16((v128_t)(a)), wasm_u16x8_extend_high_u8x16((v128_t)(a)))

INTRINSIC __m256i _mm256_cvtepu8_epi32(__m128i a)
{
    const v128_t wide = wasm_u16x8_extend_low_u8x16((v128_t)a);
    return join_halves(wasm_u32x4_extend_low_u16x8(wide), wasm_u32x4_extend_high_u16x8(wide));
}

INTRINSIC int _mm256_movemask_epi8(__m256i a)
{
    return (int)((uint32_t)wasm_i8x16_bitmask(low_half(a)) |
                 (uint32_t)wasm_i8x16_bitmask(high_half(a)) << 16);
}

INTRINSIC int _mm256_movemask_ps(__m256 a)
{
    return (int)(wasm_i32x4_bitmask(low_half(a)) | wasm_i32x4_bitmask(high_half(a)) << 4);
}
