#include "subhunt/policy.h"
#include "subhunt/roster.h"
#include "subhunt/runner.h"

#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <inttypes.h>
#include <math.h>

static const SubhuntRules standard = {7, 5, SUBHUNT_TOURNAMENT_TURN_LIMIT};

typedef struct {
    double score; /* of the first-named */
    double turns; /* of a match, both sides */
    int forfeits;
} Series;

static Series play_series(const Player *a, const Player *b, SubhuntRules rules, int games)
{
    Series series = {0};
    for (int i = 0; i < games; i++) {
        const Seat seat = i % 2 == 0 ? SEAT_FIRST : SEAT_SECOND;
        Match match;
        match_start(&match, rules, rng_derive(1, (uint64_t)i));
        runner_play_out(&match, seat == SEAT_FIRST ? a : b, seat == SEAT_FIRST ? b : a, NULL);
        series.score += (double)(match_result(&match, seat) == RESULT_WIN) / games;
        series.turns += (double)(match.views[0].turns + match.views[1].turns) / games;
        series.forfeits += match.end == END_FORFEIT;
    }
    return series;
}

/* Four standard errors of a share. */
static double slack(double share, int count)
{
    return 4 * sqrt(share * (1 - share) / count);
}

Test(players, random_and_classic_reach_the_known_win_rates_and_lengths)
{
    const struct {
        const Player *a, *b;
        double score, turns;
    } cases[] = {
        {&player_classic, &player_random, 0.918, 349},
        {&player_classic, &player_classic, 0.5, 269},
        {&player_random, &player_random, 0.5, 740},
    };
    const int games = is_instrumented() ? 500 : 20000;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Series series = play_series(cases[i].a, cases[i].b, standard, games);
        cr_expect_float_eq(series.score, cases[i].score, slack(cases[i].score, games));
        /* A match's length spreads by less than half its mean. */
        cr_expect_float_eq(series.turns, cases[i].turns, 2 * cases[i].turns / sqrt(games));
    }
}

Test(players, each_beats_the_one_before_by_the_promised_margin)
{
    const struct {
        const Player *a, *b;
        double score;
    } cases[] = {
        {&player_tracker, &player_classic, 0.96},
        {&player_ace, &player_classic, 0.97},
        {&player_ace, &player_tracker, 0.70},
    };
    const int games = is_instrumented() ? 100 : 10000;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double score = play_series(cases[i].a, cases[i].b, standard, games).score;
        cr_expect_geq(score, cases[i].score - slack(cases[i].score, games), "%zu: %g", i, score);
    }
}

Test(players, each_level_scores_62_to_85_percent_against_the_one_below)
{
    if (is_instrumented()) {
        cr_skip_test("it takes too many games");
    }
    const int games = 100; /* `make bench` plays more */
    for (int i = 1; i < LEVEL_COUNT; i++) {
        const Series series =
            play_series(&player_levels[i], &player_levels[i - 1], standard, games);
        cr_expect(series.score >= 0.62 && series.score <= 0.85, "%s: %g", player_levels[i].name,
                  series.score);
    }
}

Test(players, the_ladder_holds_everyone_and_goes_from_easy_to_hard)
{
    const int games = is_instrumented() ? 4 : 160;
    for (size_t i = 0; i < roster_count(); i++) {
        int rungs = 0;
        for (size_t rung = 0; rung < roster_count(); rung++) {
            rungs += roster_rung(rung) == roster_at(i);
        }
        cr_expect_eq(rungs, 1, "%s", roster_at(i)->name);
        const double score =
            play_series(roster_rung(i), roster_rung(i - (i > 0)), standard, games).score;
        cr_expect_geq(score, 0.5 - slack(0.5, games), "%s: %g", roster_rung(i)->name, score);
    }
}

Test(players, all_play_legally_on_every_board_and_to_any_score)
{
    for (int size = SUBHUNT_MIN_SIZE; size <= SUBHUNT_MAX_SIZE; size++) {
        for (size_t k = 0; k <= ROSTER_BASIC_COUNT; k++) {
            /* The levels take turns. */
            const size_t i = k < ROSTER_BASIC_COUNT ? k : k + (size_t)size % LEVEL_COUNT;
            const int wins[] = {1, 2, SUBHUNT_MAX_WIN};
            const SubhuntRules rules = {size, wins[size % 3], is_instrumented() ? 200 : 2000};
            cr_expect_eq(play_series(roster_at(i), &player_ace, rules, 2).forfeits, 0);
            cr_expect_leq(roster_at(i)->memory_size, PLAYER_MEMORY_LIMIT);
        }
    }
}

