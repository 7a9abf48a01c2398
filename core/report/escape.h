/* report/escape.h: keeps users' text as text, in each language that we write. Each function appends
 * to `out`, with '?' for control characters and for bytes that are not UTF-8. */
#pragma once

#include "base/buffer.h"

/* One line, for a terminal or for JSON. */
void escape_plain(Buffer *out, const char *text);

/* One CSV field. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
void escape_csv(Buffer *out, const char *text);

/* For an element's contents or a quoted attribute. Line ends are kept. */
void escape_html(Buffer *out, const char *text);

/* One word of a shell command, in quotes if it needs them. */
void escape_shell(Buffer *out, const char *word);

/* Base64, for a data URL. */
void escape_base64(Buffer *out, Span bytes);
