/* base/excerpt.h: the last lines of a dialogue or a log. */
#pragma once

#include "base/text.h"

enum { EXCERPT_LINES = 12, EXCERPT_LINE_SIZE = 200 };

/* Printable, with the oldest first. A zeroed one is empty. */
typedef struct {
    int count;
    char lines[EXCERPT_LINES][EXCERPT_LINE_SIZE];
} Excerpt;

/* Drops the oldest line if it is full. */
void excerpt_add(Excerpt *excerpt, Span line);
