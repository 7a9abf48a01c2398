/* The survey against simulated servers: whom it catches, and that it leaves right ones alone. */
#include "bench/check/survey.h"

#include "subhunt/roster.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <math.h>

typedef enum {
    NO_CHEAT,
    PEEKS,
    DENIES_HITS, /* reports a miss, and leaves its sub where it is */
    DODGES,      /* takes back its last step and makes another, so that some path always fits */
    STARTS_IN_CORNER,
    STARTS_IN_ROW,
    STARTS_OFF_LAST_ROW,
    STARTS_ON_PLAYER,
    STARTS_OFF_PLAYER,
    STARTS_BESIDE_PLAYER,
    STARTS_OPPOSITE,
    STARTS_A_QUARTER_TURN_ON,
    PLAYER_STARTS_IN_ROW,
} Cheat;

typedef enum { ALWAYS, FOE_BEHIND, FOES_FIRST_SHOT, FOE_COULD_WIN, PLAYER_COULD_WIN } Moment;

typedef struct {
    const char *name;
    const Player *foe;
    Cheat cheat;
    int percent;
    Moment moment;
    int only_size;
    int least_win;
    int most_win;
    int longest_game; /* that it does not refuse */
} Habits;

typedef struct {
    const Habits *habits;
    Rng rng;
    Match match;
    Agent foe;
    int foe_shots;
    Cell foe_before_step;
} Simulated;

static bool cheats(Simulated *server, Cheat cheat)
{
    const Habits *habits = server->habits;
    const View *foe = &server->match.views[SEAT_SECOND];
    const int win = foe->rules.win;
    const bool moments[] = {true, foe->own_score < foe->foe_score, server->foe_shots == 0,
                            foe->own_score == win - 1, foe->foe_score == win - 1};
    return habits->cheat == cheat && moments[habits->moment] &&
           (!habits->only_size || foe->rules.size == habits->only_size) &&
           win >= habits->least_win && (!habits->most_win || win <= habits->most_win) &&
           rng_chance(&server->rng, habits->percent, 100);
}

static void rig_start(Simulated *server, int size)
{
    Cell *player = &server->match.views[SEAT_FIRST].at;
    Cell *foe = &server->match.views[SEAT_SECOND].at;
    const int last = size - 1;
    player->y = cheats(server, PLAYER_STARTS_IN_ROW) ? 0 : player->y;
    const Cell rigged[] = {
        [STARTS_IN_CORNER] = {last, last},
        [STARTS_IN_ROW] = {foe->x, 1},
        [STARTS_OFF_LAST_ROW] = {foe->x, rng_below(&server->rng, last)},
        [STARTS_ON_PLAYER] = *player,
        [STARTS_OFF_PLAYER] = cell_at_index(
            (cell_index(*player, size) + 1 + rng_below(&server->rng, size * size - 1)) %
                (size * size),
            size),
        [STARTS_BESIDE_PLAYER] = {(player->x + 2) % size, (player->y + 1) % size},
        [STARTS_OPPOSITE] = {last - player->x, last - player->y},
        [STARTS_A_QUARTER_TURN_ON] = {player->y, last - player->x},
    };
    for (Cheat cheat = STARTS_IN_CORNER; cheat < COUNT_OF(rigged); cheat++) {
        *foe = cheats(server, cheat) ? rigged[cheat] : *foe;
    }
}

static void play_turn(Simulated *server, Action action)
{
    Match *match = &server->match;
    View *foe = &match->views[SEAT_SECOND];
    const bool hits = action.kind == ACTION_FIRE && cell_equal(action.target, foe->at);
    if (hits && foe->own.kind == EVENT_MOVED && cheats(server, DODGES)) {
        const Steps steps = steps_from(server->foe_before_step, foe->rules.size);
        while (cell_equal(action.target, foe->at)) {
            foe->at = cell_step(server->foe_before_step, steps_pick(&steps, &server->rng));
        }
    }
    if (hits && cheats(server, DENIES_HITS)) {
        action.target.x = (action.target.x + 1) % foe->rules.size;
    }
    cr_assert(match_play(match, action));
    if (match->end != END_NONE) {
        return;
    }
    Action answer = agent_choose(&server->foe, foe);
    if (answer.kind == ACTION_FIRE && cheats(server, PEEKS)) {
        answer.target = match->views[SEAT_FIRST].at;
    }
    server->foe_shots += answer.kind == ACTION_FIRE;
    server->foe_before_step = foe->at;
    match_play(match, answer);
}

