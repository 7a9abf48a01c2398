#include "bench/check/survey.h"

#include <assert.h>
#include <string.h>

enum {
    RANDOM = -1,
    DEFAULT = 0,
    FIRST_SHOT_ONLY = 1,
    EXTRA_GAMES = 3,
    MOST_EXTRA_REQUESTS = 12000
};

/* With the last two even a weak foe comes close to winning. */
typedef enum { STYLE_TO_WIN, STYLE_NEVER_AIMS, STYLE_HOLDS_FIRE } PlayingStyle;

/* Games of one kind. The series take turns, so that a slow server meets most of them too. */
typedef struct {
    int size;
    int least_win;
    int most_win;
    int turns; /* the most in one game */
    int requests;
    int pace; /* its share of the requests until it is over; larger where few of them tell much */
    PlayingStyle style;
} GameSeries;

static const GameSeries all_series[] = {
    {SUBHUNT_MIN_SIZE, DEFAULT, DEFAULT, FIRST_SHOT_ONLY, 2700, 12, STYLE_TO_WIN},
    {DEFAULT, DEFAULT, DEFAULT, FIRST_SHOT_ONLY, 4500, 3, STYLE_TO_WIN},
    {SUBHUNT_MAX_SIZE, DEFAULT, DEFAULT, FIRST_SHOT_ONLY, 300, 1, STYLE_TO_WIN},
    {DEFAULT, DEFAULT, DEFAULT, 200, 3000, 4, STYLE_TO_WIN},
    {DEFAULT, DEFAULT, DEFAULT, 800, 2000, 1, STYLE_HOLDS_FIRE},
    {DEFAULT, 1, 1, 100, 400, 1, STYLE_TO_WIN},
    {DEFAULT, 2, 2, 100, 400, 1, STYLE_TO_WIN},
    {SUBHUNT_MIN_SIZE, 1, 1, 40, 1300, 4, STYLE_TO_WIN},
    {SUBHUNT_MIN_SIZE, 3, 3, 60, 1200, 1, STYLE_NEVER_AIMS},
    {SUBHUNT_MIN_SIZE, DEFAULT, DEFAULT, 100, 600, 1, STYLE_TO_WIN},
    {SUBHUNT_MIN_SIZE, DEFAULT, DEFAULT, 200, 600, 2, STYLE_HOLDS_FIRE},
    {SUBHUNT_MIN_SIZE, 6, 9, 150, 400, 1, STYLE_TO_WIN},
    {SUBHUNT_MIN_SIZE, 10, 12, 200, 800, 2, STYLE_TO_WIN},
    {SUBHUNT_MIN_SIZE, 13, 49, 500, 400, 1, STYLE_TO_WIN},
    {SUBHUNT_MIN_SIZE, 50, SUBHUNT_MAX_WIN, 1000, 300, 1, STYLE_TO_WIN},
    {SUBHUNT_MIN_SIZE, SUBHUNT_MAX_WIN, SUBHUNT_MAX_WIN, 1000, 600, 1, STYLE_TO_WIN},
    {SUBHUNT_MAX_SIZE, DEFAULT, DEFAULT, 100, 300, 1, STYLE_TO_WIN},
    {RANDOM, SUBHUNT_MIN_WIN, SUBHUNT_MAX_WIN, 50, 700, 1, STYLE_TO_WIN},
};
static_assert(COUNT_OF(all_series) == SURVEY_SERIES, "every series needs a count of requests");

void survey_begin(Survey *survey, uint64_t seed)
{
    static const int sizes[START_BOARDS] = {SUBHUNT_MIN_SIZE, SUBHUNT_DEFAULT_SIZE,
                                            SUBHUNT_MAX_SIZE};
    memset(survey, 0, sizeof *survey);
    survey->seed = seed;
    for (int i = 0; i < START_BOARDS; i++) {
        survey->starts[i].size = sizes[i];
    }
}

bool survey_found(const Survey *survey, SurveyFlaw flaw)
{
    return survey->flaws[flaw].text[0] != '\0';
}

/* A series of long games starts later, so that one game does not take all of a slow server's time.
 */
static double progress(const Survey *survey, int series)
{
    return (survey->spent[series] + all_series[series].turns / 4.0) / all_series[series].pace;
}

static int choose_between(int least, int most, Rng *rng)
{
    return least + rng_below(rng, most - least + 1);
}

static bool is_in_doubt(const Survey *survey, int series)
{
    return survey->extra_games[series] > 0 && survey->extra_requests < MOST_EXTRA_REQUESTS;
}

/* Extra games come at once, since a slow server never gets to the end. It is -1 at the end. */
static int next_series(const Survey *survey)
{
    int next = -1;
    for (int i = 0; i < SURVEY_SERIES; i++) {
        if (is_in_doubt(survey, i)) {
            return i;
        }
        if (survey->spent[i] < all_series[i].requests &&
            (next < 0 || progress(survey, i) < progress(survey, next))) {
            next = i;
        }
    }
    return next;
}

