#include "subhunt/roster.h"

static const Player *const players[] = {
    &player_random,
    &player_classic,
    &player_tracker,
    &player_ace,
};

size_t roster_count(void)
{
    return COUNT_OF(players);
}

const Player *roster_at(size_t index)
{
    return players[index];
}

const Player *roster_find(Span name, Error *error)
{
    for (size_t i = 0; i < roster_count(); i++) {
        if (span_is(name, players[i]->name)) {
            return players[i];
        }
    }
    error_set(error, "unknown player; choose ");
    for (size_t i = 0; i < roster_count(); i++) {
        text_append_choice(error->text, sizeof error->text, players[i]->name, i, roster_count());
    }
    return NULL;
}
