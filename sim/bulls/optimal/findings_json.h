/* sim/bulls/optimal/findings_json.h: a search's findings as the JSON that a checkpoint holds.
 * docs/formats.md lists the keys. */
#pragma once

#include "bulls/optimal/findings.h"

#include <jansson.h>

/* A new object, or NULL if memory ran out. */
json_t *findings_to_json(const Findings *findings);

/* Fills zeroed findings. Either way findings_free must follow. */
bool findings_from_json(Findings *findings, json_t *json, Error *error);

/* Two values that the summary of a search has too. Each is null for `none`, or for no opening. */
json_t *number_or_null(int number, int none);
json_t *opening_to_json(BullsRules rules, const BullsCode *opening);
