/* sim/subhunt/tournament/store/entrant_json.h: an entrant as an item of `players` in games.json. */
#pragma once

#include "sim/subhunt/tournament/settings.h"

#include <jansson.h>

/* A key that would hold its default is left out. NULL for a command that is not UTF-8. */
json_t *entrant_to_json(const Entrant *entrant);

/* An entry's spec gets only its name, since the rest lies with its frozen copy. */
bool entrant_from_json(const json_t *json, Entrant *entrant, Error *error);
