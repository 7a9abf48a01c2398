#include "base/excerpt.h"

#include <string.h>

void excerpt_add(Excerpt *excerpt, Span line)
{
    if (excerpt->count == EXCERPT_LINES) {
        excerpt->count--;
        memmove(excerpt->lines, excerpt->lines + 1,
                sizeof excerpt->lines - sizeof excerpt->lines[0]);
    }
    span_copy_printable(line, excerpt->lines[excerpt->count++], EXCERPT_LINE_SIZE);
}
