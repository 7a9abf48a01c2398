/* bulls/solvers/solver.h: picks the next guess. The pick depends only on the settings and on the
 * guesses and answers so far, so every thread and every run agrees on it. One Solver for each
 * thread. */
#pragma once

#include "bulls/solvers/heuristics.h"
#include "bulls/split/kernel.h"
#include "bulls/split/symmetry.h"

/* Flat, so that it can be sent to another machine. */
typedef struct {
    BullsRules rules;
    int heuristic; /* an index for heuristic_at */
    Simd simd;
    uint64_t seed;
    bool varied; /* ties, and some second guesses, go by the seed: a member of a population */
    bool candidates_only; /* it plays only guesses that may be the secret */
    bool
        exhaustive; /* it samples only beyond 1,000,000 secrets or guesses, however long it takes */
    PackedCode opening; /* the first guess, which the rules must allow; or 0 to let it choose */
} SolverSettings;

/* Where a game stands. Everything is borrowed. */
typedef struct {
    Candidates candidates; /* at least one, in increasing order */
    const Symmetry *symmetry;
    int guesses;      /* so far */
    uint64_t history; /* 0 at first, and then from solver_history_after */
} SolverPosition;

/* A hash of the guesses and answers so far. */
uint64_t solver_history_after(uint64_t history, PackedCode guess, Answer answer);

typedef struct Solver Solver;

/* `lender` is NULL, or another thread's solver with the same settings, whose large tables it then
 * borrows. Fails if memory ran out, or if the CPU lacks the instructions that `simd` asks for. */
Solver *solver_open(const SolverSettings *settings, const Solver *lender, Error *error);

/* NULL may be closed too. */
void solver_close(Solver *solver);

PackedCode solver_choose(Solver *solver, const SolverPosition *position);

/* Whether the game is too large for it to try every guess on every candidate. */
bool solver_samples(const SolverSettings *settings);
