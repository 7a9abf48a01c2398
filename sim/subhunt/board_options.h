/* sim/subhunt/board_options.h: --size and --win, for the commands that play series of games. */
#pragma once

#include "cli/option.h"
#include "subhunt/rules.h"

/* Both borrow `rules`, whose values are the defaults. */
Option board_size_option(SubhuntRules *rules);
Option board_win_option(SubhuntRules *rules);
