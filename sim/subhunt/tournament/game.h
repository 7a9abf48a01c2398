/* sim/subhunt/tournament/game.h: one game of a tournament: who plays it, and how it ended. */
#pragma once

#include "base/buffer.h"
#include "bots/forfeit.h"
#include "sim/subhunt/tournament/settings.h"
#include "subhunt/replay.h"

typedef struct {
    int64_t round; /* how often the two have met before */
    int pair;
    int seated[SEAT_COUNT]; /* the entrants */
} Fixture;

/* Pairs are numbered (0,1), (0,2), (1,2), (0,3) ..., so a new entrant changes no number. */
static inline int pair_count(int entrants)
{
    return entrants * (entrants - 1) / 2;
}

static inline int pair_number(int a, int b)
{
    return pair_count(MAX(a, b)) + MIN(a, b);
}

/* The earlier entrant moves first in every other round. */
Fixture fixture_of(int a, int b, int64_t round);

bool fixture_has_bot(Fixture fixture, const Settings *settings);

/* The heat maps follow the moves of this many rounds. After those, built-in games record none. */
enum { WATCHED_ROUNDS = 10000 };

/* What games.csv says of it. */
typedef struct {
    MatchResult result; /* of the first mover */
    MatchEnd end;
    int hits[SEAT_COUNT];
    int turns; /* of both sides */
    ForfeitCause forfeit;
} Scorecard;

/* The spans are borrowed. */
typedef struct {
    int64_t index;
    Fixture fixture;
    Scorecard card;
    Span moves;  /* see subhunt/moves.h; a built-in game may come without them */
    Span detail; /* of a forfeit */
} Game;

Scorecard scorecard_of(const Match *match, ForfeitCause forfeit);

/* For a game that was not drawn. */
static inline Seat scorecard_loser(const Scorecard *card)
{
    return card->result == RESULT_WIN ? SEAT_SECOND : SEAT_FIRST;
}

static inline const char *game_name_at(const Game *game, const Settings *settings, Seat seat)
{
    return settings_name(settings, game->fixture.seated[seat]);
}

/* Stands on the first frame of a game that has its moves. */
void game_replay(const Game *game, const Settings *settings, Replay *replay);

/* Whether its moves lead to its scorecard. */
bool game_moves_fit(const Game *game, const Settings *settings);

/* Gives a stored built-in game its moves, in `moves`, by playing it again. For any game it then
 * checks that the moves lead to the stored result. A bot's game needs no `moves`. */
bool game_restore_moves(Game *game, const Settings *settings, Buffer *moves, Error *error);
