#include "bulls/advice/chance.h"

#include "bulls/bound.h"

#include <assert.h>
#include <stdlib.h>

enum {
    WORK = 200000000, /* in answers worked out */
    WORK_FOR_A_GUESS = 16,
    WORK_TO_SORT_A_GUESS = 64,
    WIDTH_GROWTH = 4,
    MAX_GUESSES = 1000000,
    MAX_CANDIDATES = 50000,
    SCAN_FOR_A_WIDTH = 20000, /* the work that a position may spend on rating guesses */
};

typedef struct {
    Candidates guesses; /* every one that the rules allow, or none if they are too many */
    int branches;
    int width;      /* the most guesses to try at one position */
    bool truncated; /* a guess was left out that might have been better */
    bool narrow;    /* the width was a reason for that */
    int64_t work;   /* that is left; once it is negative, no result means anything */
    bool out_of_memory;
} ChanceSearch;

/* A guess, and how many secrets are found in time when play starts with it. */
typedef struct {
    PackedCode guess;
    int found;
} Finds;

typedef struct {
    Finds at_most;
    int64_t squares;    /* of the sizes of its parts */
    uint64_t partition; /* a hash, which is the same for guesses that get the same answers */
} Prospect;

static void *allocate(ChanceSearch *search, int count, size_t size)
{
    void *room = malloc((size_t)count * size);
    if (!room) {
        search->out_of_memory = true;
        search->work = -1;
    }
    return room;
}

/* No strategy finds more of the set with that many attempts. */
static int most_found(const ChanceSearch *search, Candidates set, int attempts)
{
    int64_t most = 0;
    for (int i = 0; i < attempts && most < set.count; i++) {
        most = 1 + most * search->branches;
    }
    return (int)MIN(most, set.count);
}

/* `most_in_a_part` is what the attempts after this guess can find. */
static Prospect prospect_of(Candidates set, PackedCode guess, int most_in_a_part)
{
    static const uint64_t multiplier = 0x9E3779B97F4A7C15;
    int sizes[ANSWER_LIMIT] = {0};
    Prospect prospect = {.at_most.guess = guess};
    for (int i = 0; i < set.count; i++) {
        const Answer answer = packed_answer(set.codes[i], guess);
        const int size = ++sizes[answer];
        prospect.at_most.found += size <= most_in_a_part;
        prospect.squares += answer == ANSWER_WIN ? 0 : 2 * size - 1;
        prospect.partition = (prospect.partition + (uint64_t)answer) * multiplier;
    }
    return prospect;
}

/* The most promising come first, and those with the same answers stand together. */
static int compare_prospects(const void *left, const void *right)
{
    const Prospect *a = left;
    const Prospect *b = right;
    if (a->at_most.found != b->at_most.found) {
        return b->at_most.found - a->at_most.found;
    }
    if (a->squares != b->squares) {
        return a->squares < b->squares ? -1 : 1;
    }
    if (a->partition != b->partition) {
        return a->partition < b->partition ? -1 : 1;
    }
    return (a->at_most.guess > b->at_most.guess) - (a->at_most.guess < b->at_most.guess);
}

static Finds best_finds(ChanceSearch *search, Candidates set, int attempts, Finds best);

/* A part is first played by its first candidate, which needs no look at other guesses and is
 * enough wherever attempts are plenty. */
static Finds finds_of(ChanceSearch *search, Candidates set, int attempts, PackedCode guess)
{
    Finds finds = {guess, 0};
    PackedCode *room = allocate(search, set.count, sizeof *room);
    search->work -= set.count + ANSWER_LIMIT;
    if (search->work >= 0) {
        Parts parts;
        candidates_split(set, guess, room, &parts);
        finds.found = parts.sizes[ANSWER_WIN];
        for (int i = 0; i < parts.count && attempts > 1; i++) {
            const Candidates part = parts_at(&parts, parts.answers[i]);
            const int left = attempts - 1;
            finds.found +=
                part.count <= left || left == 1
                    ? MIN(part.count, left)
                    : best_finds(search, part, left, finds_of(search, part, left, part.codes[0]))
                          .found;
        }
    }
    free(room);
    return finds;
}

static Finds try_prospects(ChanceSearch *search, Candidates set, int attempts, Finds best,
                           Prospect *prospects, size_t count)
{
    search->work -= (int64_t)count * WORK_TO_SORT_A_GUESS;
    qsort(prospects, count, sizeof *prospects, compare_prospects);
    int tried = 0;
    for (size_t i = 0; i < count && prospects[i].at_most.found > best.found; i++) {
        if (i > 0 && prospects[i].partition == prospects[i - 1].partition) {
            continue;
        }
        if (tried++ == search->width || search->work < 0) {
            search->truncated = search->narrow = true;
            break;
        }
        const Finds finds = finds_of(search, set, attempts, prospects[i].at_most.guess);
        best = finds.found > best.found ? finds : best;
    }
    return best;
}

