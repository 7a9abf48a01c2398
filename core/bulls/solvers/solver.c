#include "bulls/solvers/solver.h"

#include "bulls/solvers/best_guess.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUICK_MAX_SECRETS = 151200,          /* those of six different digits */
    EXACT_MAX_CODES = 1000000,           /* those of six digits with repeats */
    PRECISE_MAX_CANDIDATES = UINT16_MAX, /* the square of this fits in the kernel's 32 bits */
    SAMPLED_CANDIDATES = 2048,
    SAMPLED_GUESSES = 2048,
    SAMPLED_GUESSES_PER_CANDIDATE = 32,
    VARIED_GUESSES = 16,
};

struct Solver {
    SolverSettings settings;
    const Heuristic *heuristic;
    bool samples;

    /* These tables never change once they are made, so threads can share them. */
    PartCost cost;
    PartCost coarse_cost;  /* for more candidates than `cost` takes; empty if there never are */
    GuessPool every_guess; /* empty if it samples */
    bool owns_tables;

    Scanner *scanner;
    GuessPool some_guesses;
    PackedCode candidate_room[SAMPLED_CANDIDATES];
    PackedCode guess_room[SAMPLED_GUESSES];
};

uint64_t solver_history_after(uint64_t history, PackedCode guess, Answer answer)
{
    return rng_derive(history + (uint64_t)answer, guess);
}

/* The rules whose secrets are the guesses that it may play. */
static BullsRules guess_rules(const SolverSettings *settings)
{
    return settings->candidates_only ? settings->rules : bulls_guess_rules(settings->rules);
}

bool solver_samples(const SolverSettings *settings)
{
    const int most_secrets = settings->exhaustive ? EXACT_MAX_CODES : QUICK_MAX_SECRETS;
    return heuristic_at(settings->heuristic)->cost &&
           (bulls_secret_count(settings->rules) > most_secrets ||
            bulls_secret_count(guess_rules(settings)) > EXACT_MAX_CODES);
}

/* False if memory ran out. */
static bool set_up(Solver *solver, const SolverSettings *settings, const Solver *lender)
{
    const BullsRules rules = settings->rules;
    const Heuristic *heuristic = heuristic_at(settings->heuristic);
    solver->settings = *settings;
    solver->heuristic = heuristic;
    solver->samples = solver_samples(settings);
    solver->owns_tables = !lender;
    if (!heuristic->cost) {
        return true;
    }
    const int capacity = solver->samples ? SAMPLED_CANDIDATES : candidates_count(rules);
    solver->scanner = scan_open(capacity, settings->simd);
    if (!solver->scanner || !pool_open(&solver->some_guesses, rules, SAMPLED_GUESSES)) {
        return false;
    }
    if (lender) {
        solver->cost = lender->cost;
        solver->coarse_cost = lender->coarse_cost;
        solver->every_guess = lender->every_guess;
        return true;
    }
    return part_cost_open(&solver->cost, heuristic->kind, heuristic->cost, rules.digits,
                          MIN(capacity, PRECISE_MAX_CANDIDATES)) &&
           (capacity <= PRECISE_MAX_CANDIDATES ||
            part_cost_open(&solver->coarse_cost, heuristic->kind, heuristic->cost, rules.digits,
                           capacity)) &&
           (solver->samples || pool_open_full(&solver->every_guess, guess_rules(settings)));
}

Solver *solver_open(const SolverSettings *settings, const Solver *lender, Error *error)
{
    if (!kernel_select(settings->simd)) {
        error_set(error, "this CPU has no AVX2");
        return NULL;
    }
    Solver *solver = calloc(1, sizeof *solver);
    if (!solver || !set_up(solver, settings, lender)) {
        solver_close(solver);
        error_out_of_memory(error);
        return NULL;
    }
    return solver;
}

void solver_close(Solver *solver)
{
    if (!solver) {
        return;
    }
    if (solver->owns_tables) {
        pool_close(&solver->every_guess);
        part_cost_close(&solver->cost);
        part_cost_close(&solver->coarse_cost);
    }
    pool_close(&solver->some_guesses);
    scan_close(solver->scanner);
    free(solver);
}

/* All the candidates if there are at most `limit`. Otherwise that many different ones in `room`:
 * one from each of `limit` equal stretches of the list. */
static Candidates sample_candidates(Candidates all, int limit, Rng *rng, PackedCode *room)
{
    if (all.count <= limit) {
        return all;
    }
    for (int64_t i = 0; i < limit; i++) {
        const int start = (int)(i * all.count / limit);
        const int end = (int)((i + 1) * all.count / limit);
        room[i] = all.codes[start + rng_below(rng, end - start)];
    }
    return (Candidates){room, limit};
}

