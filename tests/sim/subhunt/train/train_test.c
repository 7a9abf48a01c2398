#include "sim/subhunt/exploit/initial_weights.h"
#include "sim/subhunt/train/lesson.h"
#include "sim/subhunt/train/natural_gradient.h"
#include "subhunt/roster.h"

#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <math.h>

static const SubhuntRules rules = {5, 3, SUBHUNT_TOURNAMENT_TURN_LIMIT};

/* Games against an exploiter, in ten rounds, after each of which the critic learns. */
static Lesson play(const AdmiralTables *tables, Critic *critic, double *variance)
{
    static AdmiralTables boards[ADMIRAL_BOARD_COUNT];
    boards[admiral_board(rules.size)] = *tables;
    Player champion = player_admiral;
    champion.settings = boards;
    const ExploiterSettings settings = {&champion, exploiter_starts[0].weights.values};
    const Player rival = exploiter_player(&settings);
    enum { ROUNDS = 10 };
    const int games = is_instrumented() ? 6 : 30;
    Buffer turns = {0};
    Lesson all = {0};
    double squares = 0;
    double sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Lesson lesson = {0};
        for (int i = 0; i < games; i++) {
            Match match;
            match_start(&match, rules, rng_derive((uint64_t)round, (uint64_t)i));
            const double score =
                lesson_play(&lesson, &match, &rival, (Seat)(i % 2), &champion, critic, &turns);
            sum += score / (ROUNDS * games);
            squares += score * score / (ROUNDS * games);
        }
        critic_learn(critic, &lesson.critic);
        lesson_add(&all, 1, &lesson);
    }
    buffer_free(&turns);
    *variance = squares - sum * sum;
    return all;
}

Test(lesson, a_critic_that_has_learnt_takes_most_of_the_luck_out_of_a_score)
{
    Critic critic = {0};
    double variance;
    play(&(AdmiralTables){0}, &critic, &variance);
    play(&(AdmiralTables){0}, &critic, &variance);
    cr_expect_lt(variance, 0.25 / 8);
}

Test(lesson, the_slope_of_each_judgement_leads_back_from_a_blunder)
{
    const struct {
        Judgement judgement;
        int feature;
        float weight;
    } blunders[] = {
        {JUDGE_AIM, FEATURE_LIKELY, -8},     /* it fires where the foe is least likely */
        {JUDGE_HIDE, FEATURE_EXPOSURE, -2},  /* it hugs the walls */
        {JUDGE_LEAVE, FEATURE_EXPOSURE, -5}, /* it never leaves them */
        {JUDGE_MOVE, URGE_ALWAYS, 6},        /* it seldom stops to fire */
        {JUDGE_MOVE, URGE_ALWAYS, -12},      /* it seldom steps */
    };
    for (size_t i = 0; i < COUNT_OF(blunders); i++) {
        AdmiralTables tables = {0};
        tables.by_judgement[blunders[i].judgement][blunders[i].feature] = blunders[i].weight;
        Critic critic = {0};
        double variance;
        const Lesson lesson = play(&tables, &critic, &variance);
        const float slope =
            lesson.champion.by_judgement[blunders[i].judgement][blunders[i].feature];
        cr_expect(is_instrumented() ? isfinite(slope) : slope * blunders[i].weight < 0, "%zu: %g",
                  i, slope);
    }
}

Test(natural_gradient, it_climbs_a_noisy_hill_whatever_its_scale)
{
    const float scales[] = {1e-3F, 1e3F};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        Rng rng = rng_from_seed(1);
        NaturalGradient gradient = {0};
        float table[TABLE_SIZE] = {0};
        for (int step = 0; step < 200; step++) {
            float slopes[TABLE_SIZE];
            for (int j = 0; j < TABLE_SIZE; j++) {
                slopes[j] =
                    scales[i] * ((float)(j == 40) - table[j] + (float)rng_unit(&rng) - 0.5F);
            }
            natural_gradient_step(&gradient, table, slopes, 0.003);
        }
        cr_expect_float_eq(table[40], 1, 0.2);
        cr_expect_float_eq(table[41], 0, 0.2);
    }
}
