/* hunch-bench check-server. A fault that shows as a wait takes seconds, so servers run at once. */
#include "tests/support/expect.h"
#include "tests/support/server.h"

#include <signal.h>

typedef struct {
    const char *trait;  /* of fakes/faulty_server */
    const char *grades; /* a letter for each check: . passes, F fails and s is skipped */
    const char *detail; /* of the failure */
} TraitCase;

/* greeting rules errors framing concurrent dice fair hangup rude zombies leaks */
static const TraitCase quick_cases[] = {
    {"crash", "..F........", "no reply to FIRE one two. The usual cause: the process or thread"},
    {"dies-in-leaks", "F.........s", "After it had served others"},
    {"lazy-pool", "...........", NULL},
    {"late-reaper", "...........", NULL},
    {"one-game", "...........", NULL},
    {"version-2", "F..........", "not HELLO subhunt 1"},
    {"one-client", "Fssssssssss", "ends after one client"},
    {"wrong-score", ".F.........", "but the hits make it"},
    {"no-options", ".Fs...s....", "is not what NEW asked for"},
    {"short-games", ".F...s.....", "win=99"},
    {"both-options", ".Fs........", "It refused NEW"},
    {"sticky-options", ".F.........", "A game has size=7 and win=5, unless NEW asks"},
    {"extra-number", "..F........", "it accepted FIRE 1 2 3"},
    {"size-17", "..F........", "it accepted NEW size=17, which should get ERROR code=range"},
    {"short-limit", "..F........", "word of 1,000 bytes, the reply was not ERROR code=syntax"},
    {"fixed-cell", ".....F.....", "12 of 12 clients started on the same cell"},
    {"teleport", ".F.........", "No path of the foe fits"},
    {"anchored", ".F.........", "No path of the foe fits"},
    {"slow-no-loss", ".F.........", "TURN at a score of 0,1 in a game to 1"},
    {"wrong-code", "..F........", "NEW got code=syntax, and should get code=state"},
    {"costly-error", "..F........", "After a bad request"},
    {"no-limit", "..F........", "20th error in a row"},
    {"no-crlf", "...F.......", "With CRLF"},
    {"one-read", "..sF.......", "three requests in one packet"},
    {"one-seed", ".....F.....", "12 of 12 clients"},
    {"ghost", "......F....", "0 of 115 random shots"},
    {"magnet", "......F....", "9 of 9 random shots"},
    {"two-byes", ".......F...", "It said more after BYE"},
    {"fragile", "........F..", "killed by signal 9"},
};

/* These end in a wait, and one run would repeat them one by one. So each has a run of its own. */
static const TraitCase late_cases[] = {
    {"open-files", "..........F", "more descriptors"},
    {"parent-holds", ".......F..s", "the parent still holds the client's socket"},
    {"stuck-child", "..........F", "more processes"},
    {"zombies", ".........F.", "waitpid"},
    {"iterative", "....F......", "While client A sat idle, no greeting came"},
    {"stays-open", ".......F...", "still open"},
    {"mute", "Fssssssssss", "If the machine was busy"},
};

static void expect_grades(json_t *server, const char *grades, const char *detail)
{
    const char *name = json_string_value(json_at(server, "name"));
    json_t *checks = json_at(server, "checks");
    cr_assert_eq(json_array_size(checks), strlen(grades));
    for (size_t i = 0; i < strlen(grades); i++) {
        json_t *check = json_array_get(checks, i);
        const char *due = grades[i] == '.' ? "pass" : grades[i] == 'F' ? "fail" : "skip";
        const char *text = json_string_value(json_at(check, "detail"));
        cr_expect_str_eq(json_string_value(json_at(check, "result")), due, "%s should %s %s: %s",
                         name, due, json_string_value(json_at(check, "name")), text);
        if (grades[i] == 'F') {
            expect_contains(text, detail);
        }
    }
    cr_expect_eq(json_number_at(server, "passed"), occurrences(grades, "."));
    cr_expect_eq(json_number_at(server, "failed"), occurrences(grades, "F"));
    cr_expect_eq(json_number_at(server, "skipped"), occurrences(grades, "s"));
}

#define FAULTY_SERVER "exec \"$HUNCH_BUILD/tests/fakes/faulty_server\" "

static const char *server_with(const char *trait)
{
    return scratch_text("--server=%s=" FAULTY_SERVER "%s", trait, trait);
}

static const char *timeout_option(void)
{
    return is_instrumented() ? "--timeout=6" : "--timeout=3";
}

/* The first server is mute only the first time that it is started, as if it had been starved. */
static Child *start_side_by_side(size_t cases)
{
    const char *words[COUNT_OF(quick_cases) + 16] = {
        "hunch-bench",
        "check-server",
        "--json",
        "--jobs=32",
        "--seed=1",
        "--out=marks",
        timeout_option(),
        scratch_text("--server=late/once=mkdir once && %s mute; exec python3 %s", FAULTY_SERVER,
                     "\"$HUNCH_SOURCE/tests/fakes/threaded_server.py\""),
    };
    for (size_t i = 0; i < cases; i++) {
        words[8 + i] = server_with(quick_cases[i].trait);
    }
    return child_start(words);
}

