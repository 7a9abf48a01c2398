#include "sim/subhunt/board_options.h"

Option board_size_option(SubhuntRules *rules)
{
    return option_int("size", "N", &rules->size, SUBHUNT_MIN_SIZE, SUBHUNT_MAX_SIZE,
                      "the board is N by N");
}

Option board_win_option(SubhuntRules *rules)
{
    return option_int("win", "N", &rules->win, SUBHUNT_MIN_WIN, SUBHUNT_MAX_WIN,
                      "the hits that win");
}
