/* apps/web/json_writer.h: the JSON that the page's scripts read. Jansson has no build for the
 * browser, and nothing here needs to parse.
 *
 * Each function appends one value, after a comma if one is due. `key` is NULL within a list. */
#pragma once

#include "base/buffer.h"

/* `bracket` is one of { and [, or the one that closes it. */
void json_writer_open(Buffer *json, const char *key, char bracket);
void json_writer_close(Buffer *json, char bracket);

void json_writer_text(Buffer *json, const char *key, const char *text);
void json_writer_number(Buffer *json, const char *key, double number);
void json_writer_flag(Buffer *json, const char *key, bool flag);
