/* sim/subhunt/tournament/entrants/entrants.h: turns --players, --bot, --gauntlet and --retire into
 * the list of entrants. The entries of --bots are read between entrants_name and entrants_settle.
 * Each failure here is one of usage. */
#pragma once

#include "sim/subhunt/tournament/settings.h"

/* The strongest first, so that the table of pairs shows leads and not deficits. */
#define DEFAULT_PLAYERS "ace,tracker,classic,random"

typedef struct {
    int count;
    const char *names[MAX_PLAYING]; /* borrowed */
} RetireList;

typedef struct {
    const char *players;  /* borrowed; NULL if not given */
    const char *gauntlet; /* likewise */
    const char *source;   /* likewise; the PATH of --bots */
    BotList bots;
    RetireList retire;
} EntrantOptions;

/* For a new tournament or --extend: appends the commands and then the built-in players that are
 * new, and notes the source. The SPRT must be set first. */
bool entrants_name(const EntrantOptions *given, Settings *settings, Error *error);

/* Retires those that are named, puts the runner of a new gauntlet first, chooses the order of the
 * games, and checks the number of entrants. `stored` has no entrants for a new tournament. */
bool entrants_settle(const EntrantOptions *given, const Settings *stored, Settings *settings,
                     Error *error);

/* For --resume: changes the entrants if others are given, which settings_agree will then tell. */
bool entrants_restate(const EntrantOptions *given, const Settings *stored, Settings *settings,
                      Error *error);
