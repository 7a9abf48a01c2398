/* hunch-bench check-server. A fault that shows as a wait takes seconds, so servers run at once. */
#include "tests/support/expect.h"
#include "tests/support/sandbox.h"
#include "tests/support/server.h"

#include <signal.h>

typedef struct {
    const char *traits; /* of fakes/faulty_server */
    const char *grades; /* a letter for each check: . passes, F fails and s is skipped */
    const char *said;   /* in the detail or the advice of a failure */
} TraitCase;

#define ALL_PASS "............."
#define NO_GAME ".Fss.ssss..ss"
#define NO_GREETING "Fssssssssssss"

/* greeting rules errors framing concurrent dice fair hangup rude zombies leaks start honest
 * Faults that have nothing to do with each other share a server, which saves its games. */
static const TraitCase quick_cases[] = {
    {"crash", "..F..........", "FIRE one two"},
    {"dies-in-leaks", "F.........s..", "After it had served others"},
    {"lazy-pool", ALL_PASS, NULL},
    {"late-reaper+one-game", ALL_PASS, NULL},
    {"version-2+corner", "F..........F.", "not HELLO subhunt 1"},
    {"one-client", NO_GREETING, "ended with status 0"},
    {"wrong-score+peeks", ".F..........F", "but the hits make it"},
    {"no-options", ".Fs..........", "is not what NEW asked for"},
    {"short-games+sore-loser", ".F....F......", "win=99"},
    {"short-games+two-byes-in-game", ".F.....F.....", "said more after BYE"},
    {"both-options", ".Fs..........", "refused NEW"},
    {"sticky-options", ".F...........", "size=7 and win=5"},
    {"same-foe", "...........F.", "seeded before fork"},
    {"other-port", NO_GREETING, "written into the program"},
    {"final-nul", NO_GAME, "NUL bytes"},
    {"whole-buffer", NO_GAME, "NUL bytes"},
    {"banner", NO_GAME, "a banner"},
    {"no-bye", ".F.....s.....", "its last reply"},
    {"tires", ".F...........", "but the hits make it"},
    {"teleport", ".F...........", "No path of the foe fits"},
    {"anchored", ".F...........", "No path of the foe fits"},
    {"extra-number+fixed-cell", "..F..F.......", "12 of 12 clients"},
    {"size-17+two-byes", "..F....F.....", "accepted NEW size=17"},
    {"short-limit+fragile", "..F.....F....", "killed by signal 9"},
    {"wrong-code+ghost", "..F...F....s.", "NEW got code=syntax"},
    {"no-limit+magnet", "..F...F....s.", "20th error in a row"},
    {"costly-error+no-crlf", "..FF.........", "After a bad request"},
    {"one-read+one-seed", "..sF.F.....s.", "three requests in one packet"},
};

/* These end in a wait, and one run would repeat them one by one. So each has a run of its own. */
static const TraitCase late_cases[] = {
    {"stays-open", ".......F.....", "still open"},
    {"open-files+zombies", ".........FF..", "more descriptors"},
    {"parent-holds", ".......F..s..", "the parent still holds the client's socket"},
    {"stuck-child", "..........F..", "more processes"},
    {"iterative", "....F........", "While client A sat idle"},
};

/* Returns the details and the advice of its failures. */
static const char *expect_grades(json_t *server, const char *grades)
{
    const char *name = json_string_value(json_at(server, "name"));
    json_t *checks = json_at(server, "checks");
    const char *said = "";
    cr_assert_eq(json_array_size(checks), strlen(grades));
    for (size_t i = 0; i < strlen(grades); i++) {
        json_t *check = json_array_get(checks, i);
        const char *due = grades[i] == '.' ? "pass" : grades[i] == 'F' ? "fail" : "skip";
        const char *detail = json_string_value(json_at(check, "detail"));
        cr_expect_str_eq(json_string_value(json_at(check, "result")), due, "%s should %s %s: %s",
                         name, due, json_string_value(json_at(check, "name")), detail);
        if (grades[i] == 'F') {
            said = scratch_text("%s%s %s\n", said, detail,
                                json_string_value(json_at(check, "advice")));
        }
    }
    cr_expect_eq(json_number_at(server, "passed"), occurrences(grades, "."));
    cr_expect_eq(json_number_at(server, "failed"), occurrences(grades, "F"));
    cr_expect_eq(json_number_at(server, "skipped"), occurrences(grades, "s"));
    return said;
}

