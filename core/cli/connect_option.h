/* cli/connect_option.h: --connect HOST[:PORT], which names a server that runs already. */
#pragma once

#include "os/endpoint.h"
#include "os/option.h"

Option connect_option(Endpoint *endpoint, const char *help);
