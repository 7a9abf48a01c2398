/* The three ways to serve, and the command line. */
#include "tests/support/expect.h"
#include "tests/support/server.h"

#include <signal.h>

Test(subhuntd_modes, a_forking_server_plays_with_two_clients_at_once)
{
    const TestServer server = server_start(NULL);
    Channel *clients[] = {client_connect(&server.endpoint), client_connect(&server.endpoint)};
    for (size_t i = COUNT_OF(clients); i-- > 0;) {
        cr_expect_str_eq(client_read(clients[i]), "HELLO subhunt 1");
        client_send(clients[i], "NEW\n");
        const char *start = client_read(clients[i]);
        expect_contains(start, "START size=7 win=5 ");
    }
    cr_expect_eq(child_finish(server.child, SIGTERM).status, 0);
}
