/* sim/subhunt/tournament/dialogue.h: what passed between the referee and one player in a stored
 * game. It follows from the game's seed and moves, so no line of it needs to be stored. */
#pragma once

#include "base/excerpt.h"
#include "sim/subhunt/tournament/game.h"

/* The lines from HELLO to BYE that make a bot play that seat again. If it forfeited, BYE follows
 * the line at which it failed. The game must have its moves, and the caller frees the lines. */
Buffer dialogue_sent(const Game *game, const Settings *settings, Seat seat);

/* The last lines of that game, with "< " before the referee's and "> " before the player's. */
Excerpt dialogue_end(const Game *game, const Settings *settings, Seat seat);

/* The command that prints dialogue_sent, quoted for a shell. `label` may be NULL. The caller frees
 * it. */
Buffer dialogue_command(const char *folder, const char *label, int64_t number, const char *name);
