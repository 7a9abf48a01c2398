#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { UTF8_TAIL_FIRST = 0x80, UTF8_TAIL_LAST = 0xBF };

/* The printable characters of UTF-8, by the ranges of their first two bytes. */
typedef struct {
    unsigned char first_low, first_high, second_low, second_high, length;
} Utf8Form;

static const Utf8Form printable_forms[] = {
    {0x20, 0x7E, 0x00, 0xFF, 1}, {0xC2, 0xC2, 0xA0, 0xBF, 2}, {0xC3, 0xDF, 0x80, 0xBF, 2},
    {0xE0, 0xE0, 0xA0, 0xBF, 3}, {0xE1, 0xEC, 0x80, 0xBF, 3}, {0xED, 0xED, 0x80, 0x9F, 3},
    {0xEE, 0xEF, 0x80, 0xBF, 3}, {0xF0, 0xF0, 0x90, 0xBF, 4}, {0xF1, 0xF3, 0x80, 0xBF, 4},
    {0xF4, 0xF4, 0x80, 0x8F, 4},
};

static bool is_one_of(char byte, const char *set)
{
    while (*set != '\0' && *set != byte) {
        set++;
    }
    return *set != '\0';
}

static int lower_case(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static Span span_after(Span span, size_t count)
{
    return (Span){span.data + count, span.length - count};
}

Span span_of(const char *string)
{
    return (Span){string, strlen(string)};
}

Span span_trim(Span span)
{
    static const char blanks[] = " \t\r\n";
    while (span.length > 0 && is_one_of(span.data[0], blanks)) {
        span = span_after(span, 1);
    }
    while (span.length > 0 && is_one_of(span.data[span.length - 1], blanks)) {
        span.length--;
    }
    return span;
}

Span span_skip_bom(Span span)
{
    const Span bom = span_of("\xEF\xBB\xBF");
    const bool marked = span.length >= bom.length && memcmp(span.data, bom.data, bom.length) == 0;
    return marked ? span_after(span, bom.length) : span;
}

bool span_is(Span span, const char *word)
{
    for (size_t i = 0; i < span.length; i++) {
        if (word[i] == '\0' || lower_case(span.data[i]) != lower_case(word[i])) {
            return false;
        }
    }
    return word[span.length] == '\0';
}

bool span_next_word(Span *rest, const char *separators, Span *word)
{
    size_t start = 0;
    while (start < rest->length && is_one_of(rest->data[start], separators)) {
        start++;
    }
    size_t end = start;
    while (end < rest->length && !is_one_of(rest->data[end], separators)) {
        end++;
    }
    *word = (Span){rest->data + start, end - start};
    *rest = span_after(*rest, end);
    return end > start;
}

bool span_cut(Span span, char separator, Span *before, Span *after)
{
    const char *found = span.length > 0 ? memchr(span.data, separator, span.length) : NULL;
    const size_t length = found ? (size_t)(found - span.data) : span.length;
    *before = (Span){span.data, length};
    *after = span_after(span, found ? length + 1 : length);
    return found != NULL;
}

bool span_copy(Span span, char *out, size_t size)
{
    const bool fits = span.length < size;
    const size_t length = fits ? span.length : 0;
    if (length > 0) {
        memcpy(out, span.data, length);
    }
    out[length] = '\0';
    return fits;
}

void text_append(char *out, size_t size, const char *format, ...)
{
    const size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out + used, size - used, format, arguments);
    va_end(arguments);
}

void text_append_choice(char *out, size_t size, const char *item, size_t index, size_t count)
{
    const char *joint = index + 1 == count ? " or " : ", ";
    text_append(out, size, "%s%s", index == 0 ? "" : joint, item);
}

static bool is_utf8_tail(unsigned char byte)
{
    return byte >= UTF8_TAIL_FIRST && byte <= UTF8_TAIL_LAST;
}

/* The length of the printable character at `bytes`, or 0 if there is none. */
static size_t printable_length(const unsigned char *bytes)
{
    for (size_t i = 0; i < COUNT_OF(printable_forms); i++) {
        const Utf8Form *form = &printable_forms[i];
        if (bytes[0] >= form->first_low && bytes[0] <= form->first_high &&
            bytes[1] >= form->second_low && bytes[1] <= form->second_high) {
            size_t length = 1;
            while (length < form->length && is_utf8_tail(bytes[length])) {
                length++;
            }
            return length == form->length ? length : 0;
        }
    }
    return 0;
}

void text_copy_printable(char *out, size_t size, const char *string)
{
    size_t used = 0;
    while (string[used] != '\0') {
        const size_t length = printable_length((const unsigned char *)string + used);
        const size_t step = MAX(length, 1);
        if (used + step >= size) {
            break;
        }
        memcpy(out + used, length > 0 ? string + used : "?", step);
        used += step;
    }
    out[used] = '\0';
}

void span_copy_printable(Span span, char *out, size_t size)
{
    const size_t length = MIN(span.length, size - 1);
    for (size_t i = 0; i < length; i++) {
        out[i] = (char)(span.data[i] == '\0' ? '?' : span.data[i]);
    }
    out[length] = '\0';
    for (size_t used = 0; used < length;) {
        const size_t step = printable_length((const unsigned char *)out + used);
        if (step == 0) {
            out[used] = '?';
        }
        used += MAX(step, 1);
    }
}

size_t text_width(const char *string)
{
    size_t width = 0;
    for (; *string != '\0'; string++) {
        width += !is_utf8_tail((unsigned char)*string);
    }
    return width;
}

const char *text_plural(long long count)
{
    return count == 1 ? "" : "s";
}
