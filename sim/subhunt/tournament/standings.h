/* sim/subhunt/tournament/standings.h: all that is counted of a tournament's games. Its size does
 * not depend on their number. */
#pragma once

#include "bots/conduct.h"
#include "sim/subhunt/tournament/game.h"

enum {
    SPRT_PATH_POINTS = 512,
    SMALL_POOL = 16, /* up to so many entrants, a report can show every pair */
};

/* As the earlier of the two entrants sees them. */
typedef struct {
    Results as_first;
    Results as_second;
    int64_t turns;
    int64_t forfeits[2][FORFEIT_CAUSE_COUNT]; /* its own, and the other's */
} PairCounts;

/* How many games had each number of turns. */
typedef struct {
    int64_t games[MAX_TURNS + 1];
} LengthCounts;

typedef struct {
    int64_t number; /* of the game, from 1; or 0 if there is none */
    ForfeitCause cause;
    char detail[FORFEIT_DETAIL_SIZE];
} ForfeitExample;

typedef struct {
    ForfeitExample first_forfeits[FORFEIT_CAUSE_COUNT];
    BotStreak streak;
    ForfeitExample streak_start;
    BotThinking thinking;
    CellCounts cells; /* in the watched rounds */
} EntrantCounts;

/* Point i is the ratio after (i + 1) * stride games. The stride doubles when the points run out. */
typedef struct {
    double llr;
    int64_t stride;
    int point_count;
    double points[SPRT_PATH_POINTS];
} SprtPath;

typedef struct {
    const Settings *settings; /* borrowed */
    bool watching;            /* whether anything will be drawn of the moves */
    int64_t games;
    PairCounts *pairs;       /* owned; by pair_number */
    LengthCounts *lengths;   /* owned; likewise in a small pool, and otherwise one for all */
    EntrantCounts *entrants; /* owned */
    SprtPath sprt;
} Standings;

/* Either way standings_free must follow. */
bool standings_open(Standings *standings, const Settings *settings, bool watching, Error *error);

/* The games must come in order. */
void standings_add(Standings *standings, const Game *game);

/* Adds what the moves of a game in the watched rounds show. They must be legal. These games may
 * come in any order. */
void standings_watch(Standings *standings, const Game *game);

static inline bool standings_are_small(const Standings *standings)
{
    return standings->settings->entrant_count <= SMALL_POOL;
}

/* Whether an SPRT has ended. */
bool standings_have_verdict(const Standings *standings);

/* Whether it is an entry that cannot start, or a bot that has forfeited too often. */
bool standings_set_aside(const Standings *standings, int entrant);

/* Whether it is neither set aside nor retired. */
bool standings_can_play(const Standings *standings, int entrant);

/* As `entrant` sees them. */
Results standings_between(const Standings *standings, int entrant, int foe);

/* Those of `entrant`, by cause. */
const int64_t *standings_forfeits(const Standings *standings, int entrant, int foe);
int64_t standings_forfeit_total(const Standings *standings, int entrant, int foe);

void standings_free(Standings *standings);
