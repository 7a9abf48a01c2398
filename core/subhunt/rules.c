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
