/* sim/subhunt/tournament/store/json_values.h: the kinds of value that games.json holds. A reader
 * with an `error` says there which key is wrong, and what it should hold. */
#pragma once

#include "os/file/file.h"

#include <jansson.h>
#include <stdint.h>

/* A path need not be UTF-8, and is then a list of its bytes. */
json_t *path_to_json(const char *path);

/* False, with an empty path, if the item is neither of those. */
bool path_from_json(const json_t *item, Path *path);

bool value_read_absolute_path(const json_t *item, const char *key, Path *path, Error *error);

bool value_read_int64(const json_t *json, const char *key, int64_t min, int64_t max, int64_t *value,
                      Error *error);
bool value_read_int(const json_t *json, const char *key, int min, int max, int *value,
                    Error *error);

/* `otherwise` unless the key holds a string. */
const char *value_text(const json_t *json, const char *key, const char *otherwise);

static inline bool value_flag(const json_t *json, const char *key)
{
    return json_is_true(json_object_get(json, key));
}
