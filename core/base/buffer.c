#include "base/buffer.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

/* Makes room for `extra` bytes and the NUL after them. */
static bool reserve(Buffer *buffer, size_t extra)
{
    buffer->failed |= extra >= SIZE_MAX / 4 - buffer->length;
    if (!buffer->failed && buffer->length + extra >= buffer->capacity) {
        const size_t capacity = MAX(2 * (buffer->length + extra), FIRST_CAPACITY);
        char *data = realloc(buffer->data, capacity);
        buffer->failed = data == NULL;
        if (data) {
            buffer->data = data;
            buffer->capacity = capacity;
        }
    }
    return !buffer->failed;
}

char *buffer_extend(Buffer *buffer, size_t length)
{
    if (!reserve(buffer, length)) {
        return NULL;
    }
    char *room = buffer->data + buffer->length;
    room[length] = '\0';
    buffer->length += length;
    return room;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length)
{
    char *room = length > 0 ? buffer_extend(buffer, length) : NULL;
    if (room) {
        memcpy(room, bytes, length);
    }
}

Buffer buffer_of(Span bytes)
{
    Buffer buffer = {0};
    buffer_append(&buffer, bytes.data, bytes.length);
    return buffer;
}

void buffer_vprint(Buffer *buffer, const char *format, va_list arguments)
{
    /* The first try uses the room that is there, and tells how much a second would need. */
    size_t length = 0;
    while (reserve(buffer, length)) {
        const size_t room = buffer->capacity - buffer->length;
        va_list copy;
        va_copy(copy, arguments);
        length = (size_t)vsnprintf(buffer->data + buffer->length, room, format, copy);
        va_end(copy);
        if (length < room) {
            buffer->length += length;
            return;
        }
        buffer->data[buffer->length] = '\0';
    }
}

void buffer_print(Buffer *buffer, const char *format, ...)
{
    FORWARD_FORMAT(format, buffer_vprint, buffer);
}

const char *buffer_string(const Buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

Span buffer_span(const Buffer *buffer)
{
    return (Span){buffer_string(buffer), buffer->length};
}

void buffer_clear(Buffer *buffer)
{
    buffer->length = 0;
    buffer->failed = false;
    if (buffer->data) {
        buffer->data[0] = '\0';
    }
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
