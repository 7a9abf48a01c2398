/* apps/common/word.h: the words that a player types as commands. Pure. */
#pragma once

#include "base/text.h"

/* Whether the answer is `word` or its first letter, in any case. */
static inline bool answer_is(Span answer, const char *word)
{
    const char initial[] = {word[0], '\0'};
    return span_is(answer, word) || span_is(answer, initial);
}
