/* sim/tournament/settings_file.h: a tournament's settings as games.json, which also says what
 * format the other files of the run have. */
#pragma once

#include "sim/tournament/settings.h"

bool settings_save(const Settings *settings, const char *path, Error *error);

/* On success the settings are fit to play, though entrant_player may still refuse a player. */
bool settings_load(Settings *settings, const char *path, Error *error);

/* The error names the first setting that differs, with both values. */
bool settings_agree(const Settings *stored, const Settings *wanted, Error *error);
