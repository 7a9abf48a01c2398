/* sim/subhunt/tournament/report/viewer.h: recorded games in a web page. The page gets the frames of
 * subhunt/replay.h, and web/viewer.js draws them without knowing a rule.
 *
 * A page, begun with html_begin, holds one viewer. With several games it has a list to pick from.
 */
#pragma once

#include "sim/subhunt/tournament/game.h"

void viewer_begin(Buffer *html);

/* The game must have its moves, and is not needed afterwards. It adds about 25 bytes a turn. */
void viewer_add_game(Buffer *html, const Game *game, const Settings *settings);

/* After at least one game. */
void viewer_end(Buffer *html);

/* The lines that say how the game ended, as plain text. The caller frees them. */
Buffer viewer_describe_ending(const Game *game, const Settings *settings);
