/* sim/subhunt/tournament/store/old_formats.h: all that is known of the folders of earlier releases.
 *
 * Format 1 had its games in rounds, and format 2 in blocks. Neither had secret seeds, and neither
 * set a --bot aside. Format 2 knew an entry by its path and a fingerprint, and ran it where it lay.
 * Only games.json differs between the formats. */
#pragma once

#include "sim/subhunt/tournament/settings.h"

#include <jansson.h>

/* Turns a games.json of format 1 or 2 into today's, and leaves any other alone. Its entries have no
 * hash and no frozen copy until they are taken over. */
void old_formats_upgrade(json_t *json);

typedef enum {
    TAKEOVER_NEEDLESS, /* the folder has no entries of format 2 */
    TAKEOVER_DONE,
    TAKEOVER_PUT_OFF, /* their folder was not found, so nothing has changed */
    TAKEOVER_FAILED,
} TakeoverStatus;

/* For settings that were loaded from `path`: freezes each entry of format 2 that lies unchanged in
 * one of their sources, and retires the others. A league that has only been moved would lose all
 * its entries that way, so `may_put_off` lets it wait until its sources are known. */
TakeoverStatus old_formats_take_over(Settings *settings, const char *path, const Intake *intake,
                                     bool may_put_off, Error *error);
