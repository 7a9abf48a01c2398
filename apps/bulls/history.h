/* apps/bulls/history.h: the history file. Hands are appended, and no byte in it is ever changed. */
#pragma once

#include "bulls/hand_line.h"

#include <sys/stat.h>

#define HISTORY_DEFAULT_PATH "history.txt"

/* Set `path`, and zero the rest. */
typedef struct {
    const char *path; /* borrowed */
    int64_t highest_index;
    int64_t damaged_lines; /* neither blank nor a hand */
    Error damage;          /* a warning that names the first few of them */
    struct stat known;     /* the file as last seen: while it stays so, it is not read again */
} History;

/* `hand` is valid only during the call. */
typedef void HandVisitor(void *context, const HandLine *hand);

/* Reads every line, and shows each hand to `visit` unless that is NULL. A file that does not exist
 * is an empty history. */
bool history_read(History *history, HandVisitor *visit, void *context, Error *error);

/* Reads the file, and tells whether a hand could be appended now. It makes no file. */
bool history_prepare(History *history, Error *error);

/* Gives the hand the next index, and returns when its line is on the disk. Other games may be doing
 * the same. On failure the file holds what it held before. */
bool history_append(History *history, Hand *hand, Error *error);
