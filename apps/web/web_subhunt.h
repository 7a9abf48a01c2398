/* apps/web/web_subhunt.h: a game of Submarine Hunter against a built-in player, told to
 * page/subhunt.js. */
#pragma once

#include "apps/subhunt/client_game.h"
#include "cli/seed.h"

/* Start from a zeroed one. */
typedef struct {
    ClientGame game;
    Seed seed;
    Error refusal; /* of the latest line, or empty */
} WebSubhunt;

bool web_subhunt_start(WebSubhunt *subhunt, Span settings, Error *error);

/* Takes a line as plain mode would. */
void web_subhunt_play(WebSubhunt *subhunt, Span line);

/* Adds the members of a SubhuntState to an object that is open in `json`. */
bool web_subhunt_describe(const WebSubhunt *subhunt, Buffer *json, Error *error);
