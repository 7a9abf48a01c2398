/* sim/subhunt/tournament/store/store.h: writes a tournament's games into its folder as they are
 * played, so that it can be stopped at any moment and resumed. */
#pragma once

#include "bots/conduct.h"
#include "sim/subhunt/tournament/store/reader.h"

typedef enum { STORE_NEW, STORE_OVERWRITE, STORE_RESUME, STORE_EXTEND } StoreMode;

static inline bool store_goes_on(StoreMode mode)
{
    return mode == STORE_RESUME || mode == STORE_EXTEND;
}

/* A file that only grows. */
typedef struct {
    const Path *path; /* borrowed */
    int descriptor;
    off_t kept; /* what store_begin leaves of it */
    Buffer pending;
} AppendFile;

typedef struct {
    const Settings *settings; /* borrowed */
    StoreMode mode;
    RunFiles files;
    RowFormat rows;
    int lock;
    AppendFile games;
    AppendFile moves;
    AppendFile times;
    BotLog logs[MAX_ENTRANTS];
    int64_t rows_to_rewrite; /* of a games.csv that another program has saved; otherwise -1 */
    bool had_games;
    bool begun;
} TournamentStore;

/* Locks the run against other processes, and changes no data. The settings may change until
 * store_begin. Either way store_close must follow. */
bool store_open(TournamentStore *store, const char *folder, const char *label,
                const Settings *settings, StoreMode mode, Error *error);

/* For a run that goes on: keeps what has been found sound, once the games have ended. */
void store_keep(TournamentStore *store, const Reader *reader, const StoredLines *times);

/* Drops a torn end, or the old run, and records the settings and the failed builds. Only the first
 * call does anything. */
bool store_begin(TournamentStore *store, Error *error);

/* Games wait in memory until the flush. */
void store_add(TournamentStore *store, const Game *game);
void store_add_thinking(TournamentStore *store, const ThinkingRow *row);
bool store_flush(TournamentStore *store, Error *error);

/* Appends to a bot's log whatever that keeps of the report. */
bool store_log(TournamentStore *store, int entrant, const char *occasion, const BotReport *report,
               Error *error);

/* Waits until the games are on the disk. */
bool store_sync(const TournamentStore *store, Error *error);

void store_close(TournamentStore *store);
