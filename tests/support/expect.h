/* tests/support/expect.h: Criterion, and checks on text that show the text when they fail. */
#pragma once

#include <criterion/criterion.h>
#include <string.h>

#define expect_contains(text, part)                                                                \
    cr_expect(strstr((text), (part)) != NULL, "no \"%s\" in:\n%s", (part), (text))

#define expect_lacks(text, part)                                                                   \
    cr_expect(strstr((text), (part)) == NULL, "\"%s\" is in:\n%s", (part), (text))

/* How often `part` stands in `text`. */
static inline int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + strlen(part), part)) {
        count++;
    }
    return count;
}
