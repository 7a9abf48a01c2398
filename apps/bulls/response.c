#include "apps/bulls/response.h"

void response_say(Response *response, Audience audience, const char *format, ...)
{
    if (audience != TO_BOTH && audience != response->audience) {
        return;
    }
    FORWARD_FORMAT(format, buffer_vprint, &response->text);
    buffer_print(&response->text, "\n");
    if (response->text.failed) {
        error_out_of_memory(&response->warning);
    }
}

void response_clear(Response *response)
{
    buffer_free(&response->text);
    *response = (Response){.audience = response->audience};
}