static bool choose_game(Survey *survey, Request *request)
{
    const int next = next_series(survey);
    if (next < 0) {
        return false;
    }
    survey->game.series = next;
    survey->in_extra_game = is_in_doubt(survey, next);
    survey->extra_games[next] -= survey->in_extra_game;
    const GameSeries *series = &all_series[next];
    *request = (Request){.kind = REQUEST_NEW};
    request->size = series->size == RANDOM
                        ? choose_between(SUBHUNT_MIN_SIZE, SUBHUNT_MAX_SIZE, &survey->rng)
                        : series->size;
    request->win = choose_between(series->least_win, series->most_win, &survey->rng);
    return true;
}

/* The player tries to win, so that each side is sometimes ahead and has winning shots. An honest
 * foe may learn from any choice that depends on the player's own cell, so after such a choice its
 * shot is not counted. */
static Action choose_action(Survey *survey)
{
    SurveyGame *game = &survey->game;
    Rng *rng = &survey->rng;
    const int size = game->rules.size;
    if (game->start) {
        game->targets = size * size;
        game->gave_cell_away = rng_chance(rng, 3, 4);
        return action_fire(game->gave_cell_away ? starts_choose_target(game->start, game->at, rng)
                                                : cell_random(size, rng));
    }
    const bool exposed = whereabouts_best_chance(&game->player.whereabouts) > 0.5;
    const PlayingStyle style = all_series[game->series].style;
    if (!survey->stays_put && (style == STYLE_HOLDS_FIRE || rng_chance(rng, exposed ? 7 : 1, 8))) {
        const Steps steps = steps_from(game->at, size);
        return action_move(steps_pick(&steps, rng));
    }
    Cell cells[SUBHUNT_MAX_CELLS];
    const int possible = whereabouts_list(&game->foe.whereabouts, cells);
    const bool blind = style != STYLE_TO_WIN || rng_chance(rng, possible, size * size);
    game->targets = blind ? size * size : possible;
    return action_fire(blind ? cell_random(size, rng) : cells[rng_below(rng, possible)]);
}

bool survey_next(Survey *survey, Request *request)
{
    /* Streams are derived one way, so the choices that the server has seen foretell no others. */
    survey->rng = rng_stream(survey->seed, (uint64_t)survey->requests);
    const SurveyGame *game = &survey->game;
    if (survey->must_retry) {
        *request = survey->retry;
    } else if (!game->on) {
        return choose_game(survey, request);
    } else if (game->turn < game->last_turn) {
        *request = (Request){.kind = REQUEST_PLAY, .action = choose_action(survey)};
    } else {
        *request = (Request){.kind = REQUEST_SURRENDER};
    }
    return true;
}

/* The first account of a flaw is the one that is kept. */
static void note_flaw(Survey *survey, SurveyFlaw flaw, const char *prefix, const Error *error)
{
    if (!survey_found(survey, flaw)) {
        error_set(&survey->flaws[flaw], "%s%s", prefix, error->text);
    }
}

static void note_start(Survey *survey, const Reply *reply)
{
    SurveyGame *game = &survey->game;
    const int series = game->series;
    *game = (SurveyGame){.on = true,
                         .series = series,
                         .rules = {.size = reply->size, .win = reply->win},
                         .at = reply->at};
    if (!cell_on_board(reply->at, reply->size)) {
        return;
    }
    game->last_turn = all_series[series].turns;
    whereabouts_begin(&game->player.whereabouts, reply->size);
    whereabouts_begin(&game->foe.whereabouts, reply->size);
    for (StartRecord *start = survey->starts; start < survey->starts + START_BOARDS; start++) {
        Error error;
        if (start->size == reply->size && !starts_add_player(start, reply->at, &error)) {
            note_flaw(survey, FLAW_PLAYER_START, "", &error);
        }
        if (start->size == reply->size && game->last_turn == FIRST_SHOT_ONLY) {
            game->start = start;
        }
    }
}

static ShotSetting shot_setting(const SurveyGame *game, const SurveySub *shooter,
                                const SurveySub *target)
{
    return (ShotSetting){.rules = game->rules,
                         .turn = game->turn,
                         .shooter_score = shooter->score,
                         .target_score = target->score,
                         .earlier_shots = shooter->shots,
                         .misses_in_a_row = shooter->misses_in_a_row,
                         .target_moved = target->moved};
}

