/* level1 to level9: ace with a handicap, in percent. Up to 100, that share of its turns goes to
 * shots at any cell, and that share of its steering is as blind. What lies above 100 is the share
 * of turns that it wastes on blind steps, so at 150 it plays as `random` does. */
#include "subhunt/players/ace/ace.h"
#include "subhunt/policy.h"
#include "subhunt/roster.h"

typedef struct {
    Ace ace; /* first, so that ace's functions can work on this memory */
    float noise;
    float drift; /* the chance of a step in a blind turn */
} Level;

static void start(void *memory, const View *view, const void *settings)
{
    Level *level = memory;
    const int handicap = *(const int *)settings;
    level->noise = (float)MIN(handicap, 100) / 100;
    level->drift = (float)MAX(handicap - 100, 0) / 100;
    player_ace.start(&level->ace, view, player_ace.settings);
}

static void observe(void *memory, const View *view)
{
    player_ace.policy->observe(memory, view);
}

/* Moves each cell's value towards `even`, by the share `noise` of the way. */
static void blur(Grid *grid, float noise, float even)
{
    Grid added;
    grid_fill(&added, grid->size, noise * even);
    for (int slot = GRID_MARGIN; slot < grid->end; slot += GRID_LANES) {
        grid_store(grid, slot, (1 - noise) * grid_load(grid, slot) + grid_load(&added, slot));
    }
}

static float mean(const Grid *grid)
{
    return grid_sum(grid) / (float)(grid->size * grid->size);
}

/* Here and in `steer`, ace is told the odds that were really played by. */
static void move_chances(void *memory, const View *view, Grid *chances)
{
    Level *level = memory;
    player_ace.policy->move_chances(&level->ace, view, chances);
    blur(chances, level->noise, level->drift);
    level->ace.chances = *chances;
}

static void aim(const void *memory, const View *view, Grid *weights)
{
    const Level *level = memory;
    player_ace.policy->aim(&level->ace, view, weights);
    blur(weights, level->noise, mean(weights));
}

static void steer(void *memory, const View *view, Grid *appeal)
{
    Level *level = memory;
    player_ace.policy->steer(&level->ace, view, appeal);
    blur(appeal, level->noise, mean(appeal));
    level->ace.appeal = *appeal;
}

static const Policy policy = {observe, move_chances, aim, steer};

static Action choose(void *memory, const View *view, Rng *rng)
{
    TurnOdds turn_odds;
    return policy_choose(&policy, memory, view, rng, &turn_odds);
}

/* Versions of clang-format disagree about this macro. */
/* clang-format off */
#define LEVEL(number, handicap, word, how)                                                         \
    {                                                                                              \
        .name = "level" #number, .summary = (how), .difficulty = (word), .version = 1,             \
        .memory_size = sizeof(Level), .settings = &(const int){handicap}, .start = start,          \
        .choose = choose, .policy = &policy,                                                       \
    }
/* clang-format on */

/* The handicaps put the rungs equally far apart on 7 by 7. */
const Player player_levels[LEVEL_COUNT] = {
    LEVEL(1, 150, "very easy", "plays blindly, and wastes half its turns on steps"),
    LEVEL(2, 120, "very easy", "plays blindly, but mostly fires"),
    LEVEL(3, 98, "easy", "plays one turn in 50 as ace would"),
    LEVEL(4, 95, "easy", "plays one turn in 20 as ace would"),
    LEVEL(5, 90, "medium", "plays one turn in 10 as ace would"),
    LEVEL(6, 80, "medium", "plays one turn in 5 as ace would"),
    LEVEL(7, 65, "hard", "plays one turn in 3 as ace would"),
    LEVEL(8, 38, "hard", "plays 3 turns in 5 as ace would"),
    LEVEL(9, 0, "very hard", "plays every turn as ace would"),
};
