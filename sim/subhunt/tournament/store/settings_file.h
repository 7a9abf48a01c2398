/* sim/subhunt/tournament/store/settings_file.h: a tournament's settings as games.json. */
#pragma once

#include "base/buffer.h"
#include "sim/subhunt/tournament/settings.h"

#include <jansson.h>

/* Add one when a file's layout or the use of the seeds changes, and teach old_formats.c the last.
 */
enum { SETTINGS_FORMAT = 3 };

/* Appends what games.json holds. An empty `folder` stands for the working folder. */
bool settings_to_text(const Settings *settings, Buffer *text, Error *error);

/* Fills zeroed settings from a file of any format. Either way settings_free must follow. On success
 * they are sound, though entrant_player may still refuse a player. */
bool settings_load(Settings *settings, const char *path, Error *error);

/* The file as it is. The caller owns the result. */
json_t *settings_read_json(const char *path, Error *error);

/* The error names the first setting that differs, with both values. */
bool settings_agree(const Settings *stored, const Settings *wanted, Error *error);

/* The same, but `wanted` may have more games and other entrants. */
bool settings_extend(const Settings *stored, const Settings *wanted, Error *error);