/* Every action of a few games against `random`, and then against itself, in one number. */
static uint64_t fingerprint(const Player *player)
{
    const SubhuntRules rules[] = {standard, {3, 9, 0}, {16, 2, 0}, {8, 1, 0}, standard, {4, 20, 0}};
    uint64_t print = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(rules); i++) {
        Match match;
        match_start(&match, rules[i / 2], i);
        Agent agents[SEAT_COUNT];
        Runner runner = {.match = &match};
        runner_seat(&runner, SEAT_FIRST, player, &agents[SEAT_FIRST]);
        runner_seat(&runner, SEAT_SECOND, i % 2 ? player : &player_random, &agents[SEAT_SECOND]);
        while (match.end == END_NONE) {
            const View *view = &match.views[match.to_move];
            runner_step(&runner);
            const Cell cell = view->own.kind == EVENT_MOVED ? view->at : view->own.target;
            print = rng_derive(print, (uint64_t)cell_index(cell, 16) * 4 + view->own.kind);
        }
    }
    return print;
}

Test(players, a_version_always_plays_the_same_games)
{
    const struct {
        const char *name;
        int version;
        uint64_t print;
    } pins[] = {
        {"random", 1, 0xBA2E63C2D2C588CB},  {"classic", 1, 0x6B6BEF9DB8935A3D},
        {"tracker", 1, 0xC4017B0AA5FDB48D}, {"ace", 1, 0xBD4B37B6140D4F4B},
        {"admiral", 1, 0x4E950D5D2896E7EF}, {"level1", 1, 0x2ED048B05E025BBA},
        {"level2", 1, 0x62AB6330DD387CF3},  {"level3", 1, 0x569754411F1AE9E6},
        {"level4", 1, 0xE9D8DDDB65C45381},  {"level5", 1, 0x2992F72CCCBC1108},
        {"level6", 1, 0x0E37AF00ED87A991},  {"level7", 1, 0xF4A643156B5F5027},
        {"level8", 1, 0x686782911C421191},  {"level9", 1, 0xBD4B37B6140D4F4B},
    };
    cr_assert_eq(COUNT_OF(pins), roster_count());
    for (size_t i = 0; i < (is_instrumented() ? ROSTER_BASIC_COUNT : COUNT_OF(pins)); i++) {
        const Player *player = roster_at(i);
        cr_expect_str_eq(player->name, pins[i].name);
        cr_expect(player->version == pins[i].version && fingerprint(player) == pins[i].print,
                  "%s now plays 0x%016" PRIX64 ": raise its version, and pin both", player->name,
                  fingerprint(player));
    }
}

Test(players, they_are_found_by_name_in_any_case)
{
    Error error;
    cr_expect_eq(roster_find(span_of("ACE"), &error), &player_ace);
    cr_expect_null(roster_find(span_of("king"), &error));
    expect_contains(error.text, "random, classic, tracker, ace, admiral or level1 to level9");
}

/* The odds of each action in one position: shots by cell, and then steps by direction. */
enum { SIZE = 4, CELLS = SIZE * SIZE, ACTIONS = CELLS + DIRECTION_COUNT };

static void stated_odds(Agent agent, const View *view, double odds[ACTIONS])
{
    const Policy *policy = agent.player->policy;
    Grid aim;
    Grid appeal;
    Grid chances;
    policy->observe(agent.memory, view);
    policy->move_chances(agent.memory, view, &chances);
    const double move = grid_at(&chances, view->at);
    policy->aim(agent.memory, view, &aim);
    policy->steer(agent.memory, view, &appeal);
    for (int i = 0; i < CELLS; i++) {
        odds[i] = (1 - move) * grid_at(&aim, cell_at_index(i, SIZE)) / grid_sum(&aim);
    }
    const double around = grid_around_cell(&appeal, view->at);
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        odds[CELLS + i] = move * grid_at(&appeal, cell_step(view->at, (Direction)i)) / around;
    }
}

static bool plays_by(const Agent *agent, const View *view, const double odds[ACTIONS])
{
    const int rolls = is_instrumented() ? 100 : 3000;
    int counts[ACTIONS] = {0};
    Agent copy = *agent;
    for (int i = 0; i < rolls; i++) {
        memcpy(copy.memory, agent->memory, agent->player->memory_size);
        const Action action = agent_choose(&copy, view);
        counts[action.kind == ACTION_FIRE ? cell_index(action.target, SIZE)
                                          : CELLS + (int)action.direction]++;
    }
    bool fits = true;
    for (int i = 0; i < ACTIONS; i++) {
        const double allowed = odds[i] < 1e-6 ? 1e-6 : slack(fmin(odds[i], 1), rolls) + 4.0 / rolls;
        fits &= fabs((double)counts[i] / rolls - odds[i]) <= allowed;
    }
    return fits;
}

