/* os/net/channel.h: protocol lines over a socket or a pair of pipes, with deadlines. */
#pragma once

#include "os/clock.h"
#include "wire/framer.h"

#include <poll.h>

typedef enum {
    CHANNEL_OK,
    CHANNEL_TOO_LONG,
    CHANNEL_TIMEOUT,
    CHANNEL_CLOSED,
    CHANNEL_INTERRUPTED, /* see os/interrupt.h */
    CHANNEL_SIDE,        /* only with a side descriptor: serve it, and read again */
} ChannelStatus;

enum { CHANNEL_CHUNK_SIZE = 2048 };

/* It borrows the descriptors, which may be blocking or not, and must not be moved once used. */
typedef struct {
    int input;
    int output;
    int side;    /* -1, or another descriptor to watch for input while a read waits */
    Span unread; /* the rest of `chunk` */
    Framer framer;
    char chunk[CHANNEL_CHUNK_SIZE];
} Channel;

void channel_open(Channel *channel, int input, int output);

/* `line` is valid until the next read. A last line needs no line end. If the framer answers
 * telnet, this sends those answers, and takes a peer that does not read them for closed. */
ChannelStatus channel_read(Channel *channel, Nanoseconds deadline, Span *line);

/* The deadline holds only for a non-blocking descriptor. SIGPIPE must be ignored. */
ChannelStatus channel_write(const Channel *channel, Span bytes, Nanoseconds deadline);

/* Waits until `descriptor` is ready for the poll `events`. */
ChannelStatus channel_await(int descriptor, short events, Nanoseconds deadline);

/* The same for the first of several. */
ChannelStatus channel_await_any(struct pollfd *watches, nfds_t count, Nanoseconds deadline);
