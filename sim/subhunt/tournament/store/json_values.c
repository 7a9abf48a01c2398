#include "sim/subhunt/tournament/store/json_values.h"

#include <inttypes.h>

json_t *path_to_json(const char *path)
{
    json_t *json = json_string(path);
    if (!json) {
        json = json_array();
        for (; *path; path++) {
            json_array_append_new(json, json_integer((unsigned char)*path));
        }
    }
    return json;
}

bool path_from_json(const json_t *item, Path *path)
{
    const size_t bytes = json_array_size(item);
    *path = (Path){""};
    if (json_is_string(item)) {
        span_copy(span_of(json_string_value(item)), path->text, sizeof path->text);
    }
    for (size_t i = 0; bytes < sizeof path->text && i < bytes; i++) {
        path->text[i] = (char)json_integer_value(json_array_get(item, i));
    }
    return path->text[0] != '\0';
}

bool value_read_absolute_path(const json_t *item, const char *key, Path *path, Error *error)
{
    return (path_from_json(item, path) && path->text[0] == '/') ||
           error_set(error, "\"%s\" must be a path that starts with /", key);
}

bool value_read_int64(const json_t *json, const char *key, int64_t min, int64_t max, int64_t *value,
                      Error *error)
{
    const json_t *item = json_object_get(json, key);
    *value = json_integer_value(item);
    return (json_is_integer(item) && *value >= min && *value <= max) ||
           error_set(error, "\"%s\" must be a whole number from %" PRId64 " to %" PRId64, key, min,
                     max);
}

bool value_read_int(const json_t *json, const char *key, int min, int max, int *value, Error *error)
{
    int64_t wide = 0;
    const bool sound = value_read_int64(json, key, min, max, &wide, error);
    *value = (int)wide;
    return sound;
}

const char *value_text(const json_t *json, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(json, key));
    return text ? text : otherwise;
}
