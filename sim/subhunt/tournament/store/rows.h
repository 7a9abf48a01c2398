/* sim/subhunt/tournament/store/rows.h: a game as a row of games.csv, and a bot's game as lines of
 * games.moves and games.times. */
#pragma once

#include "bots/bot.h"
#include "sim/subhunt/tournament/game.h"

#define ROWS_HEADER "game,first,second,result,reason,first_hits,second_hits,turns,forfeit"

/* A row is written for every game, so the names are escaped once, here. */
typedef struct {
    Buffer names[MAX_ENTRANTS];
    Buffer scratch;
} RowFormat;

/* The time that one bot took in one game. */
typedef struct {
    int64_t index;
    int entrant;
    BotThinking thinking;
} ThinkingRow;

void rows_open(RowFormat *rows, const Settings *settings);
void rows_free(RowFormat *rows);

/* Each appends one line with its end. */
void rows_write(const RowFormat *rows, const Game *game, Buffer *out);
void rows_write_moves(const Game *game, Buffer *out);
void rows_write_thinking(const ThinkingRow *row, Buffer *out);

/* Each takes a line without its end, and a game whose index and fixture are set. It is false unless
 * the line is that game's. The second leaves the game borrowing from the line. */
bool rows_read(RowFormat *rows, Span line, Game *game);
bool rows_read_moves(Span line, Game *game);

bool rows_read_thinking(Span line, int entrant_count, ThinkingRow *row);

/* Finds the two entrants that a row names. `seated` holds two of them already, as a first guess. */
bool rows_read_names(const RowFormat *rows, const Settings *settings, Span line,
                     int seated[SEAT_COUNT]);

/* Whether the line could be the start of that game's row, or with no fixture of any row for it. */
bool rows_begins(RowFormat *rows, Span line, int64_t index, const Fixture *fixture);
