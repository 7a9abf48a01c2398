/* bulls/optimal/canonical_avx2.h: the two halves of canonical_relabel for AVX2, and the constants
 * that they share with their plain twins in canonical.c, which says what they mean. */
#pragma once

#include "bulls/optimal/canonical.h"
#include "bulls/split/avx2.h"

#define KEY_ODD_A UINT64_C(0x9E3779B97F4A7C15)
#define KEY_ODD_B UINT64_C(0xD6E8FEB86659FD93)
#define KEY_ODD_C UINT64_C(0xC2B2AE3D27D4EB4F)

enum {
    COLOUR_ODD_A = 0x9E37,
    COLOUR_ODD_B = 0xD6E9,
    COLOUR_ODD_C = 0xC2B3,
    COLOUR_FIRST = 1 << 24, /* above that of any place */
};

/* What a digit's count at the place with this rank adds to its colour. */
static inline unsigned colour_weight(int rank)
{
    static const uint16_t weights[BULLS_MAX_DIGITS] = {0x6A09, 0xBB67, 0x3C6F, 0xA54F, 0x510F,
                                                       0x9B05, 0x1F83, 0x5BE1, 0xCBBB, 0x629B};
    return weights[rank];
}

#ifdef AVX2

/* The digits of a code must fit in 32 bits. */
enum { CANONICAL_AVX2_MAX_DIGITS = 8 };

static inline bool canonical_avx2_takes(int digits)
{
    return digits <= CANONICAL_AVX2_MAX_DIGITS && cpu_has_avx2();
}

/* Orders the places and the digits by colour. */
void canonical_avx2_order(Candidates set, bool keep_first_place, Labels *labels, int digits);

/* The key of the relabelled set. Its codes go into `out`, unless that is NULL. */
CanonicalKey canonical_avx2_image(const Labels *labels, Candidates set, PackedCode *out,
                                  int digits);

#endif
