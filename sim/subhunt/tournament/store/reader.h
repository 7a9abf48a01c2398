/* sim/subhunt/tournament/store/reader.h: the files of a stored tournament, and reading its games in
 * order.
 *
 * games.csv is the record. A bot's game is written on its own, first its moves and then its row. So
 * a run that was killed may have left part or all of one game's moves, and part of one row, and the
 * games simply end before that. Any other disagreement is damage.
 *
 * games.csv may have been saved from a spreadsheet since, as long as its rows are the same. */
#pragma once

#include "os/file/file.h"
#include "os/file/line_reader.h"
#include "sim/subhunt/tournament/store/rows.h"

#include <sys/types.h>

typedef struct {
    Path stem; /* DIR/games, or DIR/games-LABEL */
    Path settings;
    Path games;
    Path moves;
    Path times;
    Path lock;
} RunFiles;

/* `label` may be NULL. */
bool run_files_locate(RunFiles *files, const char *folder, const char *label, Error *error);
bool run_files_log(const RunFiles *files, int entrant, Path *path, Error *error);

typedef struct {
    LineReader lines;
    /* Once the games have ended: the bytes that belong to them, and whether those lack a line end.
     */
    off_t sound_length;
    bool unended;
} StoredLines;

typedef struct {
    const Settings *settings; /* borrowed */
    StoredLines games;
    StoredLines moves;
    bool has_header;
    char separator;
    bool resaved; /* some line is not spelled as we write it */
    RowFormat rows;
    Buffer spelled;         /* the last row, as we write it */
    int64_t spelled_length; /* of the file up to there, likewise */
    int64_t next_index;
    int latest[SEAT_COUNT]; /* who played the last game, and is likely to play the next */
    int64_t *rounds;        /* owned; the games of each pair so far */
} Reader;

typedef enum { READ_GAME, READ_END, READ_FAILED } ReadStatus;

/* Either way reader_close must follow. It borrows `files` too. */
bool reader_open(Reader *reader, const RunFiles *files, const Settings *settings, Error *error);

/* The game borrows from the reader until the next call. */
ReadStatus reader_next(Reader *reader, Game *game, Error *error);

/* For a tournament that is over with the games read so far: fails if the files hold
 * more. */
bool reader_expect_end(Reader *reader, Error *error);

/* Once the games have ended: whether games.csv differs from what we would write of them, so that
 * it cannot just be appended to. */
bool reader_found_resaved(const Reader *reader);

void reader_close(Reader *reader);
