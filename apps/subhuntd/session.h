/* subhuntd/session.h: one player, from the greeting to the goodbye. It carries lines between the
 * player and a referee, and is the same in every mode. Nothing here allocates. */
#pragma once

#include "apps/subhuntd/note.h"
#include "apps/subhuntd/settings.h"

/* Connection `number` gets dice of its own. The descriptors are borrowed. `taker` gets a note for
 * each game and for each SIGUSR1. signals_catch must have been called, and the timer is left on. */
Ending session_serve(const ServerSettings *settings, uint64_t number, int input, int output,
                     const NoteTaker *taker);
