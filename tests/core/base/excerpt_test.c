#include "base/buffer.h"
#include "base/excerpt.h"

#include <criterion/criterion.h>
#include <string.h>

static Excerpt excerpt_of_trace(const char *before, int frames, const char *after)
{
    Buffer text = buffer_of(span_of(before));
    for (int i = 1; i <= frames; i++) {
        buffer_print(&text, "\tat some.rather.long.name.of.a.function(File.java:%d)\n", i);
    }
    buffer_print(&text, "%s", after);
    Excerpt excerpt = {0};
    excerpt_add_text(&excerpt, buffer_span(&text));
    buffer_free(&text);
    return excerpt;
}

Test(excerpt, it_keeps_the_last_lines)
{
    Excerpt excerpt = {0};
    for (int i = 1; i <= 30; i++) {
        excerpt_add(&excerpt, span_of(short_text("line %d", i).text));
    }
    cr_assert_eq(excerpt.count, EXCERPT_LINES);
    cr_expect_str_eq(excerpt.lines[0], "line 19");
    cr_expect_str_eq(excerpt.lines[EXCERPT_LINES - 1], "line 30");
}

Test(excerpt, tabs_become_spaces_and_other_control_characters_do_not_pass)
{
    const Excerpt excerpt = excerpt_of_trace("\ta\tb\r\n \t\n\x1b[2Jc", 0, "");
    cr_assert_eq(excerpt.count, 2);
    cr_expect_str_eq(excerpt.lines[0], "    a    b");
    cr_expect_str_eq(excerpt.lines[1], "?[2Jc");
}

Test(excerpt, the_cause_outlasts_a_trace_of_any_depth_at_either_end)
{
    const char *const cases[][2] = {
        {"starting\nTraceback:\n", "THE CAUSE\n"},
        {"starting\nTHE CAUSE\n", ""},
        {"loader:1\n  throw err;\n  ^\n\nTHE CAUSE\nRequire stack:\n- /bot.js\n",
         "  code: 'MODULE_NOT_FOUND'\n}\n\nNode.js v20.1.0\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int frames = 0; frames < 40; frames++) {
            const Excerpt excerpt = excerpt_of_trace(cases[i][0], frames, cases[i][1]);
            char line[160] = "it ended";
            excerpt_append(line, sizeof line, ": ", &excerpt);
            cr_expect(strstr(line, "THE CAUSE"), "%s", line);
        }
    }
}

Test(excerpt, one_line_has_as_many_of_the_last_as_fit)
{
    const Excerpt excerpt = excerpt_of_trace("one\n  two\nthree\nfour\n", 0, "");
    char line[64] = "a";
    excerpt_append(line, sizeof line, ": ", &(Excerpt){0});
    excerpt_append(line, sizeof line, ": ", &excerpt);
    cr_expect_str_eq(line, "a: one | two | three | four");
    line[1] = '\0';
    excerpt_append(line, sizeof "a: three | four", ": ", &excerpt);
    cr_expect_str_eq(line, "a: three | four");
}
