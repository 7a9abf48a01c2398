/* apps/web/web_address.h: the options in the page's address, read by the rows that read a command
 * line. They come as "name=value" or a bare "name", each followed by a NUL. */
#pragma once

#include "base/text.h"
#include "cli/option.h"

/* Stores each in its row's target, which may then point into `settings`. */
bool web_address_parse(Span settings, const Option *rows, Error *error);
