/* cli/seed.h: where a run's chance comes from: --seed, or else the system. */
#pragma once

#include "cli/option.h"

/* A seed is at most 2^63 - 1, so that it is an integer in JSON. */
typedef struct {
    uint64_t value;
    bool given;
} Seed;

/* The --seed option. */
Option seed_option(Seed *seed);

/* Draws the value unless it was given. A drawn seed is below 2^53, so that every JSON reader keeps
 * it exactly. */
void seed_settle(Seed *seed);

/* Tells a player the seed that was drawn, on stderr. Before the end it would give the game away. */
void seed_report(Seed seed);

/* 64 bits from the system, for a seed that is never shown. Without them the program ends. */
uint64_t seed_secret(void);
