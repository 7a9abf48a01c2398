/* apps/bulls/plain.h: Bulls and Cows as a dialogue of plain lines. */
#pragma once

#include "apps/bulls/session.h"

/* Plays games until the player has had enough. */
void bulls_play_plain(Session *session);
