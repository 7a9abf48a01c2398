/* sim/subhunt/tournament/store/rows.h: a game as a row of games.csv, and a bot's game as lines of
 * games.moves and games.times. */
#pragma once

#include "bots/bot.h"
#include "sim/subhunt/tournament/game.h"
#include "sim/subhunt/tournament/store/csv_row.h"

#define ROWS_HEADER "game,first,second,result,reason,first_hits,second_hits,turns,forfeit"

/* A row is written for every game, so the names are escaped once, here. */
typedef struct {
    Buffer names[MAX_ENTRANTS];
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

bool rows_read_header(const CsvRow *row);

/* Fills in the game's index, seats and scorecard. The seats hold two entrants already, as a first
 * guess. The error says which field is wrong. */
bool rows_read(const Settings *settings, const CsvRow *row, Game *game, Error *error);

/* Takes a line without its end, and is false unless that is of the game with this index. The game
 * then borrows from the line. */
bool rows_read_moves(Span line, Game *game);

bool rows_read_thinking(Span line, int entrant_count, ThinkingRow *row);

/* Whether the line could be the start of a row that we wrote for the game with this index. */
bool rows_begins(Span line, int64_t index);
