/* sim/subhunt/tournament/entrants/sources.h: reads the folders and archives that --bots has named.
 * It is the only time that a league looks at them. */
#pragma once

#include "sim/subhunt/tournament/settings.h"

/* The index of the source that `path` leads to, or -1. */
int sources_find(const Settings *settings, const char *path);

/* Notes `path` as a source, unless it is one. It fails if nothing is there. */
bool sources_add(Settings *settings, const char *path, Error *error);

/* Takes in the entries of each source, and those of `given` last, so that they are the latest
 * versions. `given` may be NULL. An earlier source that is gone or cannot be read gets a warning.
 * With `tell`, it says what it read and what was new. */
bool sources_read(Settings *settings, const char *given, const Intake *intake, bool tell,
                  Error *error);
