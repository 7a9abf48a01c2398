/* bulls/split/symmetry.h: which guesses are alike, so that only one of them needs to be tried.
 *
 * Reordering the places and renaming the digits changes no answer. If such a relabelling also maps
 * each guess so far to itself, it maps the candidates to themselves, and a guess and its image
 * split them alike. Digits that have not been guessed may be renamed freely among themselves, and
 * so may the `absent` digits, which are in no candidate. Where guesses may repeat digits, one
 * absent digit can even stand for them all. Without a leading zero, the first place and the 0 stay
 * put. */
#pragma once

#include "bulls/candidates.h"

/* With more digits than this there are too many orders to list them all. */
enum { SYMMETRY_MAX_DIGITS = 6, SYMMETRY_MAX_RELABELLINGS = 720 };

enum { SYMMETRY_MAX_OPENINGS = 284 }; /* ten digits with repeats and no leading zero */

/* The image of a code has at place p the digit digits[code[places[p]]]. */
typedef struct {
    uint8_t places[BULLS_MAX_DIGITS];
    uint8_t digits[BULLS_MAX_SYMBOLS];
} Relabelling;

typedef struct {
    BullsRules rules;
    DigitSet unguessed;
    int count; /* of relabellings; the one that moves no place is not listed */
    Relabelling relabellings[SYMMETRY_MAX_RELABELLINGS];
} Symmetry;

/* The smallest of each kind among the secrets of these rules, in no order. Pass bulls_guess_rules
 * to get every kind of first guess. */
Candidates symmetry_openings(BullsRules rules, PackedCode room[SYMMETRY_MAX_OPENINGS]);

/* The digits that are in no candidate and may be renamed. */
DigitSet symmetry_absent(BullsRules rules, Candidates candidates);

/* Before the first guess. */
void symmetry_start(Symmetry *symmetry, BullsRules rules);

/* What is left of `before` after one more guess, which may repeat digits. The two may be one. */
void symmetry_narrow(Symmetry *after, const Symmetry *before, PackedCode guess);

/* The smallest guess that is like this one. Trying those that are their own smallest is enough. */
PackedCode symmetry_smallest(const Symmetry *symmetry, DigitSet absent, PackedCode guess);
bool symmetry_is_smallest(const Symmetry *symmetry, DigitSet absent, PackedCode guess);

/* Whether a family comes first among those like it, by its digits in increasing order. Every guess
 * is like one whose family does, though that need not be the smallest such guess. */
bool symmetry_family_is_first(const Symmetry *symmetry, DigitSet absent, PackedCode sorted);

/* Whether, of some digits that may be renamed freely, a set uses only the lowest. */
static inline bool symmetry_uses_lowest(DigitSet set, DigitSet alike)
{
    const DigitSet unused = alike & ~set;
    return unused == 0 || (set & alike) < (unused & (0U - unused));
}

/* Whether a set has no more absent digits than it needs, and only the lowest. */
static inline bool symmetry_spares_absent(Repeats repeats, DigitSet set, DigitSet absent)
{
    return repeats == REPEATS_NONE ? symmetry_uses_lowest(set, absent)
                                   : (set & absent & (absent - 1)) == 0;
}