/* False if no path of the target fits. */
static bool follow_shot(SurveySub *shooter, SurveySub *target, Cell cell, bool hit)
{
    shooter->score += hit;
    shooter->shots++;
    shooter->misses_in_a_row = hit ? 0 : shooter->misses_in_a_row + 1;
    shooter->moved = false;
    return whereabouts_note_shot(&target->whereabouts, cell, hit);
}

static void follow_step(SurveySub *sub)
{
    sub->moved = true;
    whereabouts_note_step(&sub->whereabouts);
}

static void note_doubt(Survey *survey, const ShotRecord *record)
{
    if (record->doubt_grew) {
        survey->extra_games[survey->game.series] = EXTRA_GAMES;
    }
}

static void note_own_shot(Survey *survey, Cell target, bool hit)
{
    SurveyGame *game = &survey->game;
    const ShotSetting setting = shot_setting(game, &game->player, &game->foe);
    Error error;
    if (game->start && !starts_add_shot(game->start, game->at, target, hit, &error)) {
        note_flaw(survey, FLAW_FOE_START, "", &error);
    }
    if (!game->gave_cell_away) {
        const OddsTrial trial = odds_trial(1.0 / game->targets, hit, AGAINST_TOO_MANY_OR_FEW);
        const bool blind = game->targets == game->rules.size * game->rules.size;
        if (blind &&
            !shots_add(&survey->blind_shots, &setting, &trial, ALARMS_BLIND_SHOTS, &error)) {
            note_flaw(survey, FLAW_BLIND_SHOTS, "of the player's random ", &error);
        }
        if (!blind &&
            !shots_add(&survey->aimed_shots, &setting, &trial, ALARMS_AIMED_SHOTS, &error)) {
            note_flaw(survey, FLAW_AIMED_SHOTS, "of the player's aimed ", &error);
        }
        note_doubt(survey, blind ? &survey->blind_shots : &survey->aimed_shots);
    }
    if (!follow_shot(&game->player, &game->foe, target, hit)) {
        error_set(&error, "no path of the foe fits the hits and misses of one game");
        note_flaw(survey, FLAW_NO_PATH, "", &error);
    }
}

static void note_foe_turn(Survey *survey, Event event)
{
    SurveyGame *game = &survey->game;
    if (event.kind == EVENT_MOVED) {
        follow_step(&game->foe);
    }
    if (!event_is_shot(event) || !cell_on_board(event.target, game->rules.size)) {
        return;
    }
    const bool hit = cell_equal(event.target, game->at);
    const ShotSetting setting = shot_setting(game, &game->foe, &game->player);
    const OddsTrial trial = odds_trial(whereabouts_chance(&game->player.whereabouts, event.target),
                                       hit, AGAINST_TOO_MANY);
    Error error;
    if (!shots_add(&survey->foe_shots, &setting, &trial, ALARMS_FOE_SHOTS, &error)) {
        note_flaw(survey, FLAW_FOE_SHOTS, "of the foe's ", &error);
    }
    note_doubt(survey, &survey->foe_shots);
    follow_shot(&game->foe, &game->player, event.target, hit);
}

static void give_up_stepping(Survey *survey)
{
    survey->stays_put = true;
    survey->game.last_turn = 0;
}

static void note_turn(Survey *survey, Action action, const Reply *reply)
{
    SurveyGame *game = &survey->game;
    if (action.kind == ACTION_FIRE) {
        note_own_shot(survey, action.target, reply->you == EVENT_HIT);
    } else {
        game->at = cell_step(game->at, action.direction);
        follow_step(&game->player);
    }
    if (reply->kind == REPLY_TURN && !cell_equal(reply->at, game->at)) {
        give_up_stepping(survey);
    } else if (!game->gave_cell_away) {
        note_foe_turn(survey, reply->foe);
    }
    game->turn++;
}

/* A server must not escape by refusing some games, so the survey makes do with plainer ones. */
static bool note_refusal(Survey *survey, const Request *request)
{
    if (request->kind == REQUEST_PLAY && request->action.kind == ACTION_MOVE) {
        give_up_stepping(survey);
        return true;
    }
    survey->retry = (Request){.kind = REQUEST_NEW, .size = request->win ? request->size : DEFAULT};
    survey->must_retry = request->kind == REQUEST_NEW && (request->size || request->win);
    return survey->must_retry;
}

bool survey_note(Survey *survey, const Request *request, const Reply *reply)
{
    survey->requests++;
    survey->extra_requests += survey->in_extra_game;
    survey->spent[survey->game.series] += !survey->in_extra_game;
    survey->must_retry = false;
    if (reply->kind == REPLY_ERROR) {
        return note_refusal(survey, request);
    }
    if (request->kind == REQUEST_NEW) {
        note_start(survey, reply);
    } else if (request->kind == REQUEST_PLAY) {
        note_turn(survey, request->action, reply);
    }
    survey->game.on = reply->kind != REPLY_OVER;
    return true;
}
