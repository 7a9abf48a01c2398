/* os/net/address.h: numeric IPv4 and IPv6 socket addresses, and listening on one. It looks no name
 * up, so a statically linked program may use it. */
#pragma once

#include "base/error.h"

#include <netinet/in.h>

enum { DEFAULT_PORT = 7749, MAX_PORT = 65535, ADDRESS_TEXT_SIZE = INET6_ADDRSTRLEN + 8 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} Address;

typedef struct {
    char text[ADDRESS_TEXT_SIZE];
} AddressText;

/* Takes "127.0.0.1", "::1", "[::1]" or "localhost". The error says only what is allowed. */
bool address_parse(const char *host, int port, Address *address, Error *error);

/* "127.0.0.1:7749" or "[::1]:7749". */
AddressText address_format(const Address *address);

socklen_t address_length(const Address *address);
int address_port(const Address *address);
bool address_is_loopback(const Address *address);

/* Has a TCP socket send each line at once, and keep urgent bytes in the stream: telnet's Synch is a
 * command of which one byte is urgent, and the other alone would pass for text. */
bool socket_suit_protocol(int descriptor);

/* Returns a blocking socket with the longest backlog, or -1 with the cause in errno. A port of 0 in
 * `address` is replaced by the one taken. "::" serves IPv4 too. Accepted sockets suit the protocol.
 */
int address_listen(Address *address, Error *error);
