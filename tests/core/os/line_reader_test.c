#include "os/line_reader.h"

#include "base/buffer.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <unistd.h>

/* The lines of a file, each as "number:text|". A line that is too long shows as "!". */
static const char *lines_of(const char *contents)
{
    scratch_write("lines", contents);
    LineReader reader = {.descriptor = open(scratch_path("lines"), O_RDONLY | O_CLOEXEC)};
    const char *seen = "";
    Span line;
    for (LineStatus status; (status = line_reader_next(&reader, &line)) != LINE_END;) {
        cr_assert_neq(status, LINE_FAILED);
        line = status == LINE_READ ? span_trim(line) : span_of("!");
        seen = scratch_text("%s%d:%.*s|", seen, (int)reader.number, (int)line.length, line.data);
    }
    close(reader.descriptor);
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
    LineReader reader = {.descriptor = ends[0], .interruptible = true};
    Span line;
    cr_expect_eq(line_reader_next(&reader, &line), LINE_READ);
    cr_expect_eq(line.length, 3);
    close(ends[0]);
    close(ends[1]);
    cr_expect_eq(line_reader_next(&reader, &line), LINE_FAILED);
}
