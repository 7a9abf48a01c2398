/* ace: keeps all its cells equally good targets, spreads its shots over the cells where the foe can
 * be, and steps when that gains more than a shot. docs/players.md has the reasoning. */
#include "subhunt/players/ace/ace.h"

#include "subhunt/players/ace/approx.h"
#include "subhunt/players/ace/flatten.h"
#include "subhunt/policy.h"
#include "subhunt/roster.h"

/* A bump in its own odds is a target, so those get more rounds than its guess at the foe's. */
enum { OWN_ROUNDS_PER_ROW = 3, FOE_ROUNDS = 6, DRAFT_ROUNDS = 2 };

static void start(void *memory, const View *view, const void *settings)
{
    Ace *ace = memory;
    ace->weights = settings;
    terrain_start(&ace->terrain, view->rules.size);
    public_state_start(&ace->own, &ace->terrain, view->rules.win);
    public_state_start(&ace->foe, &ace->terrain, view->rules.win);
    greedy_detector_start(&ace->detector, view->rules.size);
}

static void observe(void *memory, const View *view)
{
    Ace *ace = memory;
    greedy_detector_observe(&ace->detector, view);
    public_state_shot(&ace->foe, &ace->terrain, view->own);
    if (view->own.kind != EVENT_NONE) {
        public_state_weigh(&ace->own, &ace->terrain, &ace->chances, view->own.kind == EVENT_MOVED);
    }
    if (view->own.kind == EVENT_MOVED) {
        public_state_step(&ace->own, &ace->terrain, &ace->appeal);
    }
    public_state_shot(&ace->own, &ace->terrain, view->foe);
    if (view->foe.kind == EVENT_MOVED) {
        Grid appeal;
        flatten_step(&ace->foe.belief.odds, &ace->terrain, NULL, FOE_ROUNDS, &appeal);
        public_state_step(&ace->foe, &ace->terrain, &appeal);
    }
}

/* A high score is a reason to leave a cell, or not to step onto it. */
static void avoid_foreseen_shots(const Ace *ace, bool stepping, Grid *scores)
{
    static const float penalty = 16;
    Grid doomed;
    if (greedy_detector_foresee(&ace->detector, stepping, &doomed)) {
        for (int slot = GRID_MARGIN; slot < scores->end; slot += GRID_LANES) {
            grid_store(scores, slot, grid_load(scores, slot) + penalty * grid_load(&doomed, slot));
        }
    }
}

static void weigh_up_moving(const Ace *ace, Grid *chances)
{
    /* Steps buy little against a foe that fires blindly. One that feigns it pays with its shots. */
    static const float contempt = 24;
    /* A foe that stays to trade sure hits loses the trade, unless it has more lives. */
    if (ace->foe.lives <= ace->own.lives && public_state_is_certain(&ace->foe)) {
        grid_fill(chances, ace->terrain.colour.size, 0);
        return;
    }
    const float urge = tactics_urge_to_move(&ace->own, &ace->foe, &ace->weights[ACE_MOVE]) -
                       contempt * ace->own.waste * (1 - ace->own.chase);
    tactics_score_cells(&ace->own, &ace->terrain, &ace->weights[ACE_LEAVE], chances);
    avoid_foreseen_shots(ace, false, chances);
    for (int slot = GRID_MARGIN; slot < chances->end; slot += GRID_LANES) {
        const Lanes odds = approx_exp(urge + grid_load(chances, slot));
        grid_store(chances, slot, odds / (1 + odds));
    }
}

static void move_chances(void *memory, const View *view, Grid *chances)
{
    (void)view;
    Ace *ace = memory;
    weigh_up_moving(ace, &ace->chances);
    *chances = ace->chances;
}

static void aim(const void *memory, const View *view, Grid *weights)
{
    (void)view;
    const Ace *ace = memory;
    tactics_score_cells(&ace->foe, &ace->terrain, &ace->weights[ACE_AIM], weights);
    for (int slot = GRID_MARGIN; slot < weights->end; slot += GRID_LANES) {
        const LaneMask possible = grid_load(&ace->foe.belief.odds, slot) > 0;
        grid_store(weights, slot, lanes_where(possible, approx_exp(grid_load(weights, slot))));
    }
}

static void steer(void *memory, const View *view, Grid *appeal)
{
    (void)view;
    Ace *ace = memory;
    /* Flat odds would leave some cells better targets than others, so it goes there less often. */
    Belief moving = ace->own.belief;
    belief_weigh(&moving, &ace->chances, true);
    const Grid *odds = &moving.odds;
    PublicState draft = ace->own;
    draft.belief = moving;
    Grid scores;
    flatten_step(odds, &ace->terrain, NULL, DRAFT_ROUNDS, appeal);
    public_state_step(&draft, &ace->terrain, appeal);
    tactics_score_cells(&draft, &ace->terrain, &ace->weights[ACE_HIDE], &scores);
    avoid_foreseen_shots(ace, true, &scores);
    flatten_step(odds, &ace->terrain, &scores, OWN_ROUNDS_PER_ROW * odds->size, &ace->appeal);
    *appeal = ace->appeal;
}

static const Policy policy = {observe, move_chances, aim, steer};

static Action choose(void *memory, const View *view, Rng *rng)
{
    TurnOdds turn_odds;
    return policy_choose(&policy, memory, view, rng, &turn_odds);
}

const Player player_ace = {
    .name = "ace",
    .summary = "hides and hunts by mixed strategies that are hard to exploit",
    .difficulty = "very hard",
    .version = 1,
    .memory_size = sizeof(Ace),
    .settings = ace_weights,
    .start = start,
    .choose = choose,
    .policy = &policy,
};

const Player player_admiral = {
    .name = "admiral",
    .summary = "plays like ace, with judgement that was trained for each board",
    .difficulty = "hardest",
    .version = 1,
    .memory_size = sizeof(Ace),
    .settings = ace_weights,
    .start = start,
    .choose = choose,
    .policy = &policy,
};
