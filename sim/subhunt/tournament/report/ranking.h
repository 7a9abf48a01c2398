/* sim/subhunt/tournament/report/ranking.h: the standings as they are reported: without the games of
 * those that were set aside, and with ratings and places. */
#pragma once

#include "sim/subhunt/tournament/standings.h"

/* The kind of a game that it forfeited is EXAMPLE_LOSS plus the cause. */
enum {
    EXAMPLE_WIN,
    EXAMPLE_DRAW,
    EXAMPLE_LOSS,
    EXAMPLE_KINDS = EXAMPLE_LOSS + FORFEIT_CAUSE_COUNT
};

/* A game to show, which borrows from the two buffers. */
typedef struct {
    int merit; /* 0 if there is none */
    Game game;
    Seat seat; /* of the entrant */
    Buffer moves;
    Buffer detail;
} ExampleGame;

typedef struct EntrantRecord {
    int number;             /* in the settings */
    const Entrant *entrant; /* borrowed, as are the next three */
    const char *name;
    const EntrantCounts *counts;
    const char *same_as; /* the `name` of the first entry with the same contents, or empty */
    int rank;            /* from 1, and shared by equals; 0 if it is not in the ranking */
    Rating rating;
    Results results; /* against the others in the ranking; if it is not there, against all */
    int64_t forfeits[FORFEIT_CAUSE_COUNT]; /* in those games */
    int64_t forfeit_total;
    const ForfeitExample *first_forfeit; /* borrowed; NULL if there is none */
    double think_mean_ms;                /* NAN if it was not timed */
    double think_max_ms;
    char plays_like[BOT_NAME_SIZE];     /* "level4" or "above level9"; empty without the ladder */
    char set_aside_reason[REASON_SIZE]; /* why it was set aside, or empty */
    ShortText log; /* these name its files in the report's folder, or are empty */
    ShortText page;
    const struct EntrantRecord *worst_foe; /* of several that it has met; otherwise NULL */
    ExampleGame examples[EXAMPLE_KINDS];
} EntrantRecord;

/* "active", "retired", or "absent" for one that was set aside. */
const char *record_status(const EntrantRecord *record);

typedef struct {
    const Standings *standings; /* borrowed */
    const Settings *settings;   /* likewise */
    int count;                  /* in the ranking */
    int active;                 /* those of them that have not retired, and so come first */
    int listed;                 /* with the others that a report names */
    EntrantRecord *places[MAX_ENTRANTS]; /* the strongest first, and then those others */
    const char *names[MAX_ENTRANTS];     /* borrowed; by place, for the plots */
    ARRAY(Pairing) pairings;             /* between them */
    Tempering tempered;
    bool has_ladder;
    bool complete;                       /* no game is missing */
    EntrantRecord records[MAX_ENTRANTS]; /* by entrant */
} Ranking;

/* NULL if memory ran out. Otherwise ranking_free must follow. It leaves the files' names and the
 * examples empty. */
Ranking *ranking_make(const Standings *standings, bool complete);
void ranking_free(Ranking *ranking);
