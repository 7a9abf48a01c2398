/* sim/subhunt/tournament/store/settings_file.h: a tournament's settings as games.json, which also
 * says what format the other files of the run have. */
#pragma once

#include "base/buffer.h"
#include "sim/subhunt/tournament/settings.h"

/* Appends what games.json holds. An empty `folder` stands for the working folder. */
bool settings_to_text(const Settings *settings, Buffer *text, Error *error);

/* On success the settings are fit to play, though entrant_player may still refuse a player. */
bool settings_load(Settings *settings, const char *path, Error *error);

/* The error names the first setting that differs, with both values. */
bool settings_agree(const Settings *stored, const Settings *wanted, Error *error);

/* The same, but `wanted` may have more games and further entrants. */
bool settings_extend(const Settings *stored, const Settings *wanted, Error *error);
