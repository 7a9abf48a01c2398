/* bench/load/events.h: what we add to libevent and to sockets. */
#pragma once

#include "os/clock.h"

#include <event2/event.h>
#include <event2/event_struct.h> /* to hold events in place; their size is fixed for each soname */
#include <stdbool.h>

/* Sets a libevent timer. */
void timer_set(struct event *timer, Nanoseconds delay);

/* Closes a socket with a reset. An orderly close could keep the local port in TIME_WAIT for a
 * minute, and short connections would use up all ports in seconds. */
void socket_reset(int descriptor);

/* Whether TCP has had to send anything again. Before the first request, that can only be the
 * attempt to connect, which a server drops without a word while its backlog is full. */
bool socket_has_retried(int descriptor);
