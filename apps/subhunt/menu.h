/* apps/subhunt/menu.h: choosing an opponent on the full screen. */
#pragma once

#include "apps/common/keyboard.h"
#include "subhunt/player.h"

/* Starts on the player called `current`, which may be NULL. Returns INPUT_ENTER with a choice, or
 * INPUT_ESCAPE or INPUT_CLOSED without one. */
InputKind menu_choose_opponent(const char *current, const Player **choice);
