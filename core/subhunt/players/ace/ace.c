/* ace: keeps all its cells equally good targets, spreads its shots over the cells where the foe can
 * be, and steps when that gains more than a shot. admiral is the same player, with tables
 * that adjust each of those judgements. docs/methods.md has the reasoning. */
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
    const AdmiralTables *boards = settings;
    const bool trained = boards && view->rules.size <= ADMIRAL_LAST_BOARD;
    ace->tables = trained ? &boards[admiral_board(view->rules.size)] : NULL;
    terrain_start(&ace->terrain, view->rules.size);
    public_state_start(&ace->own, &ace->terrain, view->rules.win);
    public_state_start(&ace->foe, &ace->terrain, view->rules.win);
    greedy_detector_start(&ace->detector, view->rules.size);
}

/* A high score is a reason to leave a cell, or not to step onto it. */
static void avoid_foreseen_shots(const Ace *ace, bool stepping, Grid *scores)
{
    static const float penalty = 16;
    Grid doomed;
    if (greedy_detector_foresee(&ace->detector, stepping, &doomed)) {
        grid_add(scores, penalty, &doomed);
    }
}

/* The tables guard against a foe that knows our policy. Ace does better against a greedy one. */
static bool uses_tables(const Ace *ace)
{
    return ace->tables && !greedy_detector_is_convinced(&ace->detector);
}

static void score_cells(const Ace *ace, Judgement judgement, const PublicState *sub,
                        const PublicState *other, Grid *scores)
{
    static const int groups[] = {
        [JUDGE_AIM] = ACE_AIM, [JUDGE_HIDE] = ACE_HIDE, [JUDGE_LEAVE] = ACE_LEAVE};
    Features more;
    if (uses_tables(ace)) {
        more = situation_weights(ace->tables->by_judgement[judgement], sub, other);
    }
    tactics_score_cells(sub, &ace->terrain, &ace_weights[groups[judgement]],
                        uses_tables(ace) ? &more : NULL, scores);
}

static float urge_to_move(const Ace *ace)
{
    /* Steps buy little against a foe that fires blindly. One that feigns it pays with its shots. */
    static const float contempt = 24;
    /* Ace all but never steps soon after a step or at the start, and so a foe can safely take the
     * best cells first. Admiral's tables start from a real chance, and learn where to use it. */
    static const float least_urge = -5;
    const Features features = tactics_move_features(&ace->own, &ace->foe);
    float urge = tactics_urge_to_move(&ace->own, &ace->foe, &features, &ace_weights[ACE_MOVE]);
    if (uses_tables(ace)) {
        const Features more =
            situation_weights(ace->tables->by_judgement[JUDGE_MOVE], &ace->own, &ace->foe);
        urge = MAX(urge, least_urge) + features_dot(&features, &more);
    }
    return urge - contempt * ace->own.waste * (1 - ace->own.chase);
}

static void weigh_up_moving(const Ace *ace, Grid *chances)
{
    /* A foe that stays to trade sure hits loses the trade, unless it has more lives. */
    if (ace->foe.lives <= ace->own.lives && public_state_is_certain(&ace->foe)) {
        grid_fill(chances, ace->terrain.colour.size, 0);
        return;
    }
    const float urge = urge_to_move(ace);
    score_cells(ace, JUDGE_LEAVE, &ace->own, &ace->foe, chances);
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
    score_cells(ace, JUDGE_AIM, &ace->foe, &ace->own, weights);
    for (int slot = GRID_MARGIN; slot < weights->end; slot += GRID_LANES) {
        const LaneMask possible = grid_load(&ace->foe.belief.odds, slot) > 0;
        grid_store(weights, slot, lanes_where(possible, approx_exp(grid_load(weights, slot))));
    }
}

void ace_draft_step(const Belief *moving, const Terrain *terrain, PublicState *own)
{
    Grid appeal;
    flatten_step(&moving->odds, terrain, NULL, DRAFT_ROUNDS, &appeal);
    own->belief = *moving;
    public_state_step(own, terrain, &appeal);
}

static void steer(void *memory, const View *view, Grid *appeal)
{
    (void)view;
    Ace *ace = memory;
    /* Flat odds would leave some cells better targets than others, so it goes there less often. */
    Belief moving = ace->own.belief;
    belief_weigh(&moving, &ace->chances, true);
    PublicState draft = ace->own;
    ace_draft_step(&moving, &ace->terrain, &draft);
    Grid scores;
    score_cells(ace, JUDGE_HIDE, &draft, &ace->foe, &scores);
    avoid_foreseen_shots(ace, true, &scores);
    flatten_step(&moving.odds, &ace->terrain, &scores, OWN_ROUNDS_PER_ROW * scores.size,
                 &ace->appeal);
    *appeal = ace->appeal;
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
        if (uses_tables(ace)) {
            /* A foe that knows our odds steps where they threaten it, and so gives itself away. */
            Grid threat;
            aim(ace, view, &threat);
            public_state_flee(&ace->foe, &ace->terrain, &threat);
        }
        flatten_step(&ace->foe.belief.odds, &ace->terrain, NULL, FOE_ROUNDS, &appeal);
        public_state_step(&ace->foe, &ace->terrain, &appeal);
    }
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
    .start = start,
    .choose = choose,
    .policy = &policy,
};

const Player player_admiral = {
    .name = "admiral",
    .summary = "plays like ace, but is trained for each board and follows a foe that dodges",
    .difficulty = "hardest",
    .version = 1,
    .memory_size = sizeof(Ace),
    .settings = admiral_tables,
    .start = start,
    .choose = choose,
    .policy = &policy,
};
