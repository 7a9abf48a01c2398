/* base/number.h: strict parsing of decimal numbers. The whole span must be the number. */
#pragma once

#include "base/text.h"

#include <stdint.h>

typedef enum { NUMBER_OK, NUMBER_MALFORMED, NUMBER_OUT_OF_RANGE } NumberStatus;

/* Each leaves `value` alone unless the status is NUMBER_OK. */
NumberStatus number_parse_uint64(Span text, uint64_t *value);
NumberStatus number_parse_int64(Span text, int64_t min, int64_t max, int64_t *value);
NumberStatus number_parse_int(Span text, int min, int max, int *value);
NumberStatus number_parse_double(Span text, double min, double max, double *value);
