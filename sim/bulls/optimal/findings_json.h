/* sim/bulls/optimal/findings_json.h: a search's findings as the JSON that a checkpoint holds.
 * docs/optimal.md lists the keys. */
#pragma once

#include "bulls/optimal/findings.h"

#include <jansson.h>

/* A new object, or NULL if memory ran out. */
json_t *findings_to_json(const Findings *findings);

/* Fills zeroed findings. Either way findings_free must follow. */
bool findings_from_json(Findings *findings, json_t *json, Error *error);
