#include "subhunt/players/ace/flatten.h"

#include "subhunt/players/ace/approx.h"

/* The first rounds make large changes, which it would not be safe to overshoot. */
enum { PLAIN_ROUNDS = 2 };

/* Where a patch of the board is short of odds the numbers grow with each round. This keeps them in
 * range. */
static const float damping = 1e-15F;

/* The odds that each cell should receive. */
static void find_demands(const Grid *odds, const Terrain *terrain, const Grid *scores,
                         Grid *demands)
{
    Sum light_odds = {0};
    Sum dark_odds = {0};
    Sum light_shares = {0};
    Sum dark_shares = {0};
    grid_begin(demands, odds->size);
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        const Lanes colour = grid_load(&terrain->colour, slot);
        const Lanes tilt = scores ? approx_exp(-grid_load(scores, slot)) : lanes_of(1);
        const Lanes share = lanes_where(grid_around(odds, slot) > 0, tilt);
        grid_store(demands, slot, share);
        sum_add(&light_odds, lanes_where(colour > 0, grid_load(odds, slot)));
        sum_add(&dark_odds, lanes_where(colour < 0, grid_load(odds, slot)));
        sum_add(&light_shares, lanes_where(colour > 0, share));
        sum_add(&dark_shares, lanes_where(colour < 0, share));
    }
    const Lanes light = lanes_of(sum_total(dark_odds) / (sum_total(light_shares) + GRID_TINY));
    const Lanes dark = lanes_of(sum_total(light_odds) / (sum_total(dark_shares) + GRID_TINY));
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        grid_store(demands, slot,
                   grid_load(demands, slot) * terrain_by_colour(terrain, slot, light, dark));
    }
}

/* Sets each factor so that it, times the others around it, gives its total. */
static void rescale(Grid *factors, const Grid *totals, const Grid *others)
{
    for (int slot = GRID_MARGIN; slot < totals->end; slot += GRID_LANES) {
        grid_store(factors, slot, grid_load(totals, slot) / (grid_around(others, slot) + damping));
    }
}

/* The same, and then on in the same direction. That carries odds across the board in a fraction of
 * the rounds. */
static void rescale_beyond(Grid *factors, const Grid *totals, const Grid *others)
{
    /* The extra factor is about (exact / before)^0.7, and never beyond 1 / lean either way. */
    static const float lean = 0.18F;
    for (int slot = GRID_MARGIN; slot < totals->end; slot += GRID_LANES) {
        const Lanes before = grid_load(factors, slot);
        const Lanes exact = grid_load(totals, slot) / (grid_around(others, slot) + damping);
        grid_store(factors, slot,
                   exact * ((exact + lean * before) / (before + lean * exact + GRID_TINY)));
    }
}

void flatten_step(const Grid *odds, const Terrain *terrain, const Grid *scores, int rounds,
                  Grid *appeal)
{
    Grid demands;
    Grid leaving; /* the odds that leave a cell, for each unit of appeal around it */
    find_demands(odds, terrain, scores, &demands);
    grid_begin(&leaving, odds->size);
    grid_begin(appeal, odds->size);
    rescale(appeal, &demands, odds);
    for (int round = 0; round < rounds; round++) {
        const bool plain = round < PLAIN_ROUNDS || round == rounds - 1;
        (plain ? rescale : rescale_beyond)(&leaving, odds, appeal);
        (plain ? rescale : rescale_beyond)(appeal, &demands, &leaving);
    }
}
