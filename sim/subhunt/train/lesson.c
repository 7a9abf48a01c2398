#include "sim/subhunt/train/lesson.h"

#include "sim/subhunt/exploit/duel.h"

/* Neighbouring positions are so alike that the critic learns as much from some of them. */
enum { TURNS_PER_SAMPLE = 3 };

typedef struct {
    Position position; /* before it */
    float value;       /* of that */
    Event event;
    /* For a shot: the cell that would have been a hit, the chance of one, and its worth to the
     * champion against that of a miss. */
    Cell cell;
    float chance;
    float worth;
    union {
        Exploration exploration; /* in the rival's turn */
        struct {                 /* in the champion's */
            PublicState own;
            PublicState foe;
            TurnOdds odds;
        };
    };
} LessonTurn;

static Position position_of(const Duel *duel, Side to_move)
{
    const Ace *ace = duel_target_memory(duel);
    Belief rival = ace->foe.belief;
    belief_shot(&rival, (Event){EVENT_HIT, duel->match->views[duel->seat].at});
    return (Position){{[SIDE_CHAMPION] = cover_of(&ace->own, &ace->terrain, &ace->own.belief.odds),
                       [SIDE_RIVAL] = cover_of(&ace->foe, &ace->terrain, &rival.odds)},
                      to_move};
}

static float worth_of_hit(const LessonTurn *turn, const Terrain *terrain, const Critic *critic,
                          float missed_odds)
{
    const Side prey = turn->position.to_move == SIDE_RIVAL ? SIDE_CHAMPION : SIDE_RIVAL;
    Position hit = turn->position;
    hit.to_move = prey;
    Position miss = hit;
    hit.covers[prey] = cover_after_hit(hit.covers[prey], terrain, turn->cell);
    miss.covers[prey] = cover_after_miss(miss.covers[prey], missed_odds);
    return critic_value(critic, &hit) - critic_value(critic, &miss);
}

static void play_turn(LessonTurn *turn, Duel *duel, const Critic *critic)
{
    const Side side = duel->match->to_move == duel->seat ? SIDE_RIVAL : SIDE_CHAMPION;
    const Ace *ace = duel_target_memory(duel);
    turn->position = position_of(duel, side);
    turn->value = critic_value(critic, &turn->position);
    if (side == SIDE_RIVAL) {
        const Belief before = ace->own.belief;
        turn->event = duel_play_rival(duel, &turn->exploration);
        turn->cell = turn->event.target;
        turn->chance = belief_odds(&before, turn->cell);
    } else {
        turn->own = ace->own;
        turn->foe = ace->foe;
        turn->event = duel_play_target(duel);
        turn->odds = *duel_odds(duel);
        turn->cell = duel->match->views[duel->seat].at;
        turn->chance = grid_at(&turn->odds.weights, turn->cell);
    }
    /* The worth must not depend on where the champion's shot fell, or its luck would have a bias.
     */
    const float missed_odds = side == SIDE_RIVAL ? turn->chance : 1 / turn->foe.room;
    turn->worth =
        event_is_shot(turn->event) ? worth_of_hit(turn, &ace->terrain, critic, missed_odds) : 0;
}

static void table_add(float *table, const Situation *situation, const Features *slopes,
                      float factor)
{
    for (size_t row = 0; row < FACTOR_COUNT; row++) {
        features_add(&table[row * FEATURE_COUNT], factor * situation->factors[row], slopes->values);
    }
}

/* Goes through a game from its end. */
typedef struct {
    Lesson *lesson;
    const Terrain *terrain;
    float advantage; /* how much better things went for the champion than the critic thought */
    Grid by_cell;    /* and how much better than that, if it had been on each cell */
} Hindsight;

static void learn_cells(Hindsight *hindsight, Judgement judgement, const PublicState *sub,
                        const PublicState *other, const Grid *worth)
{
    const Situation situation = situation_of(sub, other);
    const Features slopes = cell_features_slopes(sub, hindsight->terrain, worth);
    table_add(hindsight->lesson->champion.by_judgement[judgement], &situation, &slopes, 1);
}

