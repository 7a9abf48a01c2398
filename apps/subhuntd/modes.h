/* subhuntd/modes.h: the three ways to serve. Each runs until it is told to stop, or its one player
 * leaves, and fails only while it is setting up. */
#pragma once

#include "apps/subhuntd/settings.h"

/* A process for each client. */
bool serve_forking(const ServerSettings *settings, Error *error);

/* One client at a time, while the others wait in the kernel's queue. */
bool serve_iteratively(const ServerSettings *settings, Error *error);

/* One player on stdin and stdout. */
bool serve_stdio(const ServerSettings *settings, Error *error);
