#include "sim/subhunt/train/critic.h"

#include "stats/matrix.h"
#include "subhunt/players/ace/approx.h"

enum { SHARED_INPUTS = 2, COVER_INPUTS = (CRITIC_INPUTS - SHARED_INPUTS) / SIDE_COUNT };

Cover cover_of(const PublicState *state, const Terrain *terrain, const Grid *whereabouts)
{
    return (Cover){.lives = state->lives,
                   .opening = state->opening,
                   .peak = state->peak,
                   .room = state->room,
                   .next_room = state->next_room,
                   .full_room = state->full_room,
                   .exposure = grid_dot(whereabouts, &terrain->exposure),
                   .risk = grid_dot(whereabouts, &state->belief.odds)};
}

Cover cover_after_hit(Cover cover, const Terrain *terrain, Cell cell)
{
    const int size = terrain->colour.size;
    return (Cover){.lives = cover.lives - 1,
                   .peak = 1,
                   .room = 1,
                   .next_room = (float)steps_from(cell, size).count,
                   .full_room = (float)(size * size) / 2,
                   .exposure = grid_at(&terrain->exposure, cell),
                   .risk = 1};
}

Cover cover_after_miss(Cover cover, float chance)
{
    const float left = MAX(1 - chance, cover.peak);
    cover.peak /= left;
    cover.risk /= left;
    cover.room = MAX(cover.room * left, 1);
    return cover;
}

/* If every hit were the toss of a coin. */
typedef struct {
    float chance; /* that the champion wins */
    float stake;  /* what the next toss does to that */
} CoinRace;

static CoinRace race_of(const Position *position)
{
    const int lives = position->covers[SIDE_CHAMPION].lives;
    const int tosses = lives + position->covers[SIDE_RIVAL].lives - 1;
    float term = 1;
    for (int i = 0; i < tosses; i++) {
        term /= 2;
    }
    CoinRace race = {0};
    for (int lost = 0; lost < lives; lost++) {
        race.chance += term;
        race.stake = 2 * term * (float)(tosses - lost) / (float)tosses;
        term *= (float)(tosses - lost) / (float)(lost + 1);
    }
    return race;
}

static float chase_of(const Cover *cover)
{
    return 1 - approx_log2(cover->room) / approx_log2(cover->full_room);
}

/* A position is worth the chance of its race, plus its stake times the weighted sum of these. */
static void find_inputs(const Position *position, CoinRace race, float inputs[CRITIC_INPUTS])
{
    const float chases[] = {chase_of(&position->covers[0]), chase_of(&position->covers[1])};
    inputs[0] = 1;
    inputs[1] = race.chance - 0.5F;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const Cover *cover = &position->covers[side];
        const float chase = chases[side];
        const float last_life = (float)(cover->lives == 1);
        const float own[COVER_INPUTS] = {
            chase,
            chase * chase,
            cover->peak,
            cover->risk,
            1 / cover->next_room,
            cover->opening,
            approx_log2(cover->peak * cover->full_room) * cover->opening,
            cover->exposure * chase,
            cover->peak * chases[!side],
            cover->exposure,
            last_life,
            last_life * chase,
            last_life * cover->peak,
            last_life * cover->exposure * chase,
            (float)(cover->lives == 2),
        };
        memcpy(&inputs[SHARED_INPUTS + side * COVER_INPUTS], own, sizeof own);
    }
}

float critic_value(const Critic *critic, const Position *position)
{
    if (position->covers[SIDE_CHAMPION].lives == 0 || position->covers[SIDE_RIVAL].lives == 0) {
        return (float)(position->covers[SIDE_RIVAL].lives == 0);
    }
    const CoinRace race = race_of(position);
    const float *weights = critic->weights[position->to_move];
    float inputs[CRITIC_INPUTS];
    find_inputs(position, race, inputs);
    Sum sum = {0};
    for (int i = 0; i < CRITIC_INPUTS; i += GRID_LANES) {
        sum_add(&sum, *(const Lanes *)&weights[i] * *(const Lanes *)&inputs[i]);
    }
    return race.chance + race.stake * sum_total(sum);
}

void critic_sums_add(CriticSums *sums, const Position *position, float value)
{
    const CoinRace race = race_of(position);
    float inputs[CRITIC_INPUTS];
    find_inputs(position, race, inputs);
    for (int i = 0; i < CRITIC_INPUTS; i++) {
        const float input = race.stake * inputs[i];
        sums->targets[position->to_move][i] += input * (value - race.chance);
        for (int j = 0; j < CRITIC_INPUTS; j++) {
            sums->products[position->to_move][i][j] += input * race.stake * inputs[j];
        }
    }
}

void critic_learn(Critic *critic, const CriticSums *sums)
{
    static const float remembered = 0.95F;
    /* This keeps the fit unique where inputs are missing or alike. */
    static const double ridge = 0.05;
    for (int side = 0; side < SIDE_COUNT; side++) {
        double inverse[CRITIC_INPUTS * CRITIC_INPUTS];
        float *targets = critic->recent.targets[side];
        for (int i = 0; i < CRITIC_INPUTS; i++) {
            float *products = critic->recent.products[side][i];
            targets[i] = remembered * targets[i] + sums->targets[side][i];
            for (int j = 0; j < CRITIC_INPUTS; j++) {
                products[j] = remembered * products[j] + sums->products[side][i][j];
                inverse[i * CRITIC_INPUTS + j] =
                    products[j] * (i == j ? 1.0001 : 1) + (i == j ? ridge : 0);
            }
        }
        matrix_invert(inverse, CRITIC_INPUTS);
        for (int i = 0; i < CRITIC_INPUTS; i++) {
            double weight = 0;
            for (int j = 0; j < CRITIC_INPUTS; j++) {
                weight += inverse[i * CRITIC_INPUTS + j] * targets[j];
            }
            critic->weights[side][i] = (float)weight;
        }
    }
}
