#include "subhunt/players/ace/public_state.h"

#include "base/macros.h"
#include "subhunt/players/ace/approx.h"

#include <assert.h>

/* A wall takes a quarter of the first step's cells, and less of the cells of later steps. */
static float wall_nearness(int coordinate, int size)
{
    static const float by_gap[] = {1, 0.2F, 0.05F, 0};
    const int gap = MIN(coordinate, size - 1 - coordinate);
    return by_gap[MIN(gap, (int)COUNT_OF(by_gap) - 1)];
}

void terrain_start(Terrain *terrain, int size)
{
    static const float corner_extra = 0.3F;
    grid_fill(&terrain->colour, size, 0);
    grid_fill(&terrain->exposure, size, 0);
    for (Cell cell = {0}; cell.y < size; cell.y++) {
        const float down = wall_nearness(cell.y, size);
        for (cell.x = 0; cell.x < size; cell.x++) {
            const float across = wall_nearness(cell.x, size);
            grid_set(&terrain->colour, cell, (cell.x + cell.y) % 2 == 0 ? 1 : -1);
            grid_set(&terrain->exposure, cell, across + down + corner_extra * across * down);
        }
    }
}

typedef struct {
    Sum odds;
    Lanes peaks;
    LaneMask cells; /* a comparison that holds is -1, so these two count downwards */
    LaneMask next_cells;
} ColourTally;

static inline void tally_add(ColourTally *tally, Lanes odds, LaneMask reached)
{
    sum_add(&tally->odds, odds);
    tally->peaks = lanes_max(tally->peaks, odds);
    tally->cells += odds > 0;
    tally->next_cells += reached;
}

static inline ColourOdds tally_total(const ColourTally *tally)
{
    return (ColourOdds){sum_total(tally->odds), lanes_peak(tally->peaks),
                        lanes_count(__builtin_convertvector(-tally->cells, Lanes)),
                        lanes_count(__builtin_convertvector(-tally->next_cells, Lanes))};
}

static void sum_up_colours(PublicState *state, const Terrain *terrain)
{
    const Grid *odds = &state->belief.odds;
    ColourTally light = {0};
    ColourTally dark = {0};
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        const LaneMask is_light = grid_load(&terrain->colour, slot) > 0;
        const LaneMask is_dark = grid_load(&terrain->colour, slot) < 0;
        const LaneMask reached = grid_around(odds, slot) > 0;
        tally_add(&light, lanes_where(is_light, grid_load(odds, slot)), is_dark & reached);
        tally_add(&dark, lanes_where(is_dark, grid_load(odds, slot)), is_light & reached);
    }
    state->light = tally_total(&light);
    state->dark = tally_total(&dark);
}

/* With the odds of each colour spread evenly over so many cells. */
static float room_over(const PublicState *state, float light_cells, float dark_cells)
{
    return 1 / (state->light.odds * state->light.odds / MAX(light_cells, 1) +
                state->dark.odds * state->dark.odds / MAX(dark_cells, 1));
}

static void sum_up(PublicState *state, const Terrain *terrain)
{
    const Grid *odds = &state->belief.odds;
    const float half_board = (float)(odds->size * odds->size) / 2;
    sum_up_colours(state, terrain);
    state->peak = MAX(state->light.peak, state->dark.peak);
    state->room = room_over(state, state->light.cells, state->dark.cells);
    state->next_room = room_over(state, state->light.next_cells, state->dark.next_cells);
    state->full_room = room_over(state, half_board, half_board);
    state->opening = (2 * state->light.odds) * (2 * state->dark.odds);
    state->chase = 1 - approx_log2(state->room) / approx_log2(state->full_room);
}

void public_state_start(PublicState *state, const Terrain *terrain, int lives)
{
    assert(lives > 0);
    *state = (PublicState){.lives = lives, .fresh = 1};
    belief_start(&state->belief, terrain->colour.size);
    grid_fill(&state->trail, terrain->colour.size, 0);
    sum_up(state, terrain);
}

void public_state_shot(PublicState *state, const Terrain *terrain, Event event)
{
    if (!event_is_shot(event)) {
        return;
    }
    static const float latest_share = 0.2F;
    const bool hit = event.kind == EVENT_HIT;
    const bool wasted = belief_odds(&state->belief, event.target) == 0;
    state->waste += latest_share * ((float)wasted - state->waste);
    belief_shot(&state->belief, event);
    if (hit) {
        grid_fill(&state->trail, terrain->colour.size, 0);
    }
    state->lives -= hit;
    state->shot_at = true;
    state->last_shot = event.target;
    state->fresh = hit ? 0 : state->fresh;
    state->misses = hit ? 0 : state->misses + !wasted;
    state->last_colour = hit ? 0 : grid_at(&terrain->colour, event.target);
    state->miss_colour += state->last_colour;
    sum_up(state, terrain);
}

void public_state_flee(PublicState *state, const Terrain *terrain, const Grid *pressure)
{
    const Grid *odds = &state->belief.odds;
    const float scale = 1 / (grid_dot(odds, pressure) + GRID_TINY);
    Grid pressed;
    grid_begin(&pressed, odds->size);
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        grid_store(&pressed, slot, grid_load(odds, slot) * grid_load(pressure, slot) * scale);
    }
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        const Lanes mean = grid_around(&pressed, slot) / (grid_around(odds, slot) + GRID_TINY);
        grid_store(&state->trail, slot,
                   terrain_mask(terrain, slot, approx_log2_lanes(1 + mean) - 1));
    }
}

void public_state_step(PublicState *state, const Terrain *terrain, const Grid *appeal)
{
    static const float remembered = 0.7F;
    belief_step(&state->belief, appeal);
    state->fled_colour =
        -(remembered * state->fled_colour + state->miss_colour / (float)(state->misses + 1));
    state->fresh /= 2;
    state->miss_colour = 0;
    state->misses = 0;
    state->last_colour = 0;
    sum_up(state, terrain);
}

void public_state_weigh(PublicState *state, const Terrain *terrain, const Grid *move_chances,
                        bool moved)
{
    belief_weigh(&state->belief, move_chances, moved);
    sum_up(state, terrain);
}

bool public_state_is_certain(const PublicState *state)
{
    return state->light.cells + state->dark.cells == 1;
}