Test(players, each_plays_by_the_policy_that_it_states)
{
    /* The levels are one player, so one of them stands for all. */
    for (size_t i = 0; i <= ROSTER_BASIC_COUNT; i++) {
        const Player *player = i < ROSTER_BASIC_COUNT ? roster_at(i) : &player_levels[6];
        Match match;
        match_start(&match, (SubhuntRules){SIZE, 12, 0}, 3);
        Agent agents[SEAT_COUNT];
        Runner runner = {.match = &match};
        runner_seat(&runner, SEAT_FIRST, player, &agents[SEAT_FIRST]);
        runner_seat(&runner, SEAT_SECOND, &player_tracker, &agents[SEAT_SECOND]);
        bool fits = true;
        for (; match.end == END_NONE; runner_step(&runner)) {
            if (match.to_move == SEAT_FIRST) {
                double odds[ACTIONS];
                stated_odds(agents[SEAT_FIRST], &match.views[SEAT_FIRST], odds);
                fits &= plays_by(&agents[SEAT_FIRST], &match.views[SEAT_FIRST], odds);
            }
        }
        cr_expect(fits, "%s", player->name);
    }
}

/* The odds of the turn that follows a history, in which the player never leaves `at`. */
static void odds_after(const Player *player, Cell at, const Event (*history)[2], int turns,
                       double odds[ACTIONS])
{
    Match match;
    match_start(&match, (SubhuntRules){SIZE, 5, 0}, 1);
    Agent agent;
    agent_start(&agent, player, &match, SEAT_FIRST);
    View view = {.rules = match.views[0].rules, .at = at};
    for (int i = 0; i < turns; i++) {
        view.own = history[i][0];
        view.foe = history[i][1];
        stated_odds(agent, &view, odds);
        agent_choose(&agent, &view);
    }
}

Test(players, classic_runs_for_three_turns_and_chases_for_two)
{
    const Event miss = {EVENT_MISS, {3, 3}};
    const Event history[][2] = {
        {{EVENT_HIT, {0, 2}}, {EVENT_HIT, {1, 1}}}, {miss, miss}, {miss, miss}, {miss, miss}};
    const double running[] = {2.0 / 3, 2.0 / 3, 2.0 / 3, 0};
    const double at_the_hit[] = {1.0 / 4, 1.0 / 4, 1.0 / CELLS, 1.0 / CELLS};
    const double next_to_it[] = {3.0 / 4 / 3, 3.0 / 4 / 3, 1.0 / CELLS, 1.0 / CELLS};
    for (int turn = 0; turn < 4; turn++) {
        double odds[ACTIONS];
        odds_after(&player_classic, (Cell){2, 1}, history, turn + 1, odds);
        cr_expect_float_eq(odds[CELLS + DIRECTION_LEFT], 0, 1e-6);
        cr_expect_float_eq(odds[CELLS + DIRECTION_UP], running[turn] / 3, 1e-6);
        cr_expect_float_eq(odds[8], (1 - running[turn]) * at_the_hit[turn], 1e-6);
        cr_expect_float_eq(odds[9], (1 - running[turn]) * next_to_it[turn], 1e-6);
    }
    /* From this corner no step leads further away. */
    double odds[ACTIONS];
    odds_after(&player_classic, (Cell){0, 0}, history, 1, odds);
    cr_expect_float_eq(odds[CELLS + DIRECTION_RIGHT], 1.0 / 3, 1e-6);
}

Test(players, tracker_fires_at_the_likeliest_cells_alike)
{
    const Event moved = {.kind = EVENT_MOVED};
    const Event history[][2] = {{{EVENT_HIT, {0, 0}}, moved}, {{EVENT_MISS, {1, 0}}, moved}};
    double odds[ACTIONS];
    odds_after(&player_tracker, (Cell){3, 3}, history, 1, odds);
    cr_expect(odds[1] == 0.5 && odds[4] == 0.5);
    odds_after(&player_tracker, (Cell){3, 3}, history, 2, odds);
    cr_expect_float_eq(odds[0] + odds[5] + odds[8], 1, 1e-6);
    cr_expect_float_eq(odds[5], 1.0 / 3, 1e-6);
}
