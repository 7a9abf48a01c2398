/* sim/subhunt/tournament/entrants/versions.h: what a class's entries are to a league.
 *
 * An entry belongs to the student of its name, and of its id where both have one. Contents that
 * this student has had before change nothing. Any others are a new version, and the old one
 * retires. Nothing here looks at a file. */
#pragma once

#include "sim/subhunt/tournament/settings.h"

HandIn versions_hand_in(const Entry *entry, int source);

/* Takes in the entries that were read from the settings' source of that index. It appends a line to
 * `news` for each that is new, or that is not used although it differs from the one that plays. */
bool versions_take(Settings *settings, const EntryList *entries, int source, Buffer *news,
                   Error *error);
