/* sim/subhunt/tournament/entrants/entrants.h: turns --players, --bot, --bots and --gauntlet into
 * the list of entrants. */
#pragma once

#include "sim/subhunt/tournament/settings.h"

/* The strongest first, so that the table of pairs shows leads and not deficits. */
#define DEFAULT_PLAYERS "ace,tracker,classic,random"

typedef struct {
    const char *players;  /* borrowed; NULL if not given */
    const char *gauntlet; /* likewise */
    const char *folder;   /* likewise */
    BotList bots;
} EntrantOptions;

/* For a new tournament: the commands, the built-in players and the entries, in that order, after
 * any that runs the gauntlet. The SPRT must be set first. */
bool entrants_enter(const EntrantOptions *given, Settings *settings, Error *error);

/* For --resume: changes the stored entrants if others are given, which settings_agree will tell. */
bool entrants_restate(const EntrantOptions *given, Settings *settings, Error *error);

/* For --extend: appends those that are new or have changed, and retires those that are gone. */
bool entrants_extend(const EntrantOptions *given, Settings *settings, Error *error);
