/* subhuntd/settings.h: the server's command line. */
#pragma once

#include "os/clock.h"
#include "os/net/address.h"
#include "os/program.h"
#include "subhunt/player.h"

typedef enum { SERVE_FORK, SERVE_ITERATIVE, SERVE_STDIO } ServeMode;

typedef struct {
    Address address;
    ServeMode mode;
    const Player *opponent;
    uint64_t seed; /* a secret, since it gives away every game */
    int max_clients;
    int max_per_address; /* 0 for no cap */
    Nanoseconds idle_time;
    const char *user; /* borrowed from argv; NULL if none was named */
    bool quiet;
    bool sandbox;
    bool sandbox_forgone; /* it was wanted, but this build cannot run inside it */
} ServerSettings;

/* Like command_parse, it may end the program. */
void server_settings_parse(ServerSettings *settings, int argc, char **argv);