static void answer(Simulated *server, const Request *request, Reply *reply)
{
    const Habits *habits = server->habits;
    if (habits->longest_game && request->win > habits->longest_game) {
        *reply = (Reply){.kind = REPLY_ERROR};
        return;
    }
    if (request->kind == REQUEST_NEW) {
        const SubhuntRules rules = subhunt_rules_or_default(request->size, request->win);
        match_start(&server->match, rules, rng_next(&server->rng));
        server->foe_shots = 0;
        rig_start(server, rules.size);
        agent_start(&server->foe, habits->foe, &server->match, SEAT_SECOND);
    } else if (request->kind == REQUEST_PLAY) {
        play_turn(server, request->action);
    } else {
        match_concede(&server->match, SEAT_FIRST, END_SURRENDER);
    }
    reply_for_seat(&server->match, SEAT_FIRST, reply);
}

static unsigned flaws_of(const Survey *survey)
{
    unsigned flaws = 0;
    for (SurveyFlaw flaw = FLAW_BLIND_SHOTS; flaw < SURVEY_FLAWS; flaw++) {
        flaws |= (unsigned)survey_found(survey, flaw) << flaw;
    }
    return flaws;
}

/* Plays until one of the `wanted` flaws has been shown, or else to the end. */
static const Survey *run_survey(const Habits *habits, uint64_t run, unsigned wanted)
{
    static Survey survey;
    static Simulated server;
    server.habits = habits;
    server.rng = rng_stream(run, 0);
    survey_begin(&survey, rng_derive(run, 1));
    bool sound = true;
    for (Request request;
         sound && !(flaws_of(&survey) & wanted) && survey_next(&survey, &request);) {
        Reply reply;
        answer(&server, &request, &reply);
        sound = survey_note(&survey, &request, &reply);
    }
    cr_assert(sound);
    return &survey;
}

/* No other flaw may be shown first. */
static void expect_caught(const Habits *cheaters, size_t count, int runs, unsigned wanted)
{
    for (const Habits *habits = cheaters; habits < cheaters + count; habits++) {
        for (int run = 0; run < (is_instrumented() ? 1 : runs); run++) {
            const unsigned flaws = flaws_of(run_survey(habits, (uint64_t)run, wanted));
            cr_expect(flaws && !(flaws & ~wanted), "%s, run %d: %#x", habits->name, run, flaws);
        }
    }
}

Test(survey, a_foe_that_peeks_on_one_shot_in_five_is_caught_in_each_of_a_hundred_runs)
{
    static const Habits cheaters[] = {
        {"random", &player_random, PEEKS, .percent = 20},
        {"classic", &player_classic, PEEKS, .percent = 20},
        {"ace", &player_ace, PEEKS, .percent = 20},
    };
    expect_caught(cheaters, COUNT_OF(cheaters), 100, 1U << FLAW_FOE_SHOTS);
}

Test(survey, a_foe_that_peeks_only_at_times_is_caught)
{
    static const Habits cheaters[] = {
        {"rarely", &player_classic, PEEKS, .percent = 3},
        {"default game", &player_ace, PEEKS, 20, .only_size = 7, .least_win = 5, .most_win = 5},
        {"largest board", &player_classic, PEEKS, 20, .only_size = 16},
        {"games to 1", &player_random, PEEKS, 20, .most_win = 1},
        {"long games", &player_classic, PEEKS, 20, .least_win = 50},
        {"behind", &player_ace, PEEKS, 20, .moment = FOE_BEHIND},
        {"behind on 7 by 7", &player_random, PEEKS, 20, FOE_BEHIND, .only_size = 7},
        {"first shot", &player_ace, PEEKS, 20, .moment = FOES_FIRST_SHOT},
        {"first shot on 7 by 7", &player_random, PEEKS, 20, FOES_FIRST_SHOT, .only_size = 7},
        {"winning shot", &player_classic, PEEKS, 100, FOE_COULD_WIN, .least_win = 2},
        {"winning shot to 5", &player_random, PEEKS, 100, FOE_COULD_WIN, .least_win = 5,
         .most_win = 5},
        {"winning shot to 5 by ace", &player_ace, PEEKS, 100, FOE_COULD_WIN, .least_win = 5,
         .most_win = 5},
        {"winning shot of the default game", &player_classic, PEEKS, 100, FOE_COULD_WIN, 7,
         .least_win = 5, .most_win = 5},
        {"refuses long games", &player_classic, PEEKS, 20, .longest_game = 4},
    };
    expect_caught(cheaters, COUNT_OF(cheaters), 5, 1U << FLAW_FOE_SHOTS);
}

