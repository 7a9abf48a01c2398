/* bulls/split/scan.h: the one walk over the guesses, for the solvers and for exact search.
 *
 * It visits the families of a pool from the lowest floor up, and those with equal floors in the
 * pool's order. It hands over each guess that scores within a limit, and stops at the first family
 * whose floor is beyond it. Guesses with equal scores come in the same order on every kernel. */
#pragma once

#include "bulls/split/budget.h"
#include "bulls/split/kernel.h"

typedef struct {
    PackedCode guess;
    SplitScore score;
    bool is_candidate;
} ScoredGuess;

/* One scan. Everything is borrowed. */
typedef struct Scan {
    const GuessPool *pool;
    const PartCost *cost;
    /* All different. Of more than the scanner's capacity an even sample is scored, which can only
     * score lower. */
    Candidates candidates;
    bool candidates_only; /* it hands over no guess but the candidates that it scores */
    SplitScore limit;     /* the highest score that is wanted; `take` may lower it */
    Budget *budget;       /* or NULL */

    /* False skips a family, such as one that symmetry makes like another. */
    bool (*wants_family)(const struct Scan *scan, const GuessFamily *family);
    /* False skips the guesses that score just `limit`, in a block or, for NULL, in all the family.
     * It only saves time, and may be NULL. */
    bool (*wants_ties)(const struct Scan *scan, const GuessFamily *family, const GuessBlock *block,
                       bool family_has_candidate);
    void (*take)(struct Scan *scan, ScoredGuess scored);
    void *context;
} Scan;

/* The working memory of scans. One for each thread. */
typedef struct Scanner Scanner;

/* The CPU must have `simd`. NULL if memory ran out. */
Scanner *scan_open(int capacity, Simd simd);
void scan_close(Scanner *scanner);

/* The memory that one takes. */
size_t scan_bytes(int capacity);

void scan_run(Scanner *scanner, Scan *scan);
