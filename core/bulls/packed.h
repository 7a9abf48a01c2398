/* bulls/packed.h: a code in one machine word, for the solvers. bulls/rules.h is its plain twin.
 *
 * The digits take four bits each, from the top down, so packed codes sort as their text does. The
 * low 24 bits say how often they occur: ten have the set of its digits, ten the set of those that
 * occur twice or more, and four count all further occurrences. */
#pragma once

#include "bulls/rules.h"

typedef uint64_t PackedCode;

/* Bit d stands for the digit d. */
typedef unsigned DigitSet;

/* An answer as one small number, below ANSWER_LIMIT. */
typedef int Answer;

enum {
    DIGIT_SET_LIMIT = 1 << BULLS_MAX_SYMBOLS,
    PACKED_DIGIT_BITS = 4,
    PACKED_DIGIT_MASK = 0xF,
    PACKED_TOP_SHIFT = 60,
    PACKED_FURTHER_SHIFT = 2 * BULLS_MAX_SYMBOLS,
    PACKED_COUNT_BITS = PACKED_FURTHER_SHIFT + PACKED_DIGIT_BITS,
    ANSWER_WIN = 0,
    ANSWER_STRIDE = BULLS_MAX_DIGITS + 1,
    ANSWER_LIMIT = ANSWER_STRIDE * ANSWER_STRIDE,
};

#define PACKED_NIBBLE_ONES UINT64_C(0x1111111111111111)

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

/* Calls an inline function whose last argument is the digit count. Where that is a constant, the
 * loops over places unroll. */
#define WITH_DIGITS(digits, function, ...)                                                         \
    ((digits) == 4   ? function(__VA_ARGS__, 4)                                                    \
     : (digits) == 5 ? function(__VA_ARGS__, 5)                                                    \
     : (digits) == 6 ? function(__VA_ARGS__, 6)                                                    \
                     : function(__VA_ARGS__, digits))

/* Stands before a loop whose count becomes a constant, of at most `most`, once it is inlined. Given
 * a number, clang would unroll before it inlines, and leave a loop for the remainder. */
#define PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" /* The rarer lengths have no constant. */
#define UNROLL(most) PRAGMA(clang loop unroll(full))
#else
#define UNROLL(most) PRAGMA(GCC unroll most)
#endif

PackedCode packed_from_code(const BullsCode *code);
BullsCode packed_to_code(PackedCode code, int digits);

static inline int packed_digit(PackedCode code, int place)
{
    return (int)(code >> (PACKED_TOP_SHIFT - PACKED_DIGIT_BITS * place)) & PACKED_DIGIT_MASK;
}

static inline DigitSet packed_digit_set(PackedCode code)
{
    return (DigitSet)(code % DIGIT_SET_LIMIT);
}

static inline DigitSet packed_repeated_set(PackedCode code)
{
    return packed_digit_set(code >> BULLS_MAX_SYMBOLS);
}

/* Without the low bits. */
static inline uint64_t packed_digits_only(PackedCode code)
{
    return code >> PACKED_COUNT_BITS << PACKED_COUNT_BITS;
}

/* How many of its places hold a third or later occurrence of a digit. */
static inline int packed_further(PackedCode code)
{
    return (int)(code >> PACKED_FURTHER_SHIFT) & PACKED_DIGIT_MASK;
}

/* A code is built from 0, one place at a time, in any order. */
static inline PackedCode packed_with_digit(PackedCode code, int place, int digit)
{
    const uint64_t once = UINT64_C(1) << digit;
    const uint64_t further = (code >> (BULLS_MAX_SYMBOLS + digit) & 1U) << PACKED_FURTHER_SHIFT;
    return (code + further) | (code & once) << BULLS_MAX_SYMBOLS | once |
           (uint64_t)digit << (PACKED_TOP_SHIFT - PACKED_DIGIT_BITS * place);
}

/* Not every x86-64 can count bits. */
extern const uint8_t digit_set_sizes[DIGIT_SET_LIMIT];

static inline int digit_set_size(DigitSet set)
{
    return digit_set_sizes[set];
}

/* The digit that no code starts with, as a set that may be empty. */
static inline DigitSet packed_banned_first(BullsRules rules)
{
    const int banned = rules.no_leading_zero ? bulls_banned_first(rules) : BULLS_NO_DIGIT;
    return banned == BULLS_NO_DIGIT ? 0 : 1U << banned;
}

/* The same digits in increasing order. */
PackedCode packed_sorted(PackedCode code);

/* For packed_lacking: the third and later occurrences that two codes have in common. */
int packed_further_shared(PackedCode a, PackedCode b);

/* How many of the secret's digits are neither bulls nor cows. */
static inline int packed_lacking(PackedCode secret, PackedCode guess)
{
    const PackedCode unmatched = secret & ~guess;
    const bool both_go_further = packed_further(guess) > 0 && packed_further(secret) > 0;
    return digit_set_size(packed_digit_set(unmatched)) +
           digit_set_size(packed_repeated_set(unmatched)) + packed_further(secret) -
           (both_go_further ? packed_further_shared(secret, guess) : 0);
}

/* Fewer than 16 must be. */
static inline int packed_nonzero_nibbles(uint64_t word)
{
    word |= word >> 2;
    word |= word >> 1;
    return (int)((word & PACKED_NIBBLE_ONES) * PACKED_NIBBLE_ONES >> PACKED_TOP_SHIFT);
}

/* It counts the secret's digits that the guess lacks, and the places where the two differ. */
static inline Answer packed_answer(PackedCode secret, PackedCode guess)
{
    return packed_lacking(secret, guess) * ANSWER_STRIDE +
           packed_nonzero_nibbles((secret ^ guess) >> PACKED_COUNT_BITS);
}

/* The score must have no negative count, and at most `digits` bulls and cows together. */
Answer answer_from_score(BullsScore score, int digits);
BullsScore answer_to_score(Answer answer, int digits);
