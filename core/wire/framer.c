#include "wire/framer.h"

#include <arpa/telnet.h>

/* Follows telnet's commands (RFC 854). Returns whether the byte is text. */
static bool take_byte(Framer *framer, unsigned char byte)
{
    const FramerState state = framer->state;
    framer->state = FRAMER_TEXT;
    switch (state) {
    case FRAMER_COMMAND:
        if (byte == SB) {
            framer->state = FRAMER_NEGOTIATION;
        } else if (byte >= WILL && byte <= DONT) {
            framer->state = FRAMER_OPTION;
        }
        return byte == IAC || byte < xEOF;
    case FRAMER_OPTION:
        return false;
    case FRAMER_NEGOTIATION:
        framer->state = byte == IAC ? FRAMER_NEGOTIATION_COMMAND : FRAMER_NEGOTIATION;
        return false;
    case FRAMER_NEGOTIATION_COMMAND:
        framer->state = byte == SE ? FRAMER_TEXT : FRAMER_NEGOTIATION;
        return false;
    case FRAMER_AFTER_CR:
    case FRAMER_TEXT:
        break;
    }
    if (byte == IAC) {
        framer->state = FRAMER_COMMAND;
    } else if (byte == '\r') {
        framer->state = FRAMER_AFTER_CR;
    }
    return byte != IAC && !(byte == '\0' && state == FRAMER_AFTER_CR);
}

bool framer_finish(Framer *framer, Span *line)
{
    *line = span_trim((Span){framer->text, framer->length});
    framer->length = 0;
    return line->length > 0;
}

FrameStatus framer_next(Framer *framer, Span *input, Span *line)
{
    while (input->length > 0) {
        const char byte = *input->data++;
        input->length--;
        if (!take_byte(framer, (unsigned char)byte)) {
            continue;
        }
        if (byte == '\n' || byte == '\r') {
            if (framer_finish(framer, line)) {
                return FRAME_LINE;
            }
        } else if (framer->length == WIRE_LINE_LIMIT) {
            return FRAME_TOO_LONG;
        } else {
            framer->text[framer->length++] = byte;
        }
    }
    return FRAME_NONE;
}
