/* subhunt/view.h: all that one player knows. People, bots and computer players get exactly this. */
#pragma once

#include "subhunt/rules.h"

typedef enum { EVENT_NONE, EVENT_MOVED, EVENT_MISS, EVENT_HIT } EventKind;

/* What both players learn from a turn. A step does not show its direction. */
typedef struct {
    EventKind kind;
    Cell target; /* of a miss or a hit */
} Event;

/* A player is shown its view before each of its turns, so it sees every event exactly once: first
 * `own` happened, and then `foe`. */
typedef struct {
    SubhuntRules rules;
    Cell at;
    int own_score;
    int foe_score;
    int turns; /* that this player has taken */
    Event own; /* its last turn */
    Event foe; /* what the foe did after that */
} View;

static inline bool event_is_shot(Event event)
{
    return event.kind == EVENT_MISS || event.kind == EVENT_HIT;
}
