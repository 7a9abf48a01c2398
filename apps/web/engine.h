/* apps/web/engine.h: what the WebAssembly module exports to page/worker.js.
 *
 * An engine plays one game, and ends with its module. The script writes a request's text where
 * engine_input says, and calls a function, which returns a JSON object. That is valid until the
 * next call, and is {"error": ...} on failure. */
#pragma once

#include <stddef.h>

typedef struct Engine Engine;

/* These give NULL if memory ran out. */
Engine *engine_open(void);
char *engine_input(Engine *engine, size_t length);

/* The input is the game's name and a NUL, and then its options (web_address.h), with a seed. */
const char *engine_start(Engine *engine);

/* The input is a line, as the player would type it in a terminal. */
const char *engine_play(Engine *engine);

/* For Bulls and Cows: see web_bulls.h. */
const char *engine_review(Engine *engine);
const char *engine_hand(Engine *engine, int index);
