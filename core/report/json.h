/* report/json.h: what we add to Jansson. Each json_t that is returned is a new reference. */
#pragma once

#include "base/buffer.h"

#include <jansson.h>
#include <stdint.h>

/* A number, or null for a value that is infinite or unknown. */
json_t *json_measure(double value);

json_t *json_counts(const int64_t *counts, size_t count);

/* Appends it, indented and with a final newline. A NULL `json` counts as out of memory. */
void json_to_text(const json_t *json, Buffer *out);
