#include "cli/connect_option.h"

static bool parse_option(const Option *option, const char *text, Error *error)
{
    return endpoint_parse(text, option->target, error);
}

Option connect_option(Endpoint *endpoint, const char *help)
{
    return option_custom("connect", "HOST[:PORT]", endpoint, parse_option, help);
}
