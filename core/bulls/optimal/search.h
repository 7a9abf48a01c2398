/* bulls/optimal/search.h: branch and bound for the least total of a set, as goal.h counts it.
 *
 * With a width, at most that many of the most promising guesses are tried on each set that is not
 * small. The total is then the least among those strategies, and still depends on nothing but the
 * set and the width. One Searcher for each thread. docs/methods.md says why each bound is sound. */
#pragma once

#include "bulls/optimal/goal.h"
#include "bulls/optimal/transposition_table.h"
#include "bulls/split/scan.h"

enum { SEARCH_EVERY_GUESS = 0 }; /* as a width */

typedef struct {
    PackedCode guess;
    int score;
} RankedGuess;

typedef ARRAY(RankedGuess) GuessRanking;

/* A set, and what is known about it so far. */
typedef struct {
    Candidates set;
    Goal goal;
    CanonicalKey key; /* once the set is canonical */
    KnownTotal known;
} SearchNode;

/* The parts that a guess leaves, largest first, without those that counting alone solves. Once the
 * total has reached the ceiling, the rest are left out. */
typedef struct {
    SearchNode parts[KERNEL_MAX_PARTS];
    int count;
    int64_t total;    /* a lower bound, which is exact once every part is */
    int step;         /* of search_next_part */
    PackedCode *room; /* owned; has the sets of the parts */
} GuessSplit;

/* It is aligned so that the counters of two threads never share a cache line. */
typedef struct {
    _Alignas(CACHE_LINE) BullsRules rules;
    const GuessPool *pool;     /* borrowed; has every guess */
    GoalBounds bounds;         /* owned */
    Scanner *scanner;          /* owned */
    TranspositionTable *table; /* borrowed */
    GuessRanking best;         /* owned; room for a list that is read at once */
    Budget budget;             /* the caller fills it in */
    int width;                 /* the caller may change it between calls */
    bool candidates_only;      /* the caller may set it before the table is used */
    int smallest_news;         /* 0, or the size from which what it learns of a set is news */
    TranspositionEntries news; /* owned; for other machines, and the caller empties it */
} Searcher;

/* False if memory ran out. Either way search_close must follow. */
bool search_open(Searcher *search, BullsRules rules, const GuessPool *pool, Simd simd,
                 TranspositionTable *table);
void search_close(Searcher *search);

/* The memory that one takes before it starts. */
size_t search_bytes(BullsRules rules);

/* Lists the guesses that the width allows on a canonical set, if they might give a total below
 * `ceiling`: one of each kind, the most promising first. Each score is a lower bound on its total.
 * The node's goal may learn how many answers a guess can get. */
void search_list(Searcher *search, SearchNode *node, int ceiling, GuessRanking *ranking);

/* The least total of the set when it starts with `guess`, if that is below `ceiling`. Otherwise a
 * lower bound on it that is at least `ceiling`. */
int search_try(Searcher *search, Candidates set, Goal goal, PackedCode guess, int ceiling);

/* The steps of search_try, for a caller that may break off between them, or have a part solved
 * elsewhere. The first splits the set, and bounds the parts. The caller frees the split's room. */
void search_split(Searcher *search, Candidates set, Goal goal, PackedCode guess, int ceiling,
                  GuessSplit *split);

/* The part to work on next and its own ceiling, or NULL once the split's total is the result. */
SearchNode *search_next_part(GuessSplit *split, int ceiling, int *part_ceiling);

/* Makes the part exact if its total is below the ceiling, and otherwise raises its bound to that.
 */
void search_raise(Searcher *search, GuessSplit *split, SearchNode *part, int part_ceiling);

/* Takes in what was found out about a part elsewhere, unless more is known. */
void search_learn(Searcher *search, GuessSplit *split, SearchNode *part, KnownTotal known);

/* The best guess for a set that can be solved within the allowance. The set is relabelled as
 * `labels` says, and the guess is in the new labelling. */
PackedCode search_choose(Searcher *search, Candidates set, Goal goal, Labels *labels);
