#include "os/file/line_reader.h"

#include "base/buffer.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <unistd.h>

/* The lines of a file, each as "number:text|". A line that is too long shows as "!". */
static const char *lines_of(const char *contents)
{
    scratch_write("lines", contents);
    LineReader reader;
    Error error;
    cr_assert(line_reader_open(&reader, scratch_path("lines"), &error));
    const char *seen = "";
    Span line;
    for (LineStatus status; (status = line_reader_next(&reader, &line, &error)) != LINE_END;) {
        cr_assert_neq(status, LINE_FAILED);
        line = status == LINE_READ ? span_trim(line) : span_of("!");
        seen = scratch_text("%s%d:%.*s|", seen, (int)reader.number, (int)line.length, line.data);
    }
    line_reader_close(&reader);
    return seen;
}

Test(line_reader, every_line_end_counts_once_and_a_long_line_is_skipped_whole)
{
    const int limit = LINE_READER_LIMIT;
    const char *const cases[][2] = {
        {"", ""},
        {"a\n\nb", "1:a|2:|3:b|"},
        {"\xEF\xBB\xBF"
         "a\r\n\r\nb\rc\r\n",
         "1:a|2:|3:b|4:c|"},
        {scratch_text("%*s\r\nb\n", limit - 1, "a"), "1:a|2:b|"},
        {scratch_text("a\n%*s\nb", 5 * limit, "x"), "1:a|2:!|3:b|"},
        {scratch_text("%*s", limit, "x"), "1:!|"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_str_eq(lines_of(cases[i][0]), cases[i][1], "case %zu", i);
    }
}

Test(line_reader, a_nul_is_part_of_its_line_and_a_failure_is_told_from_the_end)
{
    int ends[2];
    cr_assert_eq(pipe2(ends, O_CLOEXEC), 0);
    cr_assert_eq(write(ends[1], "a\0b\n", 4), 4);
    LineReader reader = {.descriptor = ends[0], .name = "pipe", .interruptible = true};
    Error error;
    Span line;
    cr_expect_eq(line_reader_next(&reader, &line, &error), LINE_READ);
    cr_expect_eq(line.length, 3);
    close(ends[0]);
    close(ends[1]);
    cr_expect_eq(line_reader_next(&reader, &line, &error), LINE_FAILED);
}

Test(line_reader, an_endless_line_is_refused_at_once_and_is_not_skipped_for_ever)
{
    LineReader reader;
    Error error;
    Span line;
    cr_assert(line_reader_open(&reader, "/dev/zero", &error));
    cr_expect_eq(line_reader_next(&reader, &line, &error), LINE_TOO_LONG);
    cr_expect_eq(reader.bytes_read, LINE_READER_LIMIT);
    cr_expect_str_eq(error.text, "/dev/zero: line 1 is longer than 65535 bytes");
    reader.bytes_read += LINE_READER_SKIP_LIMIT - 3 * LINE_READER_LIMIT; /* saves time */
    cr_expect_eq(line_reader_next(&reader, &line, &error), LINE_FAILED);
    cr_expect_str_eq(error.text, "/dev/zero: line 1 is longer than 16777215 bytes");
    line_reader_close(&reader);
}

Test(line_reader, it_tells_where_a_torn_last_line_starts)
{
    scratch_write("lines", "one\r\ntwo\rthr");
    LineReader reader;
    Error error;
    Span line;
    cr_assert(line_reader_open(&reader, scratch_path("lines"), &error));
    const int64_t offsets[] = {0, 5, 9};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        cr_expect_eq(line_reader_next(&reader, &line, &error), LINE_READ);
        cr_expect_eq(reader.offset, offsets[i]);
        cr_expect_eq(reader.unended, i == 2);
    }
    cr_expect_eq(line_reader_next(&reader, &line, &error), LINE_END);
    cr_expect_eq(reader.offset, 12);
    line_reader_close(&reader);
}
