/* bench/check/survey.h: the games by which `fair`, `start` and `honest` judge a server. It chooses
 * requests and takes replies; the caller carries them. Pure.
 *
 * The player's choices depend only on its secret dice and on the public events. So it knows the
 * exact chance of every shot, whatever the foe's strategy:
 *
 * - A blind shot goes to a random cell, and an aimed one to a random cell among those that the foe
 *   can be on. Either hits 1 time in as many as there were cells to choose from.
 * - A shot of a foe that does not peek hits with the chance that the public events give its target.
 * - A first shot tests the start: see starts.h.
 *
 * Some moments are rare, such as a winning shot. So a kind of game that raises doubt is played more
 * often, until the doubt is settled. That costs no false alarms: see odds.h. */
#pragma once

#include "bench/check/shots.h"
#include "bench/check/starts.h"
#include "bench/check/whereabouts.h"
#include "wire/reply.h"
#include "wire/request.h"

typedef enum {
    FLAW_BLIND_SHOTS,
    FLAW_AIMED_SHOTS,
    FLAW_NO_PATH, /* no path of the foe fits the hits and misses of a game */
    FLAW_FOE_SHOTS,
    FLAW_FOE_START,
    FLAW_PLAYER_START,
    SURVEY_FLAWS,
} SurveyFlaw;

enum { SURVEY_SERIES = 18 };

/* One side of the current game. */
typedef struct {
    Whereabouts whereabouts;
    int score;
    int shots;
    int misses_in_a_row;
    bool moved;
} SurveySub;

typedef struct {
    bool on;
    int series;
    SubhuntRules rules;
    int turn;
    int last_turn; /* after which the player surrenders */
    Cell at;
    SurveySub player;
    SurveySub foe;
    StartRecord *start;  /* set if the game is played only for its first shot */
    int targets;         /* the cells that the player's last shot was drawn from */
    bool gave_cell_away; /* that shot was chosen by the player's own cell instead */
} SurveyGame;

/* It is too large for a stack, and must not be moved. */
typedef struct {
    Error flaws[SURVEY_FLAWS]; /* each is empty until it has been shown */
    int requests;
    ShotRecord blind_shots;
    ShotRecord aimed_shots;
    ShotRecord foe_shots;
    StartRecord starts[START_BOARDS];

    uint64_t seed;
    Rng rng;
    int spent[SURVEY_SERIES];       /* the requests of each series of games */
    int extra_games[SURVEY_SERIES]; /* that it has earned by raising doubt */
    int extra_requests;             /* those spent on all such games */
    bool in_extra_game;
    Request retry; /* a plainer NEW, if `must_retry` */
    bool must_retry;
    bool stays_put; /* since the server gets steps wrong */
    SurveyGame game;
} Survey;

/* The server must not be able to learn `seed`. */
void survey_begin(Survey *survey, uint64_t seed);

/* False once all games have been played. */
bool survey_next(Survey *survey, Request *request);

/* Takes the reply, which must be an ERROR or of a kind that answers the request. It may break the
 * rules otherwise. False if the server has refused something that the survey cannot do without. */
bool survey_note(Survey *survey, const Request *request, const Reply *reply);

bool survey_found(const Survey *survey, SurveyFlaw flaw);
