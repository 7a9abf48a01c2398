#include "bench/models/model.h"

#include "base/number.h"
#include "os/descriptors.h"
#include "os/net/address.h"
#include "os/program.h"

#include <stdio.h>
#include <unistd.h>

int model_listen(int argc, char **argv)
{
    program_start();
    descriptors_raise_limit();
    Error error;
    int port = 0;
    if (argc != 2 || number_parse_int(span_of(argv[1]), 0, MAX_PORT, &port) != NUMBER_OK) {
        error_set(&error, "expected one argument: a port from 0 to %d", MAX_PORT);
        program_exit(program_misused(&error));
    }
    Address address;
    const int listener =
        address_parse("127.0.0.1", port, &address, &error) ? address_listen(&address, &error) : -1;
    if (listener < 0) {
        program_exit(program_fail(&error));
    }
    dprintf(STDOUT_FILENO, "listening on %s\n", address_format(&address).text);
    return listener;
}
