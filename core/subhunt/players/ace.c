/* ace: keeps its own odds flat, spreads its shots over the cells where a foe that did the same
 * would be, and steps when that gains more than a shot. docs/players.md has the reasoning. */
#include "subhunt/players/ace.h"

#include "subhunt/players/rough.h"
#include "subhunt/policy.h"
#include "subhunt/roster.h"

/* Any bump in its own odds is there for the foe to fire at. Its model of the foe is only a guess.
 */
enum { OWN_ROUNDS = 16, FOE_ROUNDS = 4 };

typedef struct {
    const float *weights;
    Terrain terrain;
    Trail own; /* exactly what a foe that knew this policy would believe */
    Trail foe;
    Grid appeal; /* behind its latest step */
} Ace;

static void start(void *memory, const View *view, const void *settings)
{
    Ace *ace = memory;
    ace->weights = settings;
    terrain_start(&ace->terrain, view->rules.size);
    trail_start(&ace->own, view->rules);
    trail_start(&ace->foe, view->rules);
}

static void observe(void *memory, const View *view)
{
    Ace *ace = memory;
    trail_shot(&ace->foe, &ace->terrain, view->own);
    if (view->own.kind == EVENT_MOVED) {
        trail_step(&ace->own, &ace->appeal);
    }
    trail_shot(&ace->own, &ace->terrain, view->foe);
    if (view->foe.kind == EVENT_MOVED) {
        Grid appeal;
        tactics_plan_step(&ace->foe, &ace->terrain, &ace->weights[ACE_HIDE], FOE_ROUNDS, &appeal);
        trail_step(&ace->foe, &appeal);
    }
}

/* This does not depend on its cell, so a step or a shot tells the foe nothing new. */
static float move_chance(const void *memory, const View *view)
{
    (void)view;
    static const float certain = 0.999F;
    const Ace *ace = memory;
    /* A foe that stays to trade sure hits loses the trade, unless it has more lives. */
    if (ace->foe.lives <= ace->own.lives && belief_peak(&ace->foe.belief) > certain) {
        return 0;
    }
    const float urge =
        tactics_urge_to_move(&ace->own, &ace->foe, &ace->terrain, &ace->weights[ACE_MOVE]);
    return MAX(MIN(0.5F + urge, 1), 0);
}

static void aim(const void *memory, const View *view, Grid *weights)
{
    (void)view;
    const Ace *ace = memory;
    tactics_score_shots(&ace->foe, &ace->terrain, &ace->weights[ACE_AIM], weights);
    for (int slot = GRID_MARGIN; slot < weights->end; slot += GRID_LANES) {
        const LaneMask possible = grid_load(&ace->foe.belief.odds, slot) > 0;
        grid_store(weights, slot, lanes_where(possible, rough_exp(grid_load(weights, slot))));
    }
}

static void steer(void *memory, const View *view, Grid *appeal)
{
    (void)view;
    Ace *ace = memory;
    tactics_plan_step(&ace->own, &ace->terrain, &ace->weights[ACE_HIDE], OWN_ROUNDS, &ace->appeal);
    *appeal = ace->appeal;
}

static const Policy policy = {observe, move_chance, aim, steer};

static Action choose(void *memory, const View *view, Rng *dice)
{
    return policy_choose(&policy, memory, view, dice);
}

const Player player_ace = {
    .name = "ace",
    .summary = "hides and hunts by mixed strategies that are hard to exploit",
    .version = 1,
    .memory_size = sizeof(Ace),
    .settings = ace_weights,
    .start = start,
    .choose = choose,
    .policy = &policy,
};
