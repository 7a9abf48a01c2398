#include "report/escape.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

/* Appends `text`, with replacements[i] for each specials[i]. */
static void substitute(Buffer *out, const char *text, const char *specials,
                       const char *const *replacements)
{
    for (Span rest = span_of(text); rest.length > 0;) {
        const Character next = span_first_character(rest);
        const char *special = strchr(specials, rest.data[0]);
        if (special || next.code == 0) {
            buffer_print(out, "%s", special ? replacements[special - specials] : "?");
        } else {
            buffer_append(out, rest.data, next.length);
        }
        rest = span_after(rest, next.length);
    }
}

void escape_plain(Buffer *out, const char *text)
{
    substitute(out, text, "\n", (const char *const[]){" "});
}

void escape_csv(Buffer *out, const char *text)
{
    const char first = text[strspn(text, " ")];
    const bool formula = first != '\0' && strchr("=+-@", first);
    const char *quote = strpbrk(text, "\",;") ? "\"" : "";
    buffer_print(out, "%s%s", quote, formula ? "'" : "");
    substitute(out, text, "\"", (const char *const[]){"\"\""});
    buffer_print(out, "%s", quote);
}

void escape_html(Buffer *out, const char *text)
{
    substitute(out, text, "&<>\"'\n",
               (const char *const[]){"&amp;", "&lt;", "&gt;", "&quot;", "&#39;", "\n"});
}

void escape_shell(Buffer *out, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    const char *quote = word[0] != '\0' && word[strspn(word, plain)] == '\0' ? "" : "'";
    buffer_print(out, "%s", quote);
    substitute(out, word, "'", (const char *const[]){"'\\''"});
    buffer_print(out, "%s", quote);
}

void escape_base64(Buffer *out, Span bytes)
{
    enum { BITS = 6, MASK = (1 << BITS) - 1 };
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t start = 0; start < bytes.length; start += 3) {
        const size_t count = MIN(bytes.length - start, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << CHAR_BIT | (i < count ? (unsigned char)bytes.data[start + i] : 0U);
        }
        char letters[] = "====";
        for (size_t i = 0; i <= count; i++) {
            letters[i] = alphabet[group >> (BITS * (3 - i)) & MASK];
        }
        buffer_append(out, letters, 4);
    }
}