static void review_rival_shot(Hindsight *hindsight, const LessonTurn *turn)
{
    /* Only a miss shows what the other cells were worth, so it counts for the hits too. */
    const bool seen = turn->event.kind == EVENT_MISS && turn->chance < 1;
    const float scale = seen ? 1 / (1 - turn->chance) : 0;
    Grid *by_cell = &hindsight->by_cell;
    for (int slot = GRID_MARGIN; slot < by_cell->end; slot += GRID_LANES) {
        grid_store(by_cell, slot, scale * grid_load(by_cell, slot) - turn->worth * turn->chance);
    }
    grid_set(by_cell, turn->cell, turn->worth * (1 - turn->chance));
}

static void review_aim(Hindsight *hindsight, const LessonTurn *turn)
{
    const float expected = turn->worth * turn->chance;
    Grid worth = turn->odds.weights;
    grid_scale(&worth, -(hindsight->advantage + expected));
    grid_set(&worth, turn->event.target,
             grid_at(&worth, turn->event.target) + hindsight->advantage);
    grid_set(&worth, turn->cell, grid_at(&worth, turn->cell) + expected);
    learn_cells(hindsight, JUDGE_AIM, &turn->foe, &turn->own, &worth);
}

/* Replaces each value by the mean of those around it, each counting by its weight. */
static void average_around(Grid *values, const Grid *weights)
{
    Grid weighted;
    grid_begin(&weighted, values->size);
    for (int slot = GRID_MARGIN; slot < values->end; slot += GRID_LANES) {
        grid_store(&weighted, slot, grid_load(values, slot) * grid_load(weights, slot));
    }
    for (int slot = GRID_MARGIN; slot < values->end; slot += GRID_LANES) {
        grid_store(values, slot,
                   grid_around(&weighted, slot) / (grid_around(weights, slot) + GRID_TINY));
    }
}

static void review_step(Hindsight *hindsight, const LessonTurn *turn, const Belief *moving)
{
    const Grid *appeal = &turn->odds.weights;
    Grid leaving;
    grid_begin(&leaving, appeal->size);
    for (int slot = GRID_MARGIN; slot < leaving.end; slot += GRID_LANES) {
        grid_store(&leaving, slot,
                   grid_load(&moving->odds, slot) / (grid_around(appeal, slot) + GRID_TINY));
    }
    /* Odds can only shift between cells that share a source. So a cell is compared with those that
     * a few rounds of Sinkhorn's method would take its odds from. */
    Grid worth = hindsight->by_cell;
    for (int round = 0; round < appeal->size; round++) {
        average_around(&worth, appeal);
        average_around(&worth, &leaving);
    }
    for (int slot = GRID_MARGIN; slot < worth.end; slot += GRID_LANES) {
        const Lanes arriving = grid_load(appeal, slot) * grid_around(&leaving, slot);
        grid_store(&worth, slot,
                   arriving * (grid_load(&worth, slot) - grid_load(&hindsight->by_cell, slot)));
    }
    PublicState draft = turn->own;
    ace_draft_step(moving, hindsight->terrain, &draft);
    learn_cells(hindsight, JUDGE_HIDE, &draft, &turn->foe, &worth);
    average_around(&hindsight->by_cell, appeal);
}

