/* subhuntd/note.h: what a session tells whoever keeps the log and the totals.
 *
 * In a forking server a note crosses a pipe from the process that reads a stranger's bytes. So it
 * holds numbers only, never text or pointers, and its reader checks them before use. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

/* Why a connection ended. */
typedef enum {
    ENDING_NONE,
    ENDING_QUIT,
    ENDING_CLOSED, /* by the client, without QUIT */
    ENDING_LIMIT,
    ENDING_TIMEOUT,
    ENDING_SHUTDOWN,
    ENDING_BUSY,
    ENDING_CRASHED,
} Ending;

enum { ENDING_COUNT = ENDING_CRASHED + 1 };

typedef struct {
    uint32_t opponent; /* its place in the roster */
    uint32_t size;
    uint32_t win;
    uint32_t turns;
    uint32_t own_score;
    uint32_t foe_score;
    uint32_t reason; /* a MatchEnd; END_NONE if the player left in mid-game */
    uint32_t result; /* a MatchResult, for the player */
} GameSummary;

typedef enum { NOTE_GAME, NOTE_FAREWELL, NOTE_TOTALS_WANTED } NoteKind;

typedef struct {
    pid_t sender;     /* set on the way into the pipe */
    uint32_t kind;    /* a NoteKind */
    uint32_t ending;  /* NOTE_FAREWELL: an Ending */
    GameSummary game; /* NOTE_GAME */
} Note;

typedef struct {
    void (*deliver)(void *context, const Note *note);
    void *context; /* borrowed */
} NoteTaker;
