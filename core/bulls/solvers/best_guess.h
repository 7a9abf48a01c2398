/* bulls/solvers/best_guess.h: the guess with the lowest score.
 *
 * Ties go to a candidate, and then to the lowest key. With a salt of 0 a guess's key is its code.
 * Any other salt shuffles the guesses. */
#pragma once

#include "bulls/solvers/heuristics.h"
#include "bulls/split/scan.h"
#include "bulls/split/symmetry.h"

/* Of the scan, the caller gives the pool, the cost and the candidates, and may set
 * `candidates_only`. `symmetry` is NULL unless the pool has every guess and the candidates are all
 * that fit. */
PackedCode best_guess_in_pool(Scanner *scanner, Scan scan, const Symmetry *symmetry, uint64_t salt);

/* Scores each guess by itself, with a salt of 0. */
PackedCode best_guess_of_few(const Heuristic *heuristic, Candidates candidates, Candidates guesses);

/* Finds the best candidate that tells all candidates apart. If there is one, no guess is better. */
bool best_guess_if_perfect(Candidates candidates, uint64_t salt, PackedCode *guess);
