#include "report/json.h"

#include <math.h>

enum { SIGNIFICANT_DIGITS = 12 };

json_t *json_measure(double value)
{
    return isfinite(value) ? json_real(value + 0.0) : json_null();
}

json_t *json_counts(const int64_t *counts, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(array, json_integer(counts[i]));
    }
    return array;
}

static int append_piece(const char *piece, size_t length, void *out)
{
    buffer_append(out, piece, length);
    return 0;
}

void json_to_text(const json_t *json, Buffer *out)
{
    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS);
    out->failed |= json_dump_callback(json, append_piece, out, flags) != 0;
    buffer_print(out, "\n");
}
