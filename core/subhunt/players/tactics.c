#include "subhunt/players/tactics.h"

#include "base/macros.h"
#include "subhunt/players/rough.h"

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

/* `lanes` on the board, and 0 in the spare slots. */
static inline Lanes on_board(const Terrain *terrain, int slot, Lanes lanes)
{
    return lanes_where(grid_load(&terrain->colour, slot) != 0, lanes);
}

void trail_start(Trail *trail, SubhuntRules rules)
{
    belief_start(&trail->belief, rules.size);
    trail->lives = rules.win;
    trail->last_colour = 0;
}

void trail_shot(Trail *trail, const Terrain *terrain, Event event)
{
    if (event_is_shot(event)) {
        belief_shot(&trail->belief, event);
        trail->lives -= event.kind == EVENT_HIT;
        trail->last_colour = grid_at(&terrain->colour, event.target);
    }
}

void trail_step(Trail *trail, const Grid *appeal)
{
    belief_step(&trail->belief, appeal);
    trail->last_colour = 0;
}

/* The mean of `values` under the odds. */
static float expected(const Grid *odds, const Grid *values)
{
    Lanes sums = {0};
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        sums += grid_load(odds, slot) * grid_load(values, slot);
    }
    return lanes_sum(sums);
}

void tactics_score_shots(const Trail *foe, const Terrain *terrain, const float *weights,
                         Grid *scores)
{
    const Grid *odds = &foe->belief.odds;
    const float peak = grid_peak(odds);
    const float closeness = MIN(peak * DIRECTION_COUNT, 1);
    const float likely = (weights[AIM_LIKELY] + weights[AIM_LIKELY_CLOSE] * closeness) / peak;
    const float support = weights[AIM_SUPPORT] + weights[AIM_SUPPORT_CLOSE] * closeness;
    const float exposure = weights[AIM_EXPOSURE + trail_stake(foe)];
    const float colour = weights[AIM_SAME_COLOUR] * foe->last_colour +
                         weights[AIM_LIKELY_COLOUR] * expected(odds, &terrain->colour);

    /* What each cell is worth to those of its neighbours from which the foe could step onto it. */
    Grid worth;
    grid_begin(&worth, odds->size);
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        const Lanes share = peak / lanes_max(grid_around(odds, slot), lanes_of(peak));
        grid_store(&worth, slot,
                   on_board(terrain, slot, share * (support + weights[AIM_SOLE_SUPPORT] * share)));
    }
    grid_begin(scores, odds->size);
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        grid_store(scores, slot,
                   likely * grid_load(odds, slot) + grid_around(&worth, slot) +
                       exposure * grid_load(&terrain->exposure, slot) +
                       colour * grid_load(&terrain->colour, slot));
    }
    const float mean = expected(odds, scores);
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        grid_store(scores, slot, grid_load(scores, slot) - mean);
    }
}

/* One half of a round of Sinkhorn's scaling. Where a patch of the board is short of odds the
 * numbers grow with each round, and the damping keeps them in range. */
static void rescale(Grid *factors, const Grid *totals, const Grid *others)
{
    static const float damping = 1e-15F;
    for (int slot = GRID_MARGIN; slot < totals->end; slot += GRID_LANES) {
        grid_store(factors, slot, grid_load(totals, slot) / (grid_around(others, slot) + damping));
    }
}

void tactics_plan_step(const Trail *own, const Terrain *terrain, const float *weights, int rounds,
                       Grid *appeal)
{
    const Grid *odds = &own->belief.odds;
    const float inflow = weights[HIDE_INFLOW] / (grid_peak(odds) * DIRECTION_COUNT);
    const float exposure = weights[HIDE_EXPOSURE + trail_stake(own)];
    Grid wanted;
    grid_begin(&wanted, odds->size);
    Lanes reachable = {0};
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        const Lanes around = grid_around(odds, slot);
        const Lanes tilt = inflow * around + exposure * grid_load(&terrain->exposure, slot);
        const Lanes share = on_board(terrain, slot, rough_exp(tilt));
        grid_store(&wanted, slot, share);
        reachable += lanes_where(around > 0, share);
    }
    grid_scale(&wanted, 1 / lanes_sum(reachable));

    Grid leaving;
    grid_begin(&leaving, odds->size);
    grid_begin(appeal, odds->size);
    rescale(appeal, &wanted, odds);
    for (int round = 0; round < rounds; round++) {
        rescale(&leaving, odds, appeal);
        rescale(appeal, &wanted, &leaving);
    }
}

/* The number of cells where a sub can be, now and after a step. */
typedef struct {
    float now;
    float next;
} Room;

static Room room_of(const Trail *trail, const Terrain *terrain)
{
    const Grid *odds = &trail->belief.odds;
    Lanes now = {0};
    Lanes next = {0};
    for (int slot = GRID_MARGIN; slot < odds->end; slot += GRID_LANES) {
        now += lanes_positive(grid_load(odds, slot));
        next += on_board(terrain, slot, lanes_positive(grid_around(odds, slot)));
    }
    return (Room){lanes_sum(now), lanes_sum(next)};
}

float tactics_urge_to_move(const Trail *own, const Trail *foe, const Terrain *terrain,
                           const float *weights)
{
    const Room room = room_of(own, terrain);
    const Room foe_room = room_of(foe, terrain);
    const float peak = belief_peak(&own->belief);
    const float foe_peak = belief_peak(&foe->belief);
    const float size = (float)terrain->colour.size;
    const float half_board = size * size / 2;
    const float colour = expected(&own->belief.odds, &terrain->colour);
    const float lead = rough_log2((float)own->lives / (float)foe->lives);
    /* Standing still while the foe clears `gain` cells, one a turn, has cost us about this many
     * hits. It is time to step when that passes the chance of the shot that we give up. */
    const float gain = MAX(room.next - room.now, 0.5F);
    const float cost_of_waiting = gain * gain / (2 * room.now * room.next);
    const float features[MOVE_WEIGHT_COUNT] = {
        [MOVE_ALWAYS] = 1,
        [MOVE_BALANCE] = rough_log2(cost_of_waiting / foe_peak),
        [MOVE_OWN_ROOM] = rough_log2(room.now / half_board),
        [MOVE_FOE_ROOM] = rough_log2(foe_room.now / half_board),
        [MOVE_OWN_GROWTH] = rough_log2(room.next / room.now),
        [MOVE_FOE_GROWTH] = rough_log2(foe_room.next / foe_room.now),
        [MOVE_OWN_PEAK] = peak,
        [MOVE_FOE_PEAK] = foe_peak,
        [MOVE_UNEVEN] = rough_log2(peak * room.now),
        [MOVE_COLOUR_HIDDEN] = 1 - colour * colour,
        [MOVE_LEAD] = lead,
        [MOVE_LEAD_CLOSE] = lead * foe_peak,
        [MOVE_OWN_LAST_LIFE] = (float)(own->lives == 1),
        [MOVE_FOE_LAST_LIFE] = (float)(foe->lives == 1),
        [MOVE_BOARD] = rough_log2(size / SUBHUNT_DEFAULT_SIZE),
    };
    float urge = 0;
    for (int i = 0; i < MOVE_WEIGHT_COUNT; i++) {
        urge += weights[i] * features[i];
    }
    return urge;
}
