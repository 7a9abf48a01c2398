/* apps/subhunt/outside.h: connections to a foe outside this process: a bot (local_bot.c), a guest
 * (host.c), and a server or a host (remote.c). */
#pragma once

#include "apps/subhunt/connection.h"
#include "bots/bot.h"
#include "os/net/endpoint.h"

/* Each of these gives NULL on failure. Game k is played from rng_derive(seed, k). */

/* `bot` is open and borrowed. */
RefereeConnection *connection_open_bot(SubhuntRules rules, uint64_t seed, Bot *bot, Error *error);

/* Listens, says on stdout how to join, and waits until a guest asks for a game. */
RefereeConnection *connection_open_host(Address address, SubhuntRules rules, uint64_t seed,
                                        Error *error);

/* Connects, and waits for the greeting for as long as the server keeps us in its queue. */
RefereeConnection *connection_open_remote(const Endpoint *server, Error *error);
