/* bulls/packed.h: a code in one machine word, for the solvers. bulls/rules.h is its plain twin.
 *
 * The digits take four bits each, from the top down, so packed codes sort as their text does. The
 * low ten bits hold the set of its digits. */
#pragma once

#include "bulls/rules.h"

typedef uint64_t PackedCode;

/* Bit d stands for the digit d. */
typedef unsigned DigitSet;

/* An answer as one small number. It is below ANSWER_LIMIT unless the guess repeats a digit. */
typedef int Answer;

enum {
    DIGIT_SET_LIMIT = 1 << BULLS_MAX_SYMBOLS,
    PACKED_DIGIT_BITS = 4,
    PACKED_DIGIT_MASK = 0xF,
    PACKED_TOP_SHIFT = 60,
    ANSWER_WIN = 0,
    ANSWER_STRIDE = BULLS_MAX_DIGITS + 1,
    ANSWER_LIMIT = 64,
};

#define PACKED_NIBBLE_ONES UINT64_C(0x1111111111111111)

PackedCode packed_from_code(const BullsCode *code);
BullsCode packed_to_code(PackedCode code, int digits);

/* A code is built from 0, one place at a time. */
static inline PackedCode packed_with_digit(PackedCode code, int place, int digit)
{
    return code | (uint64_t)digit << (PACKED_TOP_SHIFT - PACKED_DIGIT_BITS * place) | 1U << digit;
}

static inline int packed_digit(PackedCode code, int place)
{
    return (int)(code >> (PACKED_TOP_SHIFT - PACKED_DIGIT_BITS * place)) & PACKED_DIGIT_MASK;
}

static inline DigitSet packed_digit_set(PackedCode code)
{
    return (DigitSet)(code % DIGIT_SET_LIMIT);
}

/* How many nibbles are odd. Not every x86-64 can count bits, but every one multiplies fast. */
static inline int packed_odd_nibbles(uint64_t word)
{
    return (int)((word & PACKED_NIBBLE_ONES) * PACKED_NIBBLE_ONES >> PACKED_TOP_SHIFT);
}

static inline int digit_set_size(DigitSet set)
{
    /* Four copies, 15 bits apart, bring each bit to the bottom of one nibble. */
    const uint64_t four_copies = 0x200040008001;
    return packed_odd_nibbles(set * four_copies);
}

/* It counts the secret's digits that the guess lacks, and the places where the two differ. */
static inline Answer packed_answer(PackedCode secret, PackedCode guess)
{
    uint64_t difference = (secret ^ guess) >> (3 * PACKED_DIGIT_BITS);
    difference |= difference >> 2;
    difference |= difference >> 1;
    return digit_set_size(packed_digit_set(secret & ~guess)) * ANSWER_STRIDE +
           packed_odd_nibbles(difference);
}

/* The score must have no negative count, and at most `digits` bulls and cows together. */
Answer answer_from_score(BullsScore score, int digits);
BullsScore answer_to_score(Answer answer, int digits);