static void review_champion(Hindsight *hindsight, const LessonTurn *turn)
{
    const bool moved = turn->event.kind == EVENT_MOVED;
    const Grid *chances = &turn->odds.move_chances;
    Belief after = turn->own.belief;
    belief_weigh(&after, chances, moved);
    if (moved) {
        review_step(hindsight, turn, &after);
    } else {
        review_aim(hindsight, turn);
    }
    const float usual = grid_dot(&turn->own.belief.odds, chances);
    const float scale = 1 / ((moved ? usual : 1 - usual) + GRID_TINY);
    Grid worth;
    grid_begin(&worth, chances->size);
    for (int slot = GRID_MARGIN; slot < worth.end; slot += GRID_LANES) {
        const Lanes chance = grid_load(chances, slot);
        const Lanes gain = hindsight->advantage + grid_load(&hindsight->by_cell, slot);
        const Lanes odds = grid_load(&after.odds, slot);
        grid_store(&worth, slot, odds * ((float)moved - chance) * gain);
        grid_store(&hindsight->by_cell, slot,
                   lanes_where(odds > 0, (moved ? chance : 1 - chance) * scale * gain -
                                             hindsight->advantage));
    }
    learn_cells(hindsight, JUDGE_LEAVE, &turn->own, &turn->foe, &worth);
    const Situation situation = situation_of(&turn->own, &turn->foe);
    const Features features = tactics_move_features(&turn->own, &turn->foe);
    table_add(hindsight->lesson->champion.by_judgement[JUDGE_MOVE], &situation, &features,
              grid_sum(&worth));
}

static void review_rival(Hindsight *hindsight, const LessonTurn *turn, bool exploiting)
{
    for (int choice = 0; exploiting && choice < CHOICE_COUNT; choice++) {
        table_add(hindsight->lesson->exploiter[choice], &turn->exploration.situations[choice],
                  &turn->exploration.slopes[choice], -hindsight->advantage);
    }
    if (event_is_shot(turn->event)) {
        review_rival_shot(hindsight, turn);
    }
}

static double review(Lesson *lesson, const Duel *duel, const LessonTurn *turns, int count)
{
    static const float scores[] = {[RESULT_WIN] = 1, [RESULT_DRAW] = 0.5F, [RESULT_LOSS] = 0};
    const Ace *ace = duel_target_memory(duel);
    /* This share of a turn's surprise is put down to the turn before. It reaches back about as far
     * as a search lasts: less would trust the critic too much, and more would be noisier. */
    const int size = ace->terrain.colour.size;
    const float credit = 1 - 1 / (float)(size * size);
    Hindsight hindsight = {.lesson = lesson, .terrain = &ace->terrain};
    grid_fill(&hindsight.by_cell, size, 0);
    float next_value = scores[match_result(duel->match, seat_other(duel->seat))];
    double score = 1 - next_value;
    for (int i = count - 1; i >= 0; i--) {
        const LessonTurn *turn = &turns[i];
        const float luck = ((float)(turn->event.kind == EVENT_HIT) - turn->chance) * turn->worth;
        score += luck;
        hindsight.advantage = next_value - turn->value - luck + credit * hindsight.advantage;
        next_value = turn->value;
        if (turn->position.to_move == SIDE_CHAMPION) {
            review_champion(&hindsight, turn);
        } else {
            review_rival(&hindsight, turn, duel->exploiting);
        }
        if (duel->match->seed % TURNS_PER_SAMPLE == (uint64_t)(i % TURNS_PER_SAMPLE)) {
            critic_sums_add(&lesson->critic, &turn->position, turn->value + hindsight.advantage);
        }
    }
    return score;
}

double lesson_play(Lesson *lesson, Match *match, const Player *rival, Seat seat,
                   const Player *champion, const Critic *critic, Buffer *turns)
{
    Duel duel;
    duel_start(&duel, match, rival, seat, champion);
    buffer_clear(turns);
    int count = 0;
    for (; match->end == END_NONE; count++) {
        LessonTurn *turn = (void *)buffer_extend(turns, sizeof *turn);
        if (!turn) {
            return 0;
        }
        play_turn(turn, &duel, critic);
    }
    return review(lesson, &duel, (const void *)turns->data, count);
}

void lesson_add(Lesson *sum, float factor, const Lesson *more)
{
    /* A lesson holds nothing but floats. */
    float *restrict sums = (void *)sum;
    const float *restrict terms = (const void *)more;
    for (size_t i = 0; i < sizeof *sum / sizeof *sums; i++) {
        sums[i] += factor * terms[i];
    }
}
