#include "subhunt/rules.h"

SubhuntRules subhunt_default_rules(void)
{
    return (SubhuntRules){.size = SUBHUNT_DEFAULT_SIZE, .win = SUBHUNT_DEFAULT_WIN};
}

const char *direction_name(Direction direction)
{
    static const char *const names[DIRECTION_COUNT] = {"left", "right", "up", "down"};
    return names[direction];
}

Steps steps_from(Cell from, int size)
{
    /* Each direction is written, and kept only by counting it: no branch to mispredict. */
    Steps steps = {0};
    steps.items[steps.count] = DIRECTION_LEFT;
    steps.count += from.x > 0;
    steps.items[steps.count] = DIRECTION_RIGHT;
    steps.count += from.x < size - 1;
    steps.items[steps.count] = DIRECTION_UP;
    steps.count += from.y > 0;
    steps.items[steps.count] = DIRECTION_DOWN;
    steps.count += from.y < size - 1;
    return steps;
}