static void expect_case(json_t *server, const TraitCase *expected)
{
    expect_contains(expect_grades(server, expected->grades), expected->said ? expected->said : "");
}

static json_t *servers_of(Child *child)
{
    return json_at(json_parse(child_finish(child, 0).out), "servers");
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
        timeout_option(),
        scratch_text("--server=late/once=mkdir once && %s mute; exec python3 %s", FAULTY_SERVER,
                     "\"$HUNCH_SOURCE/tests/fakes/threaded_server.py\""),
    };
    for (size_t i = 0; i < cases; i++) {
        words[7 + i] = server_with(quick_cases[i].traits);
    }
    return child_start(words);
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
                                    timeout_option(), server_with(late_cases[i].traits)));
    }
    for (size_t i = 0; i < late; i++) {
        expect_case(json_array_get(servers_of(apart[i]), 0), &late_cases[i]);
    }

    const Outcome outcome = child_finish(together, 0);
    cr_assert_eq(outcome.status, 1, "%s", outcome.err);
    expect_contains(outcome.err, "late/once");
    json_t *servers = json_at(json_parse(outcome.out), "servers");
    cr_assert_eq(json_array_size(servers), 1 + quick);
    expect_grades(json_array_get(servers, 0), ALL_PASS);
    for (size_t i = 0; i < quick; i++) {
        expect_case(json_array_get(servers, 1 + i), &quick_cases[i]);
    }
    expect_contains(json_string_value(json_at(servers, "1.checks.2.stderr.0")), "in parse_cell:");
}

Test(check_server, only_a_server_that_holds_back_or_cuts_short_our_lines_is_told_to_mend_that)
{
    static const TraitCase cases[] = {
        {"no-flush", NO_GREETING, "flush"},
        {"no-newline", NO_GREETING, "\\n"},
        {"prompt", NO_GREETING, "another protocol"},
        {"http", NO_GREETING, "another protocol"},
        {"mute", NO_GREETING, "--timeout"},
        {"one-client+orphan", NO_GREETING, "ends after one client"},
    };
    Child *children[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        children[i] = child_start(ARGV("hunch-bench", "check-server", "--json", timeout_option(),
                                       server_with(cases[i].traits)));
    }
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *said = expect_grades(json_array_get(servers_of(children[i]), 0), NO_GREETING);
        expect_contains(said, cases[i].said);
        cr_expect_eq(occurrences(said, "flush"), i == 0, "%s", said);
        cr_expect_eq(occurrences(said, "\\n"), i == 1, "%s", said);
    }
}

/* These take thousands of requests to show, which a busy machine must not cut short. */
Test(check_server, a_cheat_that_is_kept_for_the_winning_shot_of_some_games_is_caught)
{
    static const TraitCase cheat = {"peeks-to-win+sore-from-10", "......F.....F", "that would win"};
    Child *child = child_start(
        ARGV("hunch-bench", "check-server", "--json", "--timeout=30", server_with(cheat.traits)));
    expect_case(json_array_get(servers_of(child), 0), &cheat);
}

/* The server has the same dice in both runs, and logs the first turns of each client. */
Test(check_server, a_seed_does_not_foretell_the_requests_to_a_strangers_server)
{
    const char *const server = "--server=spy=" FAULTY_SERVER "spy 2>>requests";
    const char *requests[2];
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        scratch_write("requests", "");
        run(ARGV("hunch-bench", "check-server", "--seed=1", server), NULL);
        requests[i] = scratch_read("requests");
        cr_assert_geq(occurrences(requests[i], "\n"), 20);
    }
    cr_expect_str_neq(requests[0], requests[1]);
}

Test(check_server, it_checks_subhuntd_or_a_running_server)
{
    const TestServer server = server_start(ARGV("--quiet", "--opponent", "ace"));
    Child *remote = child_start(
        ARGV("hunch-bench", "check-server", "--json", "--assignment", "--connect", server.address));
    const Outcome own = run(ARGV("hunch-bench", "check-server", "--json", "--seed=1"), NULL);
    cr_expect_eq(own.status, 0, "%s%s", own.out, own.err);
    expect_grades(json_at(json_parse(own.out), "servers.0"), ALL_PASS);
    json_t *connected = json_array_get(servers_of(remote), 0);
    expect_grades(connected, ".........ss..s.");
    cr_expect_eq(json_number_at(connected, "mark"), 100);
    child_finish(server.child, SIGTERM);
}

