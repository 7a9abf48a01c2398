/* cli/connect_option.h: --connect HOST[:PORT], which names a server that runs already. */
#pragma once

#include "cli/option.h"
#include "os/net/endpoint.h"

Option connect_option(Endpoint *endpoint, const char *help);
