#include "bulls/solver.h"

#include "bulls/sample.h"
#include "bulls/scan.h"

#include <stdlib.h>

enum {
    EXACT_MAX_SECRETS = 151200, /* those of six digits */
    SAMPLED_CANDIDATES = 2048,
    SAMPLED_GUESSES = 2048,
    SAMPLED_GUESSES_PER_CANDIDATE = 32,
    VARIED_GUESSES = 16,
};

struct Solver {
    SolverSettings settings;
    const Heuristic *heuristic;
    bool samples;
    Measure measure;
    Splitter splitter;
    GuessPool every_guess; /* empty if it samples */
    GuessPool some_guesses;
    PackedCode candidate_room[SAMPLED_CANDIDATES];
    PackedCode guess_room[SAMPLED_GUESSES];
};

uint64_t situation_history_after(uint64_t history, PackedCode guess, Answer answer)
{
    return rng_derive(history + (uint64_t)answer, guess);
}

bool solver_samples(const SolverSettings *settings)
{
    return heuristic_at(settings->heuristic)->cost &&
           bulls_secret_count(settings->size) > EXACT_MAX_SECRETS;
}

static bool open_tables(Solver *solver, Kernel *kernel)
{
    const BullsSize size = solver->settings.size;
    const Heuristic *heuristic = solver->heuristic;
    const int capacity =
        solver->samples ? SAMPLED_CANDIDATES : MIN(bulls_secret_count(size), KERNEL_MAX_CANDIDATES);
    return measure_open(&solver->measure, heuristic->kind, heuristic->cost, size.digits,
                        capacity) &&
           splitter_open(&solver->splitter, size.digits, &solver->measure, kernel) &&
           pool_open(&solver->some_guesses, size.digits, SAMPLED_GUESSES) &&
           (solver->samples || pool_open_full(&solver->every_guess, size));
}

Solver *solver_open(const SolverSettings *settings, Error *error)
{
    Kernel *kernel = kernel_select(settings->simd);
    if (!kernel) {
        error_set(error, "this CPU has no AVX2");
        return NULL;
    }
    Solver *solver = calloc(1, sizeof *solver);
    if (solver) {
        solver->settings = *settings;
        solver->heuristic = heuristic_at(settings->heuristic);
        solver->samples = solver_samples(settings);
    }
    if (!solver || (solver->heuristic->cost && !open_tables(solver, kernel))) {
        solver_close(solver);
        error_out_of_memory(error);
        return NULL;
    }
    return solver;
}

void solver_close(Solver *solver)
{
    if (solver) {
        pool_close(&solver->every_guess);
        pool_close(&solver->some_guesses);
        splitter_close(&solver->splitter);
        measure_close(&solver->measure);
        free(solver);
    }
}

static PackedCode best_of_sample(Solver *solver, Candidates all, int guess_limit, Rng *dice,
                                 uint64_t salt)
{
    const Candidates some =
        sample_candidates(all, SAMPLED_CANDIDATES, dice, solver->candidate_room);
    const int guesses = MIN(guess_limit, some.count * SAMPLED_GUESSES_PER_CANDIDATE);
    pool_fill(&solver->some_guesses,
              sample_guesses(solver->settings.size, some, guesses, dice, solver->guess_room));
    return scan_pool(&solver->splitter, &solver->some_guesses, some, NULL, salt);
}

PackedCode solver_choose(Solver *solver, const Situation *situation)
{
    const Candidates candidates = situation->candidates;
    const Heuristic *heuristic = solver->heuristic;
    /* All first guesses are alike, so a population that varied them would only seem diverse. */
    const bool opening = situation->guesses == 0;
    const bool seeded = heuristic->seeded_ties || (solver->settings.varied && !opening);
    if (candidates.count == 1 || (!seeded && (opening || !heuristic->cost))) {
        return candidates.codes[0];
    }
    Rng dice = rng_stream(solver->settings.seed, situation->history);
    if (opening || !heuristic->cost) {
        return candidates.codes[rng_below(&dice, candidates.count)];
    }

    const uint64_t salt = seeded ? rng_next(&dice) | 1U : 0;
    PackedCode perfect = 0;
    if (scan_for_perfect(candidates, salt, &perfect)) {
        return perfect;
    }
    if (solver->settings.varied && situation->guesses == 1 && rng_chance(&dice, 1, 2)) {
        return best_of_sample(solver, candidates, VARIED_GUESSES, &dice, salt);
    }
    if (solver->samples || candidates.count > solver->measure.capacity) {
        return best_of_sample(solver, candidates, SAMPLED_GUESSES, &dice, salt);
    }
    return scan_pool(&solver->splitter, &solver->every_guess, candidates, situation->symmetry,
                     salt);
}