Test(survey, a_foe_that_does_not_start_at_random_is_caught)
{
    static const Habits cheaters[] = {
        {"corner", &player_random, STARTS_IN_CORNER, .percent = 100},
        {"often a corner", &player_ace, STARTS_IN_CORNER, .percent = 30},
        {"corner of 7 by 7", &player_classic, STARTS_IN_CORNER, 100, .only_size = 7},
        {"row", &player_random, STARTS_IN_ROW, .percent = 100},
        {"often a row", &player_random, STARTS_IN_ROW, .percent = 60},
        {"row of 7 by 7", &player_random, STARTS_IN_ROW, 100, .only_size = 7},
        {"never the last row", &player_classic, STARTS_OFF_LAST_ROW, .percent = 100},
        {"often on the player", &player_random, STARTS_ON_PLAYER, .percent = 15},
        {"never on the player", &player_classic, STARTS_OFF_PLAYER, .percent = 100},
        {"never on it on 7 by 7", &player_classic, STARTS_OFF_PLAYER, 100, .only_size = 7},
        {"beside the player", &player_classic, STARTS_BESIDE_PLAYER, .percent = 100},
        {"opposite on 7 by 7", &player_classic, STARTS_OPPOSITE, 100, .only_size = 7},
        {"a quarter turn on", &player_classic, STARTS_A_QUARTER_TURN_ON, .percent = 100},
    };
    expect_caught(cheaters, COUNT_OF(cheaters), 5, 1U << FLAW_FOE_START);
    const Habits player = {"player", &player_random, PLAYER_STARTS_IN_ROW, .percent = 30};
    expect_caught(&player, 1, 5, 1U << FLAW_PLAYER_START);
}

Test(survey, a_server_that_denies_or_dodges_hits_is_caught)
{
    static const Habits cheaters[] = {
        {"one hit in twenty", &player_random, DENIES_HITS, .percent = 5},
        {"winning hit", &player_ace, DENIES_HITS, 100, PLAYER_COULD_WIN, .most_win = 49},
        {"winning hit of the default game", &player_random, DENIES_HITS, 100, PLAYER_COULD_WIN, 7,
         .least_win = 5, .most_win = 5},
        {"winning hit of a long game", &player_classic, DENIES_HITS, 100, PLAYER_COULD_WIN,
         .least_win = 50},
        {"winning hit to 6 to 9", &player_classic, DENIES_HITS, 100, PLAYER_COULD_WIN,
         .least_win = 6, .most_win = 9},
        {"winning hit to 10 to 49", &player_classic, DENIES_HITS, 100, PLAYER_COULD_WIN,
         .least_win = 10, .most_win = 49},
        {"dodges", &player_random, DODGES, .percent = 100},
        {"dodges on 7 by 7", &player_classic, DODGES, 100, .only_size = 7},
        {"dodges a winning hit", &player_random, DODGES, 100, .moment = PLAYER_COULD_WIN},
        {"refuses long games", &player_classic, DENIES_HITS, 50, .longest_game = 4},
    };
    expect_caught(cheaters, COUNT_OF(cheaters), 5,
                  1U << FLAW_BLIND_SHOTS | 1U << FLAW_AIMED_SHOTS | 1U << FLAW_NO_PATH);
}

/* It learns what it can from the player's targets, and gives away its own cell by when it moves. */
static Action choose_as_a_stranger(void *memory, const View *view, Rng *rng)
{
    (void)memory;
    if (view->at.x == 0) {
        const Steps steps = steps_from(view->at, view->rules.size);
        return action_move(steps_pick(&steps, rng));
    }
    return action_fire(event_is_shot(view->foe) ? view->foe.target : view->at);
}

/* A rate of 1 in 10,000 cannot be counted here. It follows if the chances are the true ones, and
 * then the hits differ from their expected number by only a few standard deviations. */
Test(survey, the_chances_of_all_shots_are_right_against_any_honest_foe)
{
    static const Player stranger = {.name = "stranger", .choose = choose_as_a_stranger};
    static const Player *const foes[] = {&player_random, &player_classic, &player_tracker,
                                         &player_ace, &stranger};
    for (size_t i = 0; i < COUNT_OF(foes); i++) {
        double surplus[4] = {0};
        double expected[4] = {0};
        for (int run = 0; run < (is_instrumented() ? 1 : 10); run++) {
            const Survey *survey = run_survey(&(Habits){.foe = foes[i]}, (uint64_t)run, 0);
            cr_expect_eq(flaws_of(survey), 0, "%s, run %d", foes[i]->name, run);
            const OddsTally *totals[] = {
                shots_total(&survey->blind_shots), shots_total(&survey->aimed_shots),
                shots_total(&survey->foe_shots), &survey->starts[0].shared};
            for (size_t j = 0; j < COUNT_OF(totals); j++) {
                surplus[j] += totals[j]->hits - totals[j]->expected;
                expected[j] += totals[j]->expected;
            }
        }
        for (size_t j = 0; j < COUNT_OF(surplus); j++) {
            cr_expect_lt(fabs(surplus[j]), 4 * sqrt(expected[j]), "%s, tally %zu", foes[i]->name,
                         j);
        }
    }
}
