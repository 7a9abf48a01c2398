#include "sim/bots/moves.h"

#include <string.h>

static const char coordinates[] = "0123456789abcdef";
static const char steps[] = "LRUD";

void moves_add(Buffer *moves, Action action)
{
    if (action.kind == ACTION_MOVE) {
        buffer_append(moves, &steps[action.direction], 1);
    } else {
        const char shot[] = {coordinates[action.target.x], coordinates[action.target.y]};
        buffer_append(moves, shot, sizeof shot);
    }
}

/* The place of byte `at` of `text` in `alphabet`, or -1. */
static int place_in(const char *alphabet, Span text, size_t at)
{
    const char *found = at < text.length ? memchr(alphabet, text.data[at], strlen(alphabet)) : NULL;
    return found ? (int)(found - alphabet) : -1;
}

bool moves_next(Span *rest, Action *action)
{
    const int x = place_in(coordinates, *rest, 0);
    const int last = x < 0 ? place_in(steps, *rest, 0) : place_in(coordinates, *rest, 1);
    if (last < 0) {
        return false;
    }
    *action = x < 0 ? action_move((Direction)last) : action_fire((Cell){x, last});
    const size_t length = x < 0 ? 1 : 2;
    *rest = (Span){rest->data + length, rest->length - length};
    return true;
}