/* The last two letters are for forks and strategy. */
Test(check_server, the_assignment_wants_a_new_process_for_each_client_and_a_foe_that_reacts)
{
    static const struct {
        TraitCase expected;
        double mark;
    } cases[] = {
        {{"double-fork+random-foe", ALL_PASS ".F", "no reaction"}, 90},
        {{"renewed-pool", ALL_PASS "F.", "no new process"}, 85},
        {{"idler", "....F........F.", "there before it came"}, 65},
    };
    Child *children[COUNT_OF(cases)];
    const size_t count = is_instrumented() ? 1 : COUNT_OF(cases);
    for (size_t i = 0; i < count; i++) {
        children[i] = child_start(ARGV("hunch-bench", "check-server", "--json", "--assignment",
                                       "--weights=strategy=10,rules=0,concurrent=20",
                                       timeout_option(), server_with(cases[i].expected.traits)));
    }
    for (size_t i = 0; i < count; i++) {
        json_t *server = json_array_get(servers_of(children[i]), 0);
        expect_case(server, &cases[i].expected);
        cr_expect_eq(json_number_at(server, "mark"), cases[i].mark);
    }
}

Test(check_server, bad_weights_are_refused_with_the_cause)
{
    const char *const cases[][2] = {
        {"rule=3", "'rule'"},
        {"rules=-1", "from 0 to"},
        {"rules", "CHECK=N"},
        {"dice=1,dice=2", "twice"},
        {"forks=3", "--assignment"},
        {"greeting=0,rules=0,errors=0,framing=0,concurrent=0,dice=0,fair=0,hangup=0,rude=0,"
         "zombies=0,leaks=0,start=0,honest=0",
         "more than 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome =
            run(ARGV("hunch-bench", "check-server", "--weights", cases[i][0]), NULL);
        cr_expect_eq(outcome.status, 2, "%s", cases[i][0]);
        expect_contains(outcome.err, cases[i][1]);
    }
}

Test(check_server, it_checks_entries_in_the_sandbox)
{
    require_sandbox_with("/usr/bin/python3");
    const char *const script =
        "mkdir -p class/ada && cp \"$HUNCH_SOURCE/tests/fakes/threaded_server.py\" class/ada && "
        "printf '#!/bin/sh\\nexit 3\\n' >class/bob && "
        "cp \"$HUNCH_SOURCE/tests/fakes/shm_server.py\" class/cy.py";
    cr_assert_eq(run(ARGV("sh", "-c", script), NULL).status, 0);
    json_t *servers = servers_of(
        child_start(ARGV("hunch-bench", "check-server", "--json", "--entries", "class")));
    cr_assert_eq(json_array_size(servers), 3);
    expect_grades(json_array_get(servers, 0), ALL_PASS);
    expect_contains(expect_grades(json_array_get(servers, 1), NO_GREETING), "status 3");
    expect_contains(expect_grades(json_array_get(servers, 2), NO_GREETING), "MAP_SHARED");
    expect_contains(json_string_value(json_at(servers, "2.checks.0.stderr.0")), "no scoreboard");
}

Test(check_server, a_port_in_the_wrong_byte_order_is_not_taken_for_a_fixed_one)
{
    require_sandbox_with("/usr/bin/python3");
    scratch_write("server.py", "import os, signal, socket\n"
                               "port = socket.htons(int(os.environ['PORT']))\n"
                               "listener = socket.create_server(('127.0.0.1', port))\n"
                               "signal.pause()\n");
    json_t *servers =
        servers_of(child_start(ARGV("hunch-bench", "check-server", "--json", "server.py")));
    expect_contains(expect_grades(json_array_get(servers, 0), NO_GREETING), "htons");
}

Test(check_server, a_server_that_waits_to_be_checked_again_does_not_hold_up_the_next)
{
    const Outcome outcome = run(ARGV("hunch-bench", "check-server", "--jobs=2", "--timeout=0.1",
                                     server_with("mute"), "--server=next=exit 3"),
                                NULL);
    cr_assert_eq(occurrences(outcome.out, "\nmute: "), 1, "%s", outcome.out);
    expect_lacks(strstr(outcome.out, "\nmute: "), "\nnext: ");
    expect_contains(outcome.out, "\nnext: ");
}

Test(check_server, an_interrupted_run_holds_nothing_against_the_server)
{
    Child *child = child_start(ARGV("hunch-bench", "check-server", "--server", "slow=sleep 100"));
    child_await(child, "Checking 1 server");
    const Outcome outcome = child_finish(child, SIGINT);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.out, "0 failed");
    expect_contains(outcome.err, "interrupted");
}
