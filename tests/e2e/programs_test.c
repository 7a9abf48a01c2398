/* What all programs have in common, and that the manual keeps up with them. */
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <unistd.h>

static const char *const programs[][2] = {
    {"bulls", "6"}, {"subhunt", "6"}, {"subhuntd", "6"}, {"hunch-sim", "1"}, {"hunch-bench", "1"}};

static const char *output_of(const char *const *argv)
{
    const Outcome outcome = run(argv, NULL);
    cr_assert_eq(outcome.status, 0, "%s: %s", argv[0], outcome.err);
    return outcome.out;
}

/* What bash offers after the words. The last may be empty. */
static const char *completions(const char *program, const char *words)
{
    return output_of(ARGV("bash", "-c",
                          scratch_text("source \"$1\"; COMP_WORDS=(\"$2\" %s); "
                                       "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                                       "_hunch \"$2\" \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; "
                                       "echo \"${COMPREPLY[*]}\"",
                                       words),
                          "bash", source_path("apps/completion.bash"), built_path(program)));
}

Test(programs, each_has_help_a_version_and_status_2_for_wrong_usage)
{
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        const char *name = programs[i][0];
        const char *help = output_of(ARGV(name, "--help"));
        expect_contains(help, scratch_text("\nExamples:\n  %s", name));
        cr_expect_str_eq(output_of(ARGV(name, "--version")),
                         scratch_text("%s (hunch) %s\n", name, HUNCH_VERSION));
        const Outcome wrong = run(ARGV(name, "--colour"), NULL);
        cr_expect(wrong.status == 2 && wrong.out[0] == '\0');
        expect_contains(wrong.err, "'--colour'");
    }
}

Test(programs, a_full_disk_behind_stdout_is_an_error_and_a_reader_that_left_is_none)
{
    const char *sim = built_path("hunch-sim");
    const Outcome full = run(ARGV("sh", "-c", "\"$0\" --help >/dev/full", sim), NULL);
    cr_expect_eq(full.status, 1);
    expect_contains(full.err, "No space left");

    Child *child = child_start(ARGV("hunch-sim", "verify", "-", "--symbols", "1"));
    close(child->process.output);
    child->process.output = -1;
    child_send(child, "0\n");
    cr_expect_str_empty(child_finish(child, 0).err);
}

Test(programs, bash_completes_commands_options_and_values)
{
    cr_expect_str_eq(completions("hunch-sim", "to"), "tournament\n");
    cr_expect_str_eq(completions("hunch-sim", "tune --against tr"), "tracker\n");
    cr_expect_str_eq(completions("hunch-sim", "solve --po"), "--population\n");
    cr_expect_str_eq(completions("hunch-sim", "solve --format ''"), "svg png pdf\n");
    cr_expect_str_eq(completions("hunch-sim", "solve --solver first,en"), "first,entropy\n");
    cr_expect_str_eq(completions("hunch-sim", "tournament --players ace,cl"), "ace,classic\n");
    cr_expect_str_eq(completions("hunch-bench", "compare --servers fl"), "floor\n");
    cr_expect_str_eq(completions("subhuntd", "--mode = it"), "iterative\n");
    cr_expect_str_eq(completions("bulls", "as"), "assist\n");
    cr_expect_str_eq(completions("bulls", "--history ''"), "\n");
}

static void expect_options_in(const char *page, const char *program, const char *command)
{
    Span options = span_of(completions(program, scratch_text("%s --", command)));
    cr_expect_gt(options.length, strlen("--help --version\n"));
    for (Span option; span_next_word(&options, " \n", &option);) {
        const char *name = scratch_text("%.*s", (int)option.length, option.data);
        cr_expect(strstr(page, scratch_text(".TP\n.B \"%s", name)) ||
                      strstr("--help --version", name),
                  "the man page of %s lacks %s", program, name);
    }
}

Test(manual, each_man_page_names_every_option)
{
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        const char *name = programs[i][0];
        const char *path = source_path(scratch_text("docs/man/%s.%s.in", name, programs[i][1]));
        const char *page = output_of(ARGV("sh", "-c", "sh \"$@\" | sed 's/\\\\-/-/g'", "sh",
                                          source_path("apps/man_page.sh"), built_path(name), path));
        Span commands = span_of(completions(name, "''"));
        if (strncmp(name, "hunch-", strlen("hunch-")) != 0) {
            expect_options_in(page, name, "");
        }
        for (Span command; span_next_word(&commands, " \n", &command);) {
            expect_options_in(page, name, scratch_text("%.*s", (int)command.length, command.data));
        }
    }
}
