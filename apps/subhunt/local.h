/* apps/subhunt/local.h: a referee in this process, at which the person always moves first. Pure. */
#pragma once

#include "apps/subhunt/connection.h"

typedef struct LocalReferee LocalReferee;

struct LocalReferee {
    RefereeConnection connection;
    SubhuntRules rules;
    uint64_t seed;
    /* If these are set, the function plays the foe's seat after each request. */
    void *bot;
    bool (*hear_bot)(LocalReferee *local, Error *error);
    Match match;
    Buffer moves;
    Runner runner;
    Agent agent;
};

/* Gives the connection of a LocalReferee, or NULL. The foe is the built-in player that NEW names,
 * and game k is played from rng_derive(seed, k). */
RefereeConnection *connection_open_local(SubhuntRules rules, uint64_t seed, Error *error);
