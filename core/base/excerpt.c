#include "base/excerpt.h"

#include <string.h>

/* A long indented block keeps this many lines of each end, around an ellipsis. */
enum { BLOCK_HEAD = 2, BLOCK_TAIL = 3 };

static const char separator[] = " | ";

static bool is_indented(const char *line)
{
    return line[0] == ' ';
}

static void drop_line(Excerpt *excerpt, int index)
{
    excerpt->count--;
    memmove(excerpt->lines + index, excerpt->lines + index + 1,
            (size_t)(excerpt->count - index) * sizeof excerpt->lines[0]);
}

static void make_room(Excerpt *excerpt)
{
    int block = 0;
    for (int i = 0; i < excerpt->count; i++) {
        block = is_indented(excerpt->lines[i]) ? block + 1 : 0;
        if (block > BLOCK_HEAD + 1 + BLOCK_TAIL) {
            text_copy_printable(excerpt->lines[i - BLOCK_TAIL - 1], EXCERPT_LINE_SIZE, "    ...");
            drop_line(excerpt, i - BLOCK_TAIL);
            return;
        }
    }
    drop_line(excerpt, 0);
}

void excerpt_copy_line(Span line, char *out, size_t size)
{
    out[0] = '\0';
    for (bool more = true; more && strlen(out) + 1 < size;) {
        Span part;
        more = span_cut(line, '\t', &part, &line);
        const size_t used = strlen(out);
        span_copy_printable(part, out + used, size - used);
        text_append(out, size, "%s", more ? "    " : "");
    }
}

void excerpt_add(Excerpt *excerpt, Span line)
{
    if (excerpt->count == EXCERPT_LINES) {
        make_room(excerpt);
    }
    excerpt_copy_line(line, excerpt->lines[excerpt->count++], EXCERPT_LINE_SIZE);
}

void excerpt_add_text(Excerpt *excerpt, Span text)
{
    for (Span line; span_next_word(&text, "\r\n", &line);) {
        if (span_trim(line).length > 0) {
            excerpt_add(excerpt, line);
        }
    }
}

static size_t joined_length(const Excerpt *excerpt)
{
    size_t length = 0;
    for (int i = 0; i < excerpt->count; i++) {
        length += (i > 0 ? strlen(separator) : 0) + span_trim(span_of(excerpt->lines[i])).length;
    }
    return length;
}

/* The oldest indented line, or else the oldest. The last line is never the one. */
static int least_needed(const Excerpt *excerpt)
{
    for (int i = 0; i < excerpt->count - 1; i++) {
        if (is_indented(excerpt->lines[i])) {
            return i;
        }
    }
    return 0;
}

void excerpt_append(char *out, size_t size, const char *opening, const Excerpt *excerpt)
{
    Excerpt kept = *excerpt;
    while (kept.count > 1 && strlen(out) + strlen(opening) + joined_length(&kept) >= size) {
        drop_line(&kept, least_needed(&kept));
    }
    for (int i = 0; i < kept.count; i++) {
        const Span line = span_trim(span_of(kept.lines[i]));
        text_append(out, size, "%s%.*s", i == 0 ? opening : separator, (int)line.length, line.data);
    }
}

void excerpt_add_joined(Excerpt *excerpt, const char *joined)
{
    for (const char *end = NULL; (end = strstr(joined, separator));
         joined = end + strlen(separator)) {
        excerpt_add(excerpt, (Span){joined, (size_t)(end - joined)});
    }
    excerpt_add(excerpt, span_of(joined));
}
