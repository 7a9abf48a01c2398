/* apps/subhunt/story.h: turns told in words. Pure. */
#pragma once

#include "apps/subhunt/duel.h"

enum { STORY_SIZE = 160 };

typedef struct {
    char text[STORY_SIZE];
} Story;

/* Appends a sentence such as "You fired at (3,4) and missed.", or nothing for EVENT_NONE. `step` is
 * the direction of a move, or NULL if that is not known. */
void story_add_turn(Story *story, const char *who, Event event, const char *step);

/* Both players' last turns. Empty until one has been taken. */
Story story_of_last_round(const Duel *duel);
