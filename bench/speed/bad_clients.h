/* bench/speed/bad_clients.h: clients that misbehave in the ordinary ways, for a soak test. They
 * talk HTTP, binary or without end, fall silent, never read, or vanish. A zeroed BadClients is
 * ready once it has an address, a random generator and patience. */
#pragma once

#include "base/rng.h"
#include "os/clock.h"
#include "os/net/address.h"

#include <poll.h>

enum { BAD_CLIENTS_MAX = 4096 };

typedef struct {
    Address address;
    Rng rng;
    Nanoseconds patience; /* within which the server must have dropped each */
    int64_t sent;
    int64_t turned_away; /* could not even connect */
    int64_t tolerated;   /* still connected when their patience ran out */
    int present;
    struct pollfd sockets[BAD_CLIENTS_MAX];
    Nanoseconds deadlines[BAD_CLIENTS_MAX];
} BadClients;

/* Connects the next one. False if too many are present. */
bool bad_clients_add(BadClients *bad);

/* Lets go of those that the server has dropped, or has tolerated for too long. */
void bad_clients_poll(BadClients *bad);