static PackedCode mutate(BullsRules rules, PackedCode code, Rng *rng)
{
    int digits[BULLS_MAX_DIGITS] = {0};
    for (int place = 0; place < rules.digits; place++) {
        digits[place] = packed_digit(code, place);
    }
    for (int changes = 1 + rng_below(rng, (rules.digits + 1) / 2); changes > 0; changes--) {
        /* Two digits change names. That swaps them, or brings in one that the code lacks. */
        const int one = digits[rng_below(rng, rules.digits)];
        const int other = rng_below(rng, rules.symbols);
        for (int place = 0; place < rules.digits; place++) {
            /* A branch here could not be predicted. */
            digits[place] ^= (one ^ other) * ((digits[place] == one) | (digits[place] == other));
        }
    }
    PackedCode guess = 0;
    for (int place = 0; place < rules.digits; place++) {
        guess = packed_with_digit(guess, place, digits[place]);
    }
    return packed_banned_first(rules) >> digits[0] & 1U ? code : guess;
}

/* Writes `count` guesses into `room`, at least two. Up to half are candidates. The others are
 * candidates with a few digits swapped or replaced, since a guess far from all of them gets few
 * bulls and so tells little. */
static Candidates sample_guesses(BullsRules rules, Candidates candidates, int count, Rng *rng,
                                 PackedCode *room)
{
    const Candidates some = sample_candidates(candidates, count / 2, rng, room);
    memmove(room, some.codes, (size_t)some.count * sizeof *room);
    for (int i = some.count; i < count; i++) {
        room[i] = mutate(rules, candidates.codes[rng_below(rng, candidates.count)], rng);
    }
    return (Candidates){room, count};
}

static PackedCode best_of_sample(Solver *solver, Candidates all, int guess_limit, Rng *rng,
                                 uint64_t salt)
{
    const Candidates some = sample_candidates(all, SAMPLED_CANDIDATES, rng, solver->candidate_room);
    const int guesses = MIN(guess_limit, some.count * SAMPLED_GUESSES_PER_CANDIDATE);
    pool_fill(&solver->some_guesses,
              solver->settings.candidates_only
                  ? sample_candidates(some, guesses, rng, solver->guess_room)
                  : sample_guesses(solver->settings.rules, some, guesses, rng, solver->guess_room));
    const Scan scan = {.pool = &solver->some_guesses, .cost = &solver->cost, .candidates = some};
    return best_guess_in_pool(solver->scanner, scan, NULL, salt);
}

static PackedCode best_opening(Solver *solver, Candidates all, Rng *rng)
{
    PackedCode room[SYMMETRY_MAX_OPENINGS];
    const Candidates openings = symmetry_openings(guess_rules(&solver->settings), room);
    if (openings.count == 1) {
        return openings.codes[0];
    }
    const int limit = solver->samples ? SAMPLED_CANDIDATES : all.count;
    return best_guess_of_few(solver->heuristic,
                             sample_candidates(all, limit, rng, solver->candidate_room), openings);
}

PackedCode solver_choose(Solver *solver, const SolverPosition *position)
{
    const Candidates candidates = position->candidates;
    const Heuristic *heuristic = solver->heuristic;
    assert(candidates.count > 0);
    const bool opening = position->guesses == 0;
    if (opening && solver->settings.opening != 0) {
        return solver->settings.opening;
    }
    /* Most first guesses are alike, so a population that varied them would only seem diverse. */
    const bool seeded = heuristic->seeded_ties || (solver->settings.varied && !opening);
    if (candidates.count == 1 || (!seeded && !heuristic->cost)) {
        return candidates.codes[0];
    }
    /* The seed's own streams draw the secrets of a sample, and must not be used again. */
    Rng rng = rng_stream(rng_derive(solver->settings.seed, UINT64_MAX), position->history);
    if (!heuristic->cost) {
        return candidates.codes[rng_below(&rng, candidates.count)];
    }
    if (opening) {
        return best_opening(solver, candidates, &rng);
    }

    const uint64_t salt = seeded ? rng_next(&rng) | 1U : 0;
    PackedCode perfect = 0;
    if (best_guess_if_perfect(candidates, salt, &perfect)) {
        return perfect;
    }
    if (solver->settings.varied && position->guesses == 1 && rng_chance(&rng, 1, 2)) {
        return best_of_sample(solver, candidates, VARIED_GUESSES, &rng, salt);
    }
    if (solver->samples) {
        return best_of_sample(solver, candidates, SAMPLED_GUESSES, &rng, salt);
    }
    const Scan scan = {
        .pool = &solver->every_guess,
        .cost = candidates.count <= solver->cost.capacity ? &solver->cost : &solver->coarse_cost,
        .candidates = candidates,
        .candidates_only = solver->settings.candidates_only,
    };
    return best_guess_in_pool(solver->scanner, scan, position->symmetry, salt);
}