static void expect_marks(size_t servers)
{
    const char *csv = scratch_read("marks/check-server_servers.csv");
    cr_expect_eq(occurrences(csv, "\n"), 1 + servers);
    expect_contains(csv, "server,passed,failed,skipped,greeting,rules,errors,framing,concurrent,"
                         "dice,fair,hangup,rude,zombies,leaks,reasons\nlate/once,11,0,0,pass,");
    expect_contains(csv, " leaks: It cannot be judged until `greeting` passes.");
    const char *page = scratch_read("marks/index.html");
    expect_contains(page, "<a href=\"check-server_1-late-once.html\">late/once</a>");
    const char *table_end = strstr(page, "</table>");
    cr_assert_not_null(table_end);
    expect_contains(table_end, "&gt; FIRE one two\n");
    const char *own = scratch_read("marks/check-server_2-crash.html");
    expect_contains(own, "Its last lines on stderr:");
    expect_contains(own, "in parse_cell:\n");
    cr_expect_eq(occurrences(own, "late/once"), 0);
}

Test(check_server, one_fault_fails_one_check_and_odd_habits_fail_none)
{
    /* Each fork is slow under a memory checker, and a few servers take all of our own paths. */
    const size_t quick = is_instrumented() ? 2 : COUNT_OF(quick_cases);
    const size_t late = is_instrumented() ? 0 : COUNT_OF(late_cases);
    Child *together = start_side_by_side(quick);
    Child *apart[COUNT_OF(late_cases)];
    for (size_t i = 0; i < late; i++) {
        apart[i] = child_start(ARGV("hunch-bench", "check-server", "--json", "--seed=1",
                                    timeout_option(), server_with(late_cases[i].trait)));
    }
    for (size_t i = 0; i < late; i++) {
        expect_grades(json_at(json_parse(child_finish(apart[i], 0).out), "servers.0"),
                      late_cases[i].grades, late_cases[i].detail);
    }

    const Outcome outcome = child_finish(together, 0);
    cr_assert_eq(outcome.status, 1, "%s", outcome.err);
    expect_contains(outcome.err, "late/once ran out beside other servers");
    json_t *servers = json_at(json_parse(outcome.out), "servers");
    cr_assert_eq(json_array_size(servers), 1 + quick);
    expect_grades(json_array_get(servers, 0), "...........", NULL);
    for (size_t i = 0; i < quick; i++) {
        expect_grades(json_array_get(servers, 1 + i), quick_cases[i].grades, quick_cases[i].detail);
    }
    expect_marks(1 + quick);
}

/* An entry that serves only if it cannot see the work of its neighbour. */
static Child *start_marking_a_class(void)
{
    const char *const script =
        "mkdir -p class/ada && cp \"$HUNCH_SOURCE/tests/fakes/threaded_server.py\" class/ada && "
        "printf '#!/bin/sh\\n[ -e ../bob.py ] || exec python3 *.py\\n' >class/ada/run && "
        "chmod +x class/ada/run && echo '#!/bin/sh' >class/bob.py && echo notes >class/README.md";
    cr_assert_eq(run(ARGV("sh", "-c", script), NULL).status, 0);
    return child_start(ARGV("hunch-bench", "check-server", "--json", "--entries", "class"));
}

Test(check_server, it_checks_subhuntd_a_running_server_or_a_folder_of_entries)
{
    const TestServer server = server_start(ARGV("--quiet"));
    Child *class = start_marking_a_class();
    Child *unconfined = child_start(
        ARGV("hunch-bench", "check-server", "--json", "--entries", "class", "--no-sandbox"));
    Child *remote =
        child_start(ARGV("hunch-bench", "check-server", "--json", "--connect", server.address));
    const Outcome own = run(ARGV("hunch-bench", "check-server"), NULL);
    cr_expect_eq(own.status, 0, "%s%s", own.out, own.err);
    expect_contains(own.out, "subhuntd: 11 passed, 0 failed, 0 skipped");

    const Outcome connected = child_finish(remote, 0);
    cr_expect_eq(connected.status, 0);
    expect_grades(json_at(json_parse(connected.out), "servers.0"), ".........ss", NULL);
    child_finish(server.child, SIGTERM);

    json_t *marks = json_at(json_parse(child_finish(class, 0).out), "servers");
    cr_assert_eq(json_array_size(marks), 2);
    expect_grades(json_array_get(marks, 0), "...........", NULL);
    expect_grades(json_array_get(marks, 1), "Fssssssssss", "bob.py is not executable");
    expect_grades(json_at(json_parse(child_finish(unconfined, 0).out), "servers.0"), "Fssssssssss",
                  "ended with status 0. The usual cause: it fails before it listens");
}

Test(check_server, an_interrupted_run_holds_nothing_against_the_server)
{
    Child *child = child_start(ARGV("hunch-bench", "check-server", "--server", "slow=sleep 100"));
    child_await(child, "Checking 1 server");
    const Outcome outcome = child_finish(child, SIGINT);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.out, "slow: 0 passed, 0 failed, 11 skipped");
    expect_contains(outcome.err, "interrupted");
}
