/* sim/subhunt/tournament/entrants/submissions.h: keeps the entrants in step with the folders of
 * --bots. */
#pragma once

#include "sim/subhunt/tournament/settings.h"

/* Reads `folder`, which may be NULL, and those that were given earlier. An entry that is new or has
 * changed enters, and one that has changed or is gone retires. One that plainly cannot start, or
 * whose name is taken, gets its absence.
 *
 * An entry hides those of its name in folders that were given earlier. A folder that is gone with
 * entries that still play is an error, unless `folder` is given. */
bool submissions_read(Settings *settings, const char *folder, Error *error);
