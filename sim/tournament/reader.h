/* sim/tournament/reader.h: the files of a stored tournament, and reading its games in order.
 *
 * games.csv is the record. A run that was killed may have left a torn last line in either file, or
 * moves with no row yet, and the games simply end before that. */
#pragma once

#include "os/file.h"
#include "sim/tournament/rows.h"

#include <sys/types.h>

typedef struct {
    Path stem; /* DIR/games, or DIR/games-LABEL */
    Path settings;
    Path games;
    Path moves;
} RunFiles;

/* `label` may be NULL. */
bool run_files_locate(RunFiles *files, const char *folder, const char *label, Error *error);

typedef struct {
    const char *path; /* borrowed */
    FILE *stream;
    char *line;
    size_t capacity;
    off_t sound_length; /* the bytes that belong to the games read so far */
} LineSource;

typedef struct {
    const Settings *settings; /* borrowed */
    Rows rows;
    LineSource games;
    LineSource moves;
    int64_t next_index;
} Reader;

typedef enum { READ_GAME, READ_END, READ_FAILED } ReadStatus;

/* Either way reader_close must follow. It borrows `files` too. */
bool reader_open(Reader *reader, const RunFiles *files, const Settings *settings, Error *error);

/* The game borrows from the reader until the next call. */
ReadStatus reader_next(Reader *reader, Game *game, Error *error);

void reader_close(Reader *reader);
