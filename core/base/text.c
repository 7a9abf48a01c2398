#include "base/text.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static int lower_case(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

Span span_of(const char *string)
{
    return (Span){string, strlen(string)};
}

Span span_trim(Span span)
{
    while (span.length > 0 && is_blank(span.data[0])) {
        span = span_after(span, 1);
    }
    while (span.length > 0 && is_blank(span.data[span.length - 1])) {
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
    bool separates[UCHAR_MAX + 1] = {false};
    for (const char *separator = separators; *separator != '\0'; separator++) {
        separates[(unsigned char)*separator] = true;
    }
    size_t start = 0;
    while (start < rest->length && separates[(unsigned char)rest->data[start]]) {
        start++;
    }
    size_t end = start;
    while (end < rest->length && !separates[(unsigned char)rest->data[end]]) {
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

ShortText short_text(const char *format, ...)
{
    ShortText result;
    FORWARD_FORMAT(format, vsnprintf, result.text, sizeof result.text);
    return result;
}

void text_append(char *out, size_t size, const char *format, ...)
{
    const size_t used = strlen(out);
    FORWARD_FORMAT(format, vsnprintf, out + used, size - used);
}

void text_append_choice(char *out, size_t size, const char *item, size_t index, size_t count)
{
    const char *joint = index + 1 == count ? " or " : ", ";
    text_append(out, size, "%s%s", index == 0 ? "" : joint, item);
}

const char *text_plural(long long count)
{
    return count == 1 ? "" : "s";
}
