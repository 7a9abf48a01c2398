/* base/excerpt.h: the last lines of a dialogue, or of what a program wrote to stderr.
 *
 * Where room is short, indented lines give way first. They are the details of the line above them,
 * as the frames of a stack trace are of its exception. */
#pragma once

#include "base/text.h"

enum { EXCERPT_LINES = 12, EXCERPT_LINE_SIZE = 200 };

/* The lines are printable, with spaces for tabs, and the oldest is first. A zeroed one is empty. */
typedef struct {
    int count;
    char lines[EXCERPT_LINES][EXCERPT_LINE_SIZE];
} Excerpt;

/* Copies what fits of one line, as an excerpt would show it. */
void excerpt_copy_line(Span line, char *out, size_t size);

/* A full excerpt drops a line from the middle of a long indented block, or else its oldest. */
void excerpt_add(Excerpt *excerpt, Span line);

/* Adds each line of `text` that is not blank. */
void excerpt_add_text(Excerpt *excerpt, Span text);

/* For a message of one line: appends `opening`, and then as many of the last lines as fit, as
 * "one | two", to the string in `out`. It appends nothing if the excerpt is empty. */
void excerpt_append(char *out, size_t size, const char *opening, const Excerpt *excerpt);

/* Adds the lines that excerpt_append has joined. */
void excerpt_add_joined(Excerpt *excerpt, const char *joined);
