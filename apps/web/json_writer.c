#include "apps/web/json_writer.h"

#include <string.h>

static void begin_value(Buffer *json, const char *key)
{
    if (json->length > 0 && !strchr("{[", json->data[json->length - 1])) {
        buffer_print(json, ",");
    }
    if (key) {
        buffer_print(json, "\"%s\":", key);
    }
}

void json_writer_open(Buffer *json, const char *key, char bracket)
{
    begin_value(json, key);
    buffer_append(json, &bracket, 1);
}

void json_writer_close(Buffer *json, char bracket)
{
    buffer_append(json, &bracket, 1);
}

void json_writer_text(Buffer *json, const char *key, const char *text)
{
    begin_value(json, key);
    buffer_print(json, "\"");
    for (; *text != '\0'; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            buffer_print(json, "\\u%04x", (unsigned)*text);
        } else {
            buffer_append(json, text, 1);
        }
    }
    buffer_print(json, "\"");
}

void json_writer_number(Buffer *json, const char *key, double number)
{
    begin_value(json, key);
    buffer_print(json, "%.6g", number);
}

void json_writer_flag(Buffer *json, const char *key, bool flag)
{
    begin_value(json, key);
    buffer_print(json, "%s", flag ? "true" : "false");
}
