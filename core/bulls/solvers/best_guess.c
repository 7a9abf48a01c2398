#include "bulls/solvers/best_guess.h"

#include <assert.h>

/* Its score is the scan's limit. */
typedef struct {
    PackedCode guess;
    bool is_candidate;
    uint64_t key;

    const Symmetry *symmetry;
    DigitSet absent;
    uint64_t salt;
    bool images_compete; /* a guess stands in for smaller ones from families that are skipped */
} BestGuess;

static uint64_t tie_key(PackedCode guess, uint64_t salt)
{
    /* Each step can be undone, so different guesses get different keys. */
    const uint64_t odd = 0x9E3779B97F4A7C15;
    const uint64_t mixed = (guess ^ guess >> 32 ^ salt) * odd;
    return salt == 0 ? guess : (mixed ^ mixed >> 32) * odd;
}

static bool wants_family(const Scan *scan, const GuessFamily *family)
{
    const BestGuess *best = scan->context;
    return !best->symmetry ||
           symmetry_family_is_first(best->symmetry, best->absent, family->sorted);
}

static bool wants_ties(const Scan *scan, const GuessFamily *family, const GuessBlock *block,
                       bool has_candidate)
{
    const BestGuess *best = scan->context;
    const PackedCode smallest = block && !best->images_compete ? block->smallest : family->sorted;
    return has_candidate == best->is_candidate ? best->salt != 0 || smallest < best->key
                                               : has_candidate;
}

static void take(Scan *scan, ScoredGuess scored)
{
    BestGuess *best = scan->context;
    const bool tied = scored.score == scan->limit;
    if (tied && best->is_candidate && !scored.is_candidate) {
        return;
    }
    const PackedCode guess = best->images_compete
                                 ? symmetry_smallest(best->symmetry, best->absent, scored.guess)
                                 : scored.guess;
    const uint64_t key = tie_key(guess, best->salt);
    if (!tied || scored.is_candidate != best->is_candidate || key < best->key) {
        scan->limit = scored.score;
        best->guess = guess;
        best->is_candidate = scored.is_candidate;
        best->key = key;
    }
}

PackedCode best_guess_in_pool(Scanner *scanner, Scan scan, const Symmetry *symmetry, uint64_t salt)
{
    BestGuess best = {
        .symmetry = symmetry,
        .absent = symmetry ? symmetry_absent(symmetry->rules, scan.candidates) : 0,
        .salt = salt,
        .images_compete = symmetry && salt == 0 &&
                          (symmetry->count > 0 || symmetry->rules.repeats != REPEATS_NONE),
    };
    scan.limit = INT64_MAX;
    scan.wants_family = wants_family;
    scan.wants_ties = wants_ties;
    scan.take = take;
    scan.context = &best;
    scan_run(scanner, &scan);
    assert(best.guess != 0);
    return best.guess;
}

static ScoredGuess score_plainly(const Heuristic *heuristic, Candidates candidates,
                                 PackedCode guess)
{
    int sizes[ANSWER_LIMIT] = {0};
    for (int i = 0; i < candidates.count; i++) {
        sizes[packed_answer(candidates.codes[i], guess)]++;
    }
    SplitScore score = 0;
    for (Answer answer = 0; answer < ANSWER_LIMIT; answer++) {
        const SplitScore cost = heuristic->cost(sizes[answer]);
        score = heuristic->kind == COST_LARGEST ? MAX(score, cost) : score + cost;
    }
    return (ScoredGuess){guess, score, sizes[ANSWER_WIN] > 0};
}

PackedCode best_guess_of_few(const Heuristic *heuristic, Candidates candidates, Candidates guesses)
{
    BestGuess best = {0};
    Scan scan = {.limit = INT64_MAX, .context = &best};
    for (int i = 0; i < guesses.count; i++) {
        const ScoredGuess scored = score_plainly(heuristic, candidates, guesses.codes[i]);
        if (scored.score <= scan.limit) {
            take(&scan, scored);
        }
    }
    return best.guess;
}

bool best_guess_if_perfect(Candidates candidates, uint64_t salt, PackedCode *guess)
{
    bool found = false;
    for (int i = 0; i < candidates.count && candidates.count <= KERNEL_MAX_PARTS; i++) {
        const PackedCode code = candidates.codes[i];
        if ((!found || tie_key(code, salt) < tie_key(*guess, salt)) &&
            candidates_confused(candidates, code, 1) == 0) {
            *guess = code;
            found = true;
        }
    }
    return found;
}
