/* subhuntd/log.h: lines for a reader who may stall or go away. Writing never waits: a line that
 * cannot be written is dropped, and a later line says how many were. */
#pragma once

#include "base/macros.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LOG_LINE_SIZE = 512 };

typedef enum {
    LOG_OFF,
    LOG_FILE,   /* a plain write never waits for a reader */
    LOG_SOCKET, /* each send asks not to wait */
    LOG_SHARED, /* a pipe or terminal that could not be opened again: ask before each write */
} LogKind;

/* A zeroed Log discards everything. */
typedef struct {
    LogKind kind;
    int descriptor;
    uint64_t dropped; /* since the last line that said so */
    size_t unsent_length;
    char unsent[LOG_LINE_SIZE];
} Log;

/* `descriptor` is borrowed, and its flags are never changed, because a shell may share them. This
 * opens files, so it comes before the sandbox. SIGPIPE must be ignored. */
void log_open(Log *log, int descriptor);

/* Puts the time in front and a line feed behind. */
void log_line(Log *log, const char *format, ...) PRINTF_LIKE(2, 3);
