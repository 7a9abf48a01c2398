#include "os/net/endpoint.h"

#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

Test(endpoint, the_port_is_optional_and_ipv6_takes_brackets)
{
    const char *const cases[][2] = {
        {"localhost", "localhost 7749"},
        {"a.example:80", "a.example 80"},
        {"::1", "::1 7749"},
        {"[::1]:81", "::1 81"},
        {"[::1]", "::1 7749"},
        {":80", "HOST:PORT"},
        {"[::1", "HOST:PORT"},
        {"[::1]x:80", "HOST:PORT"},
        {"a:", "1 to 65535"},
        {"a:65536", "1 to 65535"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Endpoint endpoint;
        Error error;
        const char *text = endpoint_parse(cases[i][0], &endpoint, &error)
                               ? scratch_text("%s %d", endpoint.host, endpoint.port)
                               : error.text;
        expect_contains(text, cases[i][1]);
    }
}

Test(endpoint, it_reaches_a_listener_and_names_a_closed_port)
{
    Address address;
    Address reached;
    Error error;
    cr_assert(address_parse("localhost", 0, &address, &error) && address_is_loopback(&address));
    const int listener = address_listen(&address, &error);
    cr_assert_geq(listener, 0, "%s", error.text);
    cr_expect_lt(address_listen(&address, &error), 0);
    expect_contains(error.text, "Address already in use");

    const Endpoint endpoint = {"127.0.0.1", address_port(&address)};
    const int client = endpoint_connect(&endpoint, NO_DEADLINE, &reached, &error);
    cr_assert_geq(client, 0, "%s", error.text);
    cr_expect_eq(address_port(&reached), endpoint.port);
    close(client);
    close(listener);
    cr_expect_lt(endpoint_connect(&endpoint, NO_DEADLINE, NULL, &error), 0);
    expect_contains(error.text, "Connection refused");

    cr_assert(address_parse("[::]", 80, &address, &error) && !address_is_loopback(&address));
    const AddressText text = address_format(&address);
    cr_expect_str_eq(text.text, "[::]:80");
    cr_expect_not(address_parse("300.1.1.1", 80, &address, &error));
}

static int listen_on_loopback(Address *address)
{
    Error error;
    address_parse("127.0.0.1", 0, address, &error);
    const int listener = address_listen(address, &error);
    cr_assert_geq(listener, 0, "%s", error.text);
    return listener;
}

/* A listener whose queue is full ignores whoever comes next. */
static int listen_in_silence(Address *address)
{
    const int listener = listen_on_loopback(address);
    cr_assert_eq(listen(listener, 0), 0);
    close(endpoint_connect_first(address, 1, NO_DEADLINE, NULL));
    cr_assert_eq(poll(&(struct pollfd){.fd = listener, .events = POLLIN}, 1, -1), 1);
    return listener;
}

Test(endpoint, silent_and_closed_addresses_do_not_keep_it_from_the_next)
{
    Address addresses[4];
    Address reached;
    const int listeners[] = {listen_in_silence(&addresses[0]), listen_on_loopback(&addresses[1]),
                             listen_in_silence(&addresses[2]), listen_on_loopback(&addresses[3])};
    shutdown(listeners[1], SHUT_RD);
    const int client = endpoint_connect_first(addresses, 4, NO_DEADLINE, &reached);
    cr_assert_geq(client, 0);
    cr_expect_eq(address_port(&reached), address_port(&addresses[3]));
    close(client);

    for (size_t count = 1; count < 4; count++) {
        const int none = endpoint_connect_first(addresses, count, clock_after(0.05), NULL);
        const int cause = errno;
        cr_expect(none < 0 && cause == ETIMEDOUT, "%zu addresses: %s", count, strerror(cause));
    }
    for (size_t i = 0; i < COUNT_OF(listeners); i++) {
        close(listeners[i]);
    }
}
