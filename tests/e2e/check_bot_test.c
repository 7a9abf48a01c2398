#include "tests/support/expect.h"
#include "tests/support/sandbox.h"
#include "tests/support/tournament.h"

#include <sys/stat.h>

#define CHECK_BOT(...) ARGV("hunch-sim", "check-bot", "--seed", "1", PATIENT, __VA_ARGS__)

static const char *verdict_of(json_t *json, const char *check)
{
    json_t *findings = json_at(json, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        if (strcmp(json_text_at(json_array_get(findings, i), "check"), check) == 0) {
            return json_text_at(json_array_get(findings, i), "verdict");
        }
    }
    return "";
}

Test(check_bot, the_examples_pass_every_check)
{
    const char *const cases[][2] = {{"subhunt", "subhunt_bot"},
                                    {"subhunt", "subhunt_bot.py"},
                                    {"bulls", "bulls_bot"},
                                    {"bulls", "bulls_bot.py"}};
    for (size_t i = 0; i < COUNT_OF(cases); i += row_step()) {
        json_t *json = run_json(CHECK_BOT("--game", cases[i][0], "--games", "3", "--json",
                                          example_command(cases[i][1])));
        cr_expect(json_is_true(json_at(json, "ready")));
        json_t *findings = json_at(json, "findings");
        cr_assert_geq(json_array_size(findings), 8);
        /* The last is whether it ends within a second, which a loaded machine may not let it. */
        for (size_t k = 0; k + 1 < json_array_size(findings); k++) {
            json_t *finding = json_array_get(findings, k);
            cr_expect_str_eq(json_text_at(finding, "verdict"), "ok", "%s",
                             json_text_at(finding, "text"));
        }
    }
}

