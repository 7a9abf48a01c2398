#include "report/run_options.h"

#include "tests/support/capture.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    RunOptions run;
    int digits;
    int64_t games;
    double seconds;
    const char *file;
    char **operands;
    char *argv[16];
} Settings;

static void parse(Settings *settings, const char *const *words)
{
    *settings = (Settings){.digits = 4, .games = 10, .seconds = -1, .file = "a.txt"};
    const Option shared[] = {option_int("digits", "N", &settings->digits, 1, 10, "how many"), {0}};
    const Option options[] = {
        option_group(shared),
        option_int64("games", "N", &settings->games, 1, 1000000000000, "how often"),
        option_double("seconds", "S", &settings->seconds, 0.5, 60, "how long"),
        option_text("file", "FILE", &settings->file, "where"),
        {0},
    };
    const Command command = {"tool try", "WORD", 1, "Tries.", "  tool try it\n", options};
    int count = 0;
    for (; words[count]; count++) {
        settings->argv[count] = (char *)words[count];
    }
    settings->operands = run_options_parse(&settings->run, &command, count, settings->argv);
}

/* It keeps a forked child from cleaning up after the test. */
static void end_at_once(int status, void *unused)
{
    (void)unused;
    fflush(NULL);
    _exit(status);
}

/* The status with which parsing ends a process, or -1 if it goes on. */
static int exit_status_of(const char *const *words)
{
    enum { WENT_ON = 99 };
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        Settings settings;
        on_exit(end_at_once, NULL);
        parse(&settings, words);
        _exit(WENT_ON);
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return WEXITSTATUS(status) == WENT_ON ? -1 : WEXITSTATUS(status);
}

Test(command, options_may_stand_on_either_side_of_the_operand)
{
    Settings settings;
    parse(&settings, ARGV("try", "--digits=5", "--games", "9000000000", "it", "--json", "--seconds",
                          "1.5", "--format", "PNG", "--seed", "0"));
    cr_expect(settings.digits == 5 && settings.games == 9000000000 && settings.seconds == 1.5);
    cr_expect(settings.run.json && settings.run.format == IMAGE_PNG && settings.run.jobs >= 1);
    cr_expect(settings.run.seed.given && settings.run.seed.value == 0);
    cr_expect_str_eq(settings.operands[0], "it");

    parse(&settings, ARGV("try", "--", "--help"));
    const uint64_t drawn = settings.run.seed.value;
    parse(&settings, ARGV("try", "it", "--label", "big-5"));
    cr_expect(drawn != settings.run.seed.value && drawn >> 53 == 0);
}

Test(command, a_usage_error_names_the_bad_value_and_what_is_allowed)
{
    capture_start();
    const char *const cases[][3] = {
        {"--digits", "11", "--digits '11': expected a whole number from 1 to 10"},
        {"--seconds", "nan", "--seconds 'nan': expected a number from 0.5 to 60"},
        {"--format", "gif", "--format 'gif': expected svg, png or pdf"},
        {"--seed", "-1", "--seed '-1': expected a whole number from 0 to 9223372036854775807"},
        {"--file", "", "expected FILE, not empty text"},
        {"--label", "../x", "letters, digits and dashes"},
        {"it", "--digits", "--digits needs a value"},
        {"it", "--json=1", "--json takes no value"},
        {"it", "--colour", "option '--colour'"},
        {"it", "-xy", "option '-x'"},
        {"it", "again", "unexpected argument 'again'"},
        {"--json", "--quiet", "an argument is missing; usage: tool try [OPTIONS] WORD"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_eq(exit_status_of(ARGV("try", cases[i][0], cases[i][1])), STATUS_USAGE);
        const char *message = captured_err();
        expect_contains(message, cases[i][2]);
    }
    cr_expect_str_empty(captured_out());
}

Test(command, help_shows_ranges_and_the_true_defaults)
{
    capture_start();
    cr_expect_eq(exit_status_of(ARGV("try", "--digits", "7", "--help")), STATUS_DONE);
    const char *help = captured_out();
    expect_contains(help, "how many (1 to 10; default 4)\n");
    expect_contains(help, "how long (0.5 to 60)\n");
    expect_contains(help, "where (default a.txt)\n");
    expect_contains(help, "Examples:\n  tool try it\n");
    cr_expect_eq(exit_status_of(ARGV("try", "--version")), STATUS_DONE);
    cr_expect_str_eq(captured_out(), "tool (hunch) " HUNCH_VERSION "\n");
}