/* The guesses that the width affords on a set: every one, or the candidates, or none. */
static Candidates guesses_for(ChanceSearch *search, Candidates set)
{
    const int64_t each = set.count + WORK_FOR_A_GUESS;
    const int64_t affordable = (int64_t)search->width * SCAN_FOR_A_WIDTH / each;
    Candidates guesses = search->guesses;
    if (guesses.count == 0 || guesses.count > affordable) {
        search->truncated = true;
        search->narrow |= MAX(guesses.count, set.count) > affordable;
        guesses = set.count <= affordable ? set : (Candidates){0};
    }
    search->work -= guesses.count * each;
    return guesses;
}

/* Returns `best` unless another guess finds more. */
static Finds best_finds(ChanceSearch *search, Candidates set, int attempts, Finds best)
{
    const int most = most_found(search, set, attempts);
    if (best.found == most) {
        return best;
    }
    const Candidates guesses = guesses_for(search, set);
    if (guesses.count == 0) {
        return best;
    }
    Prospect *prospects = allocate(search, guesses.count, sizeof *prospects);
    const int most_in_a_part = most_found(search, set, attempts - 1);
    size_t count = 0;
    for (int i = 0; i < guesses.count && search->work >= 0 && best.found < most; i++) {
        const Prospect prospect = prospect_of(set, guesses.codes[i], most_in_a_part);
        /* With one attempt after this, each part gives one secret, so the bound is met. */
        if (prospect.at_most.found > best.found && attempts == 2) {
            best = prospect.at_most;
        } else if (prospect.at_most.found > best.found) {
            prospects[count++] = prospect;
        }
    }
    if (count > 0) {
        best = try_prospects(search, set, attempts, best, prospects, count);
    }
    free(prospects);
    return best;
}

static Chance chance_of(const Clues *clues, Finds best, Finds played, bool exact)
{
    const double count = clues->candidates.count;
    return (Chance){true, exact, packed_to_code(best.guess, clues->rules.digits),
                    best.found / count, played.found / count};
}

/* Each pass that ends within the work replaces the result of the one before. */
static Chance run_passes(ChanceSearch *search, const Clues *clues, int attempts, PackedCode usual,
                         PackedCode played)
{
    const Candidates set = clues->candidates;
    Chance chance = {0};
    search->narrow = true;
    for (search->width = 1; search->narrow && search->work >= 0; search->width *= WIDTH_GROWTH) {
        search->truncated = search->narrow = false;
        const Finds by_usual = finds_of(search, set, attempts, usual);
        const Finds by_played =
            played == usual ? by_usual : finds_of(search, set, attempts, played);
        if (by_usual.found == set.count && by_played.found == set.count) {
            return (Chance){0};
        }
        const Finds best = best_finds(search, set, attempts,
                                      by_usual.found > by_played.found ? by_usual : by_played);
        if (search->work >= 0) {
            chance = chance_of(clues, best, by_played, !search->truncated);
        }
    }
    return chance;
}

/* Any candidate is as good as another, and a probe cannot win. */
static Chance last_chance(const Clues *clues, const BullsCode *usual, const BullsCode *played)
{
    const bool fits = clues_allow(clues, played);
    const PackedCode other =
        clues_allow(clues, usual) ? packed_from_code(usual) : clues->candidates.codes[0];
    const Finds best = {fits ? packed_from_code(played) : other, 1};
    Chance chance = chance_of(clues, best, (Finds){.found = fits}, clues_are_listed(clues));
    chance.scarce = chance.played < 1;
    return chance;
}

bool chance_assess(const Clues *clues, int attempts, const BullsCode *usual,
                   const BullsCode *played, Chance *chance, Error *error)
{
    assert(clues->candidates.count > 0 && attempts > 0);
    const BullsRules rules = bulls_guess_rules(clues->rules);
    *chance = attempts == 1 ? last_chance(clues, usual, played) : (Chance){0};
    if (attempts == 1 || attempts > clues->candidates.count ||
        clues->candidates.count > MAX_CANDIDATES || !clues_are_listed(clues)) {
        return true;
    }
    const bool every_guess = bulls_secret_count(rules) <= MAX_GUESSES;
    ChanceSearch search = {.branches = bound_branches(clues->rules), .work = WORK};
    PackedCode *room =
        every_guess ? allocate(&search, candidates_count(rules), sizeof *room) : NULL;
    if (room) {
        search.guesses = candidates_all(rules, room);
    }
    *chance =
        run_passes(&search, clues, attempts, packed_from_code(usual), packed_from_code(played));
    free(room);
    return !search.out_of_memory || error_out_of_memory(error);
}