Test(check_bot, a_problem_is_told_with_the_lines_that_led_to_it_and_advice)
{
    const struct {
        const char *game, *command, *what, *evidence, *advice;
    } cases[] = {
        {"subhunt", "./absent", "No such file", "< HELLO subhunt 1", "by hand"},
        {"subhunt", bad_bot_command("exit"), "exited with status 3", "> FIRE 1 0", "by hand"},
        {"subhunt", bad_bot_command("say thinking"), "unknown word", "> thinking", "on stderr"},
        {"subhunt", bad_bot_command("once"), "does not ask for the next", "< OVER", "with NEW"},
        {"bulls", bad_bot_command("crash"), "signal 11", "about to crash", "by hand"},
        {"bulls", bad_bot_command("say 'GUESS 12'"), "wrong length", "< ERROR code=syntax",
         "stderr"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i += row_step()) {
        const Outcome outcome = run(CHECK_BOT("--game", cases[i].game, cases[i].command), NULL);
        cr_expect_eq(outcome.status, 1);
        expect_contains(outcome.out, cases[i].what);
        expect_contains(outcome.out, cases[i].evidence);
        expect_contains(outcome.out, cases[i].advice);
        expect_contains(outcome.out, "The bot is not ready.");
    }
}

Test(check_bot, what_would_not_cost_an_ordinary_game_is_a_warning)
{
    scratch_write("bot.sh", "read hello; echo NEW\n"
                            "while read line; do case $line in\n"
                            "  *future=*) exit ;;\n"
                            "  OVER*) games=$((games + 1)); echo NEW ;;\n"

                            "  ERROR*) exit ;;\n"
                            "  *) echo FIRE 6 $((games % 7)) ;;\n"
                            "esac; done\n");
    const Outcome outcome = run(CHECK_BOT("--json", "--games", "1", "sh bot.sh"), NULL);
    cr_expect_eq(outcome.status, 0);
    json_t *json = json_parse(outcome.out);
    cr_expect_str_eq(verdict_of(json, "repeatable"), "warning");
    cr_expect_str_eq(verdict_of(json, "small_board"), "warning");
    cr_expect_str_eq(verdict_of(json, "large_board"), "ok");
    cr_expect_str_eq(verdict_of(json, "unknown_key"), "warning");
}

Test(check_bot, a_failed_start_is_told_with_its_true_cause)
{
    const char *const cases[][3] = {
        {"#!/bin/sh\r\necho NEW\r\n", "./bot", "#! line of ./bot ends in CRLF"},
        {"#!/usr/bin/env sh\r\n", "'./bot' --fast", "#! line of ./bot ends in CRLF"},
        {"#!/no/python\n", "./bot", "names /no/python: No such file"},
        {"#!/bin/sh\n", "./plain", "./plain is not executable"},
        {"#!/bin/sh\n", "plain", "write ./plain"},
        {"", "/usr -x", "/usr is a folder"},
        {"", "cd /usr; ./absent", "./absent"},
        {"", "printf 'one\\n\\ttwo\\nthree\\n' >&2; exit 2", "one | two | three"},
        {"kill -s KILL $$", "sh bot; exit $?", "It died of signal 9"},
    };
    scratch_write("plain", "");
    for (size_t i = 0; i < COUNT_OF(cases); i += row_step()) {
        scratch_write("bot", cases[i][0]);
        cr_assert_eq(chmod(scratch_path("bot"), S_IRWXU), 0);
        const Outcome outcome = run(CHECK_BOT(cases[i][1]), NULL);
        cr_expect_eq(outcome.status, 1);
        expect_contains(outcome.out, cases[i][2]);
        expect_lacks(outcome.out, "flush");
    }
}

Test(check_bot, a_banner_is_sent_to_stderr_here_and_in_a_tournament)
{
    const char *bot = scratch_text("echo 'My bot v1'; %s", bad_bot_command(""));
    json_t *json = json_parse(run(CHECK_BOT("--json", bot), NULL).out);
    cr_expect_str_eq(verdict_of(json, "start"), "problem");
    expect_contains(json_text_at(json, "findings.0.advice"), "stderr");
    const Outcome outcome = run(TOURNAMENT("--bot", scratch_text("mine=%s", bot), PATIENT), NULL);
    expect_contains(outcome.err, "My bot v1");
    expect_contains(outcome.err, "stderr");
}

Test(check_bot, a_byte_order_mark_and_an_ignored_sigchld_change_nothing)
{
    const char *bot = scratch_text("printf '\\357\\273\\277'; %s", bad_bot_command("exit"));
    const Outcome outcome = run(ARGV("env", "--ignore-signal=CHLD", built_path("hunch-sim"),
                                     "check-bot", "--seed", "1", PATIENT, bot),
                                NULL);
    expect_contains(outcome.out, "It starts");
    expect_contains(outcome.out, "exited with status 3");
}

Test(check_bot, an_entry_is_tried_on_the_contests_board_and_never_leaves_the_sandbox_unasked)
{
    require_sandbox();
    scratch_write("run", "#!/bin/sh\n"
                         "while read line; do case $line in\n"
                         "  HELLO*) echo NEW ;;\n"
                         "  *) echo \"$line $(echo * ../*)\" >&2; exit ;;\n"
                         "esac; done\n");
    run(ARGV("sh", "-c", "mkdir ada bob; chmod +x run; mv run ada"), NULL);
    Outcome outcome = run(CHECK_BOT("--size", "9", "--win", "2", "--out", "out", "ada/"), NULL);
    expect_contains(outcome.out, "size=9 win=2");
    expect_contains(outcome.out, " run ");
    expect_lacks(outcome.out, "bob");
    expect_contains(scratch_read("out/index.html"), "9 by 9, first to 2");
    expect_contains(scratch_read("out/index.html"), "The bot is not ready. It forfeits");

    outcome = run(
        ARGV("env", "PATH=/absent", built_path("hunch-sim"), "check-bot", "--sandbox", "ada/run"),
        NULL);
    cr_expect_eq(outcome.status, 1);
    cr_expect_str_eq(outcome.out, "");
    expect_contains(outcome.err, "--no-sandbox");
}

Test(check_bot, an_archive_of_sources_is_built_and_the_compilers_errors_are_shown)
{
    require_sandbox_with("/usr/bin/cc");
    const char *source = source_path("sim/examples/subhunt_bot.c");
    const char *pack = "mkdir mine; cp \"$0\" mine/bot.c; tar -czf mine.tar.gz mine;"
                       "echo 'int broken = undeclared_name;' >>mine/bot.c";
    cr_assert_eq(run(ARGV("sh", "-c", pack, source), NULL).status, 0);
    json_t *json = run_json(CHECK_BOT("--games", "1", "--json", "mine.tar.gz"));
    cr_expect(json_is_true(json_at(json, "ready")) && json_is_true(json_at(json, "sandbox")));

    const Outcome outcome = run(CHECK_BOT("--json", "mine"), NULL);
    cr_expect_eq(outcome.status, 1);
    cr_expect_str_eq(verdict_of(json_parse(outcome.out), "start"), "problem");
    expect_contains(outcome.out, "undeclared_name");
    expect_contains(run(CHECK_BOT("--sandbox", "mine/bot.c"), NULL).out, "undeclared_name");
}

Test(check_bot, a_rule_chooses_its_game_even_with_its_usual_value)
{
    const Outcome outcome = run(ARGV("hunch-sim", "check-bot", "--digits=4", "true"), NULL);
    expect_contains(outcome.out, "Checking a bot for bulls");
    cr_expect_eq(
        run(ARGV("hunch-sim", "check-bot", "--game=bulls", "--size=7", "true"), NULL).status, 2);
}

Test(check_bot, a_source_file_that_is_given_as_a_command_is_pointed_to_the_sandbox)
{
    scratch_write("bot.c", "int main(void) {}\n");
    expect_contains(run(CHECK_BOT("bot.c"), NULL).out, "--sandbox");
    expect_contains(run(CHECK_BOT("./bot.c"), NULL).out, "--sandbox");
    expect_lacks(run(CHECK_BOT("/bin/true"), NULL).out, "--sandbox");
}

Test(check_bot, a_missing_archive_or_folder_is_no_command)
{
    static const char *const missing[] = {"nope.zip", "nope/"};
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        const Outcome outcome = run(CHECK_BOT(missing[i]), NULL);
        cr_expect(outcome.status == 1 && outcome.out[0] == '\0', "%s", outcome.out);
        expect_contains(outcome.err, "nope");
    }
}
