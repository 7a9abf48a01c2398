/* tests/core/bulls/optimal/brute_force.h: the plain twin of exact search. It tries every guess on
 * every set, with nothing but the scoring rule: no bound, no symmetry and no hashing of sets. */
#pragma once

#include "bulls/rules.h"

enum { BRUTE_MAX_SECRETS = 64, BRUTE_NONE = 1 << 20 };

/* The least total that finds each of `secrets` within `guesses`, or BRUTE_NONE. */
int brute_force_total(BullsRules rules, const BullsCode *secrets, int count, int guesses,
                      bool candidates_only);

/* Among the strategies that find each within `guesses`, the fewest secrets that need them all. */
int brute_force_at_worst(BullsRules rules, const BullsCode *secrets, int count, int guesses,
                         bool candidates_only);
