/* wire/request.h: what a Submarine Hunter player says, as a struct and as a line. */
#pragma once

#include "subhunt/rules.h"
#include "wire/fault.h"

typedef enum { REQUEST_NEW, REQUEST_PLAY, REQUEST_SURRENDER, REQUEST_QUIT } RequestKind;

typedef struct {
    RequestKind kind;
    Action action; /* REQUEST_PLAY: FIRE or MOVE. Only the match knows whether it is legal. */
    /* REQUEST_NEW. An empty name or a 0 leaves the choice to the referee. A number that is not
     * positive, or too large for an int, is read as -1. The referee checks the ranges. */
    Span opponent; /* borrowed from the line */
    int size;
    int win;
} Request;

/* Reads leniently. On failure `fault` says what is wrong. */
bool request_parse(Span line, Request *request, Fault *fault);

/* The target of a shot must not be negative. */
void request_format(const Request *request, WireLine *line);
