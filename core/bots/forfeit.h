/* bots/forfeit.h: why a bot lost a game without being beaten. */
#pragma once

typedef enum {
    FORFEIT_NONE,
    FORFEIT_START,     /* it could not be started again, or did not say NEW then */
    FORFEIT_CRASH,     /* it ended, or closed its output */
    FORFEIT_TIMEOUT,   /* it hung, or answered late */
    FORFEIT_MALFORMED, /* its line was no request */
    FORFEIT_ILLEGAL,   /* the rules do not allow that request now */
    FORFEIT_QUIT,      /* it said QUIT */
    FORFEIT_MEMORY,    /* it took more memory than it may */
    FORFEIT_PROCESSES, /* or more processes or threads */
} ForfeitCause;

enum { FORFEIT_CAUSE_COUNT = FORFEIT_PROCESSES + 1, FORFEIT_DETAIL_SIZE = 560 };

typedef struct {
    ForfeitCause cause;
    char detail[FORFEIT_DETAIL_SIZE]; /* printable; it follows "it": "gave no answer within 9 ms" */
} Forfeit;

/* "" for none, and then "start", "crash" and so on. */
static inline const char *forfeit_cause_name(ForfeitCause cause)
{
    static const char *const names[] = {"",        "start", "crash",  "timeout",  "malformed",
                                        "illegal", "quit",  "memory", "processes"};
    return names[cause];
}
