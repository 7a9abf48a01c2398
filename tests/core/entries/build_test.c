/* From an entry's sources to a program that runs. */
#include "entries/step.h"
#include "tests/core/entries/handins.h"
#include "tests/support/expect.h"
#include "tests/support/sandbox.h"
#include "tests/support/scratch.h"

#define C_SAYS(word) "int puts(const char *);\nint main(void) { puts(\"" word "\"); }\n"
#define JAVA_SAYS(name)                                                                            \
    "class " name " { public static void main(String[] a) { System.out.print(\"" name "\"); } }\n"

static EntryList build(EntryRole role, const Item *items)
{
    require_sandbox();
    make_folder("class", items);
    return take_class("class", role, SANDBOX_DEFAULT);
}

static const char *says(EntryList entries, const char *name)
{
    return entry_output(entry_called(entries, name), SANDBOX_DEFAULT);
}

static const char *first_error(EntryList entries, const char *name)
{
    return entry_called(entries, name)->build_errors.lines[0];
}

Test(entry_build, c_is_linked_with_its_helpers_and_not_with_its_client)
{
    const EntryList entries = build(
        ROLE_SERVER,
        ITEMS({"a/Server.c", "#include <stdio.h>\ndouble root(double);\n"
                             "int main(int n, char **v) { printf(\"%g %s\", root(n * 8), v[1]); }"},
              {"a/src/root.c", "#include <math.h>\ndouble root(double x) { return sqrt(x); }"},
              {"a/client.c", C_SAYS("client")}, {"a/sketch.c", "not C"}, {"b/mine.c", C_SAYS("b")},
              {"b/mine.o", "\177ELF of another machine"}, {"c/one.c", C_SAYS("1")},
              {"c/two.c", C_SAYS("2")}));
    cr_expect_str_eq(says(entries, "a"), "4 7749");
    cr_expect_str_eq(says(entries, "b"), "b");
    expect_contains(says(entries, "c"), "one.c, two.c");
    expect_contains(says(entries, "c"), "script called run");
}

Test(entry_build, a_failure_has_the_first_errors)
{
    const EntryList entries =
        build(ROLE_BOT, ITEMS({"a/bot.c", "int main(void)\n{\n    return x;\n}\n"},
                              {"a/client.c", C_SAYS("client")}, {"a/test.py", "print(1)"},
                              {"b.c", "void f(void);\nint main(void) { f(); }"},
                              {"c/Makefile", "bot: bot.c\n\tcc -Wall -o bot bot.c\n"},
                              {"c/bot.c", "int main(void) { int u; }\nint f(void) { return y; }"},
                              {"d/bot.go", "package main"}));
    cr_expect_str_eq(says(entries, "a"), "it does not build");
    expect_contains(first_error(entries, "a"), "bot.c:3:");
    expect_contains(first_error(entries, "b"), "undefined reference");
    expect_contains(first_error(entries, "c"), "bot.c:2:");
    expect_contains(says(entries, "d"), "script called run");
}

Test(entry_build, make_builds_afresh_what_another_machine_built)
{
    const EntryList entries =
        build(ROLE_BOT, ITEMS({"a/Makefile", "play: mine.o\r\n\tcc -o play mine.o\r\n"},
                              {"a/mine.c", C_SAYS("a")}, {"a/mine.o", "stale"},
                              {"a/play", "\xcf\xfa\xed\xfe"}, {"b/makefile", "x:\n\tcc -o x x.c\n"},
                              {"b/x.c", C_SAYS("b")}, {"b/x", "\177ELF"}, {"b/run", "exec ./x"},
                              {"c/Makefile", "test:\n\tfalse\n"}, {"c/bot.py", "print('c')"}));
    cr_expect_str_eq(says(entries, "a"), "a");
    cr_expect_str_eq(says(entries, "b"), "b");
    cr_expect_str_eq(says(entries, "c"), "c");
}

