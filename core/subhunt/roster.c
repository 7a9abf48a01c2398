#include "subhunt/roster.h"

#include <assert.h>

static const Player *const basic_players[] = {
    &player_random, &player_classic, &player_tracker, &player_ace, &player_admiral,
};
static_assert(COUNT_OF(basic_players) == ROSTER_BASIC_COUNT, "every player needs a row");

size_t roster_count(void)
{
    return ROSTER_BASIC_COUNT + LEVEL_COUNT;
}

const Player *roster_at(size_t index)
{
    return index < ROSTER_BASIC_COUNT ? basic_players[index]
                                      : &player_levels[index - ROSTER_BASIC_COUNT];
}

const Player *roster_rung(size_t rung)
{
    /* Each scores at least half against the one before, on the usual board. */
    static const Player *const ladder[] = {
        &player_random,    &player_levels[0], &player_levels[1], &player_levels[2], &player_classic,
        &player_levels[3], &player_levels[4], &player_levels[5], &player_levels[6], &player_tracker,
        &player_levels[7], &player_levels[8], &player_ace,       &player_admiral,
    };
    static_assert(COUNT_OF(ladder) == ROSTER_BASIC_COUNT + LEVEL_COUNT,
                  "every player needs a rung");
    return ladder[rung];
}

void roster_append_names(char *out, size_t size)
{
    for (size_t i = 0; i <= ROSTER_BASIC_COUNT; i++) {
        text_append_choice(out, size, roster_at(i)->name, i, ROSTER_BASIC_COUNT + 1);
    }
    text_append(out, size, " to %s", player_levels[LEVEL_COUNT - 1].name);
}

const Player *roster_find(Span name, Error *error)
{
    for (size_t i = 0; i < roster_count(); i++) {
        if (span_is(name, roster_at(i)->name)) {
            return roster_at(i);
        }
    }
    error_set(error, "unknown player; choose ");
    roster_append_names(error->text, sizeof error->text);
    return NULL;
}
