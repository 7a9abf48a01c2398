#include "apps/subhunt/typed_move.h"

#include "apps/common/word.h"
#include "base/number.h"

#include <ctype.h>

#define TARGET_SEPARATORS " \t,()"

TypedMove typed_move_parse(Span line)
{
    line = span_trim(line);
    Span word = {line.data, 0};
    while (word.length < line.length && isalpha((unsigned char)line.data[word.length])) {
        word.length++;
    }
    if (answer_is(word, "fire")) {
        const Span rest = {line.data + word.length, line.length - word.length};
        return (TypedMove){.kind = TYPED_FIRE, .target = span_trim(rest)};
    }
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (answer_is(line, direction_name((Direction)direction))) {
            return (TypedMove){.kind = TYPED_MOVE, .direction = (Direction)direction};
        }
    }
    Cell target;
    if (target_parse(line, &target) != TARGET_MALFORMED) {
        return (TypedMove){.kind = TYPED_FIRE, .target = line};
    }
    return (TypedMove){.kind = answer_is(line, "surrender") ? TYPED_SURRENDER : TYPED_UNKNOWN};
}

static bool parse_coordinate(Span word, int *coordinate)
{
    *coordinate = -1;
    return number_parse_int(word, 0, SUBHUNT_MAX_SIZE - 1, coordinate) != NUMBER_MALFORMED;
}

TargetForm target_parse(Span text, Cell *target)
{
    *target = (Cell){0, 0};
    Span word;
    if (!span_next_word(&text, TARGET_SEPARATORS, &word) || !parse_coordinate(word, &target->x)) {
        return TARGET_MALFORMED;
    }
    if (!span_next_word(&text, TARGET_SEPARATORS, &word)) {
        return TARGET_COLUMN_ONLY;
    }
    return parse_coordinate(word, &target->y) && !span_next_word(&text, TARGET_SEPARATORS, &word)
               ? TARGET_COMPLETE
               : TARGET_MALFORMED;
}
