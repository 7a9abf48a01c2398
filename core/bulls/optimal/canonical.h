/* bulls/optimal/canonical.h: the canonical form of a set of candidates: what it is, apart from the
 * order of places and the names of digits.
 *
 * Such a relabelling changes no answer, so it changes no total. Sets that are reached by quite
 * different guesses often have the same form, and are then solved once. Without a leading zero
 * the first place and the 0 keep their names, so that the same guesses stay allowed. */
#pragma once

#include "bulls/candidates.h"
#include "bulls/split/symmetry.h"

/* A 128-bit hash of a set, whatever the order of its list. */
typedef struct {
    uint64_t words[2];
} CanonicalKey;

/* For each place and digit of the new labelling, the one that it was. */
typedef struct {
    uint8_t places[BULLS_MAX_DIGITS];
    uint8_t digits[BULLS_MAX_SYMBOLS];
} Labels;

Labels labels_unchanged(void);

/* One relabelling and then another. */
Labels labels_chain(const Labels *first, const Labels *second);

/* A code in the labelling from before. */
PackedCode labels_restore(const Labels *labels, int digits, PackedCode code);

/* The key of a set as it is labelled. */
CanonicalKey canonical_key(Candidates set);

/* Relabels the set in place, so that sets of one form nearly always come out equal, and returns
 * the key of the result. The list is no longer in increasing order. */
CanonicalKey canonical_relabel(BullsRules rules, Candidates set, Labels *labels);

/* The plain twin of that, for any processor. Keys travel between machines, so the two agree. */
CanonicalKey canonical_relabel_plainly(BullsRules rules, Candidates set, Labels *labels);

/* Finds relabellings that map the set to itself, from nothing but the set and its key. Digits that
 * may be renamed freely become `unguessed`. It may miss some, which only costs time. */
void canonical_symmetry(BullsRules rules, Candidates set, CanonicalKey key, Symmetry *symmetry);
