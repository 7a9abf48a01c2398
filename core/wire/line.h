/* wire/line.h: one line of the protocol, and the pieces that every line is made of. */
#pragma once

#include "base/text.h"

#include <stdint.h>

enum {
    WIRE_VERSION = 1,
    WIRE_LINE_LIMIT = 1024,  /* bytes in a line that we read, without its end */
    WIRE_WRITTEN_SIZE = 256, /* every line that we write fits in this */
};

#define WIRE_BLANKS " \t"

/* A line being written. It is a string at every step. */
typedef struct {
    size_t length;
    char text[WIRE_WRITTEN_SIZE];
} WireLine;

/* A line is written for every turn of every client, so these do without printf. They cut what does
 * not fit, and always leave room for the LF that wire_line_end adds. */
void wire_line_begin(WireLine *line, const char *word);
void wire_line_add(WireLine *line, const char *text);
void wire_line_add_number(WireLine *line, const char *prefix, uint64_t number);
void wire_line_end(WireLine *line);

/* The finished line without its LF, as a reader would get it. */
Span wire_line_content(const WireLine *line);
