/* bulls/candidates.h: lists of secrets, and how answers narrow them. Every function keeps the order
 * of a list, so candidates stay in increasing order. */
#pragma once

#include "bulls/packed.h"

/* A run of codes that someone else owns. */
typedef struct {
    PackedCode *codes;
    int count;
} Candidates;

/* The part that gives answer a runs from starts[a] up to starts[a + 1]. */
typedef struct {
    PackedCode *codes;
    int starts[ANSWER_LIMIT + 1];
} Parts;

/* Writes every secret into `room`, which holds bulls_secret_count(size) codes. */
Candidates candidates_all(BullsSize size, PackedCode *room);

/* Drops those that would not give `answer`. The guess may repeat digits. */
void candidates_keep(Candidates *candidates, PackedCode guess, Answer answer);

/* Copies them into `room`, sorted by their answer to a guess of different digits. */
void candidates_split(Candidates candidates, PackedCode guess, PackedCode *room, Parts *parts);

/* Whether no two of them give the same answer to a guess of different digits. */
bool candidates_told_apart(Candidates candidates, PackedCode guess);

/* The digits that are in at least one of them. */
DigitSet candidates_digits(Candidates candidates);

static inline Candidates parts_at(const Parts *parts, Answer answer)
{
    const int start = parts->starts[answer];
    return (Candidates){parts->codes + start, parts->starts[answer + 1] - start};
}