Test(entry_build, python_runs_its_main_file_beside_its_modules_and_data)
{
    const EntryList entries =
        build(ROLE_SERVER, ITEMS({"a/main.py", "import sys, util\nprint(util.word, sys.argv[1])"},
                                 {"a/util.py", "word = open('words.txt').read()"},
                                 {"a/words.txt", "a"}, {"a/venv/lib/site-packages/x/main.c", "?"},
                                 {"a/venv/bin/python", .link = "/opt/python"}));
    cr_expect_str_eq(says(entries, "a"), "a 7749");
}

Test(entry_build, a_first_line_from_another_machine_is_passed_over_or_named)
{
    const EntryList entries = build(
        ROLE_BOT, ITEMS({"a.py", "#!/opt/homebrew/bin/python3\nprint('a')"},
                        {"b.py", "#!/usr/bin/env python9\r\nprint('b')"},
                        {"c/run", "#!/usr/bin/env python9\n"}, {"d", "#!/usr/bin/env sh\necho d"}));
    cr_expect_str_eq(says(entries, "a"), "a");
    cr_expect_str_eq(says(entries, "b"), "b");
    expect_contains(says(entries, "c"), "names python9");
    cr_expect_str_eq(says(entries, "d"), "d");
}

Test(entry_build, java_runs_the_class_that_has_main)
{
    require_sandbox_with("/usr/bin/javac");
    const EntryList entries =
        build(ROLE_BOT, ITEMS({"a/src/Play.java", "\xEF\xBB\xBFpackage game;\n" JAVA_SAYS("Main")},
                              {"a/src/Client.java", JAVA_SAYS("Client")},
                              {"a/src/test/T.java", "import org.junit.*;"}));
    cr_expect_str_eq(says(entries, "a"), "Main");
}

Test(entry_build, cpp_and_javascript_run)
{
    require_sandbox_with("/usr/bin/c++");
    require_sandbox_with("/usr/bin/node");
    const EntryList entries = build(
        ROLE_BOT, ITEMS({"a.cpp", "#include <cstdio>\nint main() { delete new int; puts(\"a\"); }"},
                        {"b/bot.js", "console.log(require('./word'))"},
                        {"b/word.js", "module.exports = 'b'"}));
    cr_expect_str_eq(says(entries, "a"), "a");
    cr_expect_str_eq(says(entries, "b"), "b");
}

Test(entry_build, a_makefile_cannot_write_outside)
{
    const char *makefile = scratch_text("all:\n\t-touch \"%s\"\n", scratch_path("escaped"));
    const EntryList entries = build(ROLE_BOT, ITEMS({"a/Makefile", makefile}, {"a/run", "echo a"}));
    cr_expect_str_eq(says(entries, "a"), "a");
    cr_expect(!scratch_exists("escaped"));
}

Test(entry_build, a_step_that_loops_is_stopped_at_the_deadline)
{
    require_sandbox();
    Bundle bundle;
    bundle_open(&bundle);
    Builder builder = {.bundle = &bundle, .deadline = clock_after(0.3)};
    cr_expect(!step_run(&builder, "while :; do sleep 1; done"));
    expect_contains(builder.failure.text, "took more than");
    cr_expect(bundle_is_sound(&bundle));
    buffer_free(&builder.log);
    bundle_close(&bundle);
}

/* Without the sandbox a Makefile can count how often it has run. */
Test(entry_build, an_unchanged_entry_is_built_once_whether_it_fails_or_not)
{
    const char *counting = scratch_text("all:\n\techo $@ >>\"%s\"\n", scratch_path("builds"));
    const char *failing = scratch_text("%s\techo 'error: no' >&2; false\n", counting);
    make_folder("class",
                ITEMS({"a/Makefile", counting}, {"a/run", "echo a"}, {"b/Makefile", failing},
                      {"b/run", "echo b"}, {"c/Makefile", counting}, {"c/run", "echo a"}));
    take_class("class", ROLE_BOT, SANDBOX_OFF);
    const EntryList again = take_class("class", ROLE_BOT, SANDBOX_OFF);
    cr_expect_str_eq(scratch_read("builds"), "all\nall\n");
    cr_expect_str_eq(entry_output(entry_called(again, "c"), SANDBOX_OFF), "a");
    cr_expect_str_eq(first_error(again, "b"), "error: no");
}
