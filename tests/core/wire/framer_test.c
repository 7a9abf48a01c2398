#include "wire/framer.h"

#include "base/buffer.h"
#include "tests/support/expect.h"

/* The lines, with a bar after each, when the bytes come `step` at a time. */
static void frame(Span bytes, size_t step, Buffer *lines)
{
    Framer framer = {0};
    Span line;
    for (size_t start = 0; start < bytes.length; start += step) {
        Span piece = {bytes.data + start, MIN(step, bytes.length - start)};
        while (framer_next(&framer, &piece, &line) == FRAME_LINE) {
            buffer_print(lines, "%.*s|", (int)line.length, line.data);
        }
    }
    if (framer_finish(&framer, &line)) {
        buffer_print(lines, "%.*s|", (int)line.length, line.data);
    }
}

Test(framer, every_line_end_and_telnet_option_works_however_it_is_split)
{
    static const char bytes[] = "\xFF\xFD\x03one\ntwo\r\n\n \t\nthree\r\0fo\xFF\xF1ur\r"
                                "\xFF\xFA\x18\n\xFF\xFF\xFF\xF0 five \n\xFF\xFF\nlast";
    for (size_t step = 1; step < sizeof bytes; step++) {
        Buffer lines = {0};
        frame((Span){bytes, sizeof bytes - 1}, step, &lines);
        cr_expect_str_eq(buffer_string(&lines), "one|two|three|four|five|\xFF|last|");
        buffer_free(&lines);
    }
}

Test(framer, a_line_holds_1024_bytes_and_no_more)
{
    char bytes[WIRE_LINE_LIMIT + 2];
    memset(bytes, 'x', sizeof bytes);
    bytes[sizeof bytes - 1] = '\n';
    Framer framer = {0};
    Span line;
    cr_expect_eq(framer_next(&framer, &(Span){bytes + 1, sizeof bytes - 1}, &line), FRAME_LINE);
    cr_expect_eq(line.length, WIRE_LINE_LIMIT);
    cr_expect_eq(framer_next(&framer, &(Span){bytes, sizeof bytes}, &line), FRAME_TOO_LONG);
}
