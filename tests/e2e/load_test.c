/* hunch-bench load and search. A slow machine only makes waits longer and counts smaller, so the
 * checks bound them from the side that it cannot reach. */
#include "tests/support/expect.h"
#include "tests/support/server.h"

#include <signal.h>
#include <unistd.h>

static double seconds(void)
{
    return is_under_valgrind() ? 3 : 0.6;
}

#define DURATION "--duration", scratch_text("%g", seconds())
#define LOAD(...) ARGV("hunch-bench", "load", "--json", DURATION, __VA_ARGS__)
#define LOAD_ON(server, ...) LOAD("--connect", (server).address, "--clients", "1", __VA_ARGS__)

static TestServer flawed(const char *flaw)
{
    return server_start_command(ARGV("fakes/flawed_server", flaw));
}

static json_t *failed_with(const char *const *argv, const char *message)
{
    const Outcome outcome = run(argv, NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, message);
    expect_lacks(outcome.out, "nan");
    return json_parse(outcome.out);
}

static double errors_in(json_t *json)
{
    const char *const kinds[] = {"connect", "timeout", "closed", "busy", "protocol"};
    double errors = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        errors += json_number_at(json_at(json, "errors"), kinds[i]);
    }
    return errors;
}

Test(load, clients_on_several_threads_play_on_a_server_of_its_own)
{
    json_t *json = run_json(LOAD("--clients", "3", "--jobs", "2", "--turns", "4", "--out", "out"));
    cr_expect_eq(json_number_at(json, "clients"), 3);
    cr_expect_float_eq(json_number_at(json, "seconds"), seconds(), 1e-6);
    cr_expect_gt(json_number_at(json, "games"), 0);
    cr_expect_geq(json_number_at(json, "connections"), json_number_at(json, "games"));
    cr_expect_float_eq(json_number_at(json, "turns_per_s") * seconds(),
                       json_number_at(json, "turns"), 0.5);
    cr_expect_leq(json_number_at(json, "latency_us.p50"), json_number_at(json, "latency_us.p999"));
    cr_expect_gt(json_number_at(json, "greeting_us.max"), 0);
    cr_expect_eq(errors_in(json), 0);
    expect_contains(scratch_read("out/load_timeline.csv"), "seconds,turns_per_s,");
    cr_expect_eq(occurrences(scratch_read("out/index.html"), "<img "), 3);
}

Test(load, idle_clients_arrive_along_the_ramp_and_hold_their_games)
{
    const char *ramp = scratch_text("%g", seconds() / 3);
    json_t *json = run_json(LOAD("--workload", "idle", "--clients", "4", "--ramp", ramp));
    cr_expect_eq(json_number_at(json, "connections"), 4);
    cr_expect_eq(json_number_at(json, "peak_in_game"), 4);
    cr_expect_geq(json_number_at(json, "all_in_game_s"), seconds() / 4);
    cr_expect_eq(json_number_at(json, "turns"), 0);
    cr_expect(json_is_null(json_at(json, "latency_us.p99")));
}

Test(load, churn_leaves_no_local_port_in_time_wait)
{
    const TestServer server = flawed("none");
    const char *name = scratch_text("localhost:%d", server.endpoint.port);
    json_t *json = run_json(LOAD("--connect", name, "--clients", "2", "--workload", "churn"));
    cr_expect_gt(json_number_at(json, "games"), 10);
    cr_expect_eq(json_number_at(json, "turns"), json_number_at(json, "games"));

    const char *time_wait = scratch_text(" 0100007F:%04X 06 ", server.endpoint.port);
    const Outcome table = run(ARGV("/bin/cat", "/proc/net/tcp"), NULL);
    cr_expect_lt(occurrences(table.out, time_wait), 5);
}

Test(load, a_stall_shows_in_the_percentiles_only_under_a_fixed_rate)
{
    /* 400 ms hold up 200 turns. A closed loop times just one of them. */
    json_t *open = failed_with(LOAD_ON(flawed("stalls"), "--rate", "500", "--max-p99", "100"),
                               "is above --max-p99 100");
    cr_expect_geq(json_number_at(open, "latency_us.p90"), 50000);
    cr_expect_eq(json_number_at(open, "latency_us.samples"), 500 * seconds());
    cr_expect_eq(errors_in(open), 0);

    json_t *closed = run_json(LOAD_ON(flawed("stalls"), "--warmup", "0"));
    cr_expect_geq(json_number_at(closed, "latency_us.max"), 400000);
    cr_expect_lt(json_number_at(closed, "latency_us.p50"), 400000);
}

Test(load, a_stall_that_outlasts_the_run_is_not_lost)
{
    const char *timeout = scratch_text("%g", 1.2 * seconds());
    json_t *json = failed_with(LOAD_ON(flawed("hangs"), "--rate", "1000", "--timeout", timeout),
                               "did not come within");
    cr_expect_eq(json_number_at(json, "turns"), 2);
    cr_expect_eq(json_number_at(json, "errors.timeout"), 1);
    cr_expect_eq(json_number_at(json, "latency_us.samples"), 1000 * seconds());
    cr_expect_geq(json_number_at(json, "latency_us.p50"), 0.45e6 * seconds());
    expect_contains(json_string_value(json_at(json, "warnings.0")), "only 2 of the");
}

typedef enum { THE_PARENT, ONE_CHILD, ALL_CHILDREN } Victim;

/* Stops part of a server once it has begun the games of all clients. */
static void freeze(const TestServer *server, Victim victim, size_t clients)
{
    pid_t pids[4] = {server->child->process.pid};
    server_await_children(server, clients);
    const size_t count = victim == THE_PARENT ? 1 : server_children(server, pids, COUNT_OF(pids));
    for (size_t i = 0; i < (victim == ALL_CHILDREN ? MIN(count, COUNT_OF(pids)) : 1); i++) {
        kill(pids[i], SIGSTOP);
    }
}

Test(load, a_server_that_freezes_fails_however_many_errors_are_allowed)
{
    /* These clients keep their first connections, so each has one child all along. */
    const struct {
        const char *option, *value;
        Victim victim;
    } cases[] = {
        {"--workload", "idle", THE_PARENT},
        {"--workload", "idle", ONE_CHILD},
        {"--rate", "10", THE_PARENT},
        {"--rate", "10", ALL_CHILDREN},
    };
    const char *duration = scratch_text("%g", 2 * seconds());
    Child *loads[COUNT_OF(cases)];
    const size_t count = is_under_valgrind() ? 1 : COUNT_OF(cases);
    for (size_t i = 0; i < count; i++) {
        const TestServer server = server_start(ARGV("--quiet"));
        loads[i] = child_start(ARGV("hunch-bench", "load", "--json", "--connect", server.address,
                                    "--clients", "2", "--duration", duration, "--timeout", duration,
                                    "--max-errors", "99", cases[i].option, cases[i].value));
        freeze(&server, cases[i].victim, 2);
    }
    for (size_t i = 0; i < count; i++) {
        const Outcome outcome = child_finish(loads[i], 0);
        cr_expect_eq(outcome.status, 1, "case %zu", i);
        expect_contains(outcome.err, " left waiting, for up to ");
        cr_expect(json_is_false(json_at(json_parse(outcome.out), "passed")));
    }
}

Test(load, a_timeout_in_a_queue_is_no_stall_even_at_the_end)
{
    const TestServer server = server_start(ARGV("--quiet", "--mode", "iterative"));
    const char *duration = scratch_text("%g", 4 * seconds());
    json_t *json = run_json(ARGV("hunch-bench", "load", "--json", "--connect", server.address,
                                 "--clients", "20", "--workload", "idle", "--duration", duration,
                                 "--timeout", duration, "--max-errors", "99"));
    cr_expect_eq(json_number_at(json, "unserved"), 19);
}

Test(load, a_greeting_that_is_owed_at_the_end_is_followed_up_and_the_page_leads_with_the_failure)
{
    const char *timeout = scratch_text("%g", 2 * seconds());
    json_t *json = failed_with(
        LOAD_ON(flawed("tires"), "--workload", "churn", "--timeout", timeout, "--out", "out"),
        "the server stalled: 1 request was left waiting");
    cr_expect_eq(json_number_at(json, "connections"), 1);
    cr_expect_eq(json_number_at(json, "greeting_us.samples"), 2);
    cr_expect_eq(json_number_at(json, "errors.timeout"), 1);
    expect_contains(json_string_value(json_at(json, "failures.0")), "the greeting did not come");
    const char *page = scratch_read("out/index.html");
    const char *failure = strstr(page, "the server stalled");
    cr_expect(failure && failure < strstr(page, "Workload churn"), "%s", page);
}

Test(load, a_search_ends_at_a_lost_request_and_says_so_on_the_page)
{
    const char *timeout = scratch_text("%g", seconds() / 2);
    json_t *json = failed_with(ARGV("hunch-bench", "search", "--connect", flawed("hangs").address,
                                    "--clients", "1", "--max-p99", "5000", "--warmup", "0",
                                    DURATION, "--timeout", timeout, "--json", "--out", "out"),
                               "did not come within");
    cr_expect(json_is_false(json_at(json, "passed")));
    expect_contains(scratch_read("out/index.html"), "did not come within");
}

Test(load, errors_that_come_at_any_load_fail_a_search)
{
    json_t *json =
        failed_with(ARGV("hunch-bench", "search", "--connect", flawed("drops_rarely").address,
                         "--clients", "1", "--max-p99", "5000", "--warmup", "0", "--duration",
                         scratch_text("%g", seconds() / 3), "--json"),
                    "hunch-bench: ");
    cr_expect(json_is_null(json_at(json, "rate")));
    cr_expect(json_is_false(json_at(json, "passed")));
}

Test(load, errors_that_go_away_with_the_load_fail_only_that_load)
{
    const TestServer server = server_start(ARGV("--max-clients", "4", "--quiet"));
    json_t *json =
        run_json(ARGV("hunch-bench", "search", "--connect", server.address, "--clients", "8",
                      "--think", "50", "--max-p99", "100000", "--warmup", "0", DURATION, "--json"));
    cr_expect_gt(json_number_at(json, "steps.0.errors"), 0);
    cr_expect_geq(json_number_at(json, "clients_served"), 1);
    cr_expect_leq(json_number_at(json, "clients_served"), 4);
}

Test(load, a_full_backlog_is_named)
{
    const char *server =
        scratch_text("mine=python3 '%s' backlog", source_path("tests/fakes/quirky_server.py"));
    const Outcome outcome = run(ARGV("hunch-bench", "load", "--server", server, "--clients", "20",
                                     "--think", "200", "--duration", "1.5", "--timeout", "1.5"),
                                NULL);
    expect_contains(outcome.err, "backlog");
}

Test(load, a_server_with_room_for_just_the_clients_passes)
{
    const TestServer server = server_start(ARGV("--max-clients", "2", "--quiet"));
    json_t *json =
        run_json(LOAD("--connect", server.address, "--clients", "2", "--workload", "idle"));
    cr_expect_eq(json_number_at(json, "greeting_us.samples"), 2);
    cr_expect_eq(json_array_size(json_at(json, "failures")), 0);
}

Test(load, a_lying_server_fails_unless_checks_are_off)
{
    const TestServer server = flawed("lies");
    json_t *json = failed_with(LOAD_ON(server, "--seed", "1"), "but the hits make it");
    cr_expect_gt(json_number_at(json, "errors.protocol"), 0);
    cr_expect_eq(errors_in(json), json_number_at(json, "errors.protocol"));
    cr_expect_lt(json_array_size(json_at(json, "latency_us.at_least")), 5, "the replies did come");
    cr_expect_gt(json_number_at(run_json(LOAD_ON(server, "--no-check")), "turns"), 0);
    const Outcome search = run(ARGV("hunch-bench", "search", "--connect", server.address,
                                    "--max-p99", "50", "--clients", "1", "--warmup", "0", DURATION),
                               NULL);
    cr_expect_eq(search.status, 1);
    expect_contains(search.err, "but the hits make it");
}

Test(load, each_kind_of_error_is_counted_and_may_be_allowed)
{
    const char *const cases[][2] = {
        {"busy", "errors.busy"}, {"drops", "errors.closed"}, {"rambles", "errors.protocol"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *json = run_json(LOAD_ON(flawed(cases[i][0]), "--max-errors", "1"));
        cr_expect_eq(json_number_at(json, cases[i][1]), 1, "%s", cases[i][0]);
        cr_expect_eq(errors_in(json), 1);
    }
    failed_with(LOAD_ON(flawed("drops"), "--quiet"), "1 error, with 0 allowed");
}

Test(load, a_client_that_is_greeted_only_as_the_others_leave_was_not_served)
{
    const TestServer server = server_start(ARGV("--mode", "iterative", "--quiet"));
    const Outcome outcome =
        run(LOAD("--connect", server.address, "--clients", "8", "--workload", "idle"), NULL);
    cr_expect_geq(json_number_at(json_parse(outcome.out), "unserved"), 7, "%s", outcome.out);
    expect_lacks(outcome.err, "backlog");
}

Test(load, thinking_clients_keep_their_pace_and_fail_a_server_that_takes_one_at_a_time)
{
    /* It writes more to stderr than a pipe holds, and it leaves its first process. */
    const char *chatty = scratch_text("mine=seq 50000 >&2; '%s' $PORT &",
                                      built_path("../libexec/hunch/hunch-epoll"));
    json_t *json = run_json(
        LOAD("--server", chatty, "--clients", "20", "--think", "100", "--max-p99", "100000"));
    cr_expect_gt(json_number_at(json, "turns"), 0);
    cr_expect_lt(json_number_at(json, "turns_per_s"), 1.4 * 200);
    cr_expect_eq(json_array_size(json_at(json, "latency_us.at_least")), 0);

    json = failed_with(LOAD("--connect", flawed("none").address, "--clients", "4", "--think", "200",
                            "--max-p99", "100000", "--out", "out"),
                       "clients never got a game, and so --max-p99 is not met");
    cr_expect_geq(json_number_at(json, "unserved"), 3);
    cr_expect_geq(json_array_size(json_at(json, "greeting_us.at_least")), 4);
    expect_contains(scratch_read("out/index.html"), "≥ ");
}

Test(load, a_search_with_thinking_clients_finds_how_many_are_served)
{
    json_t *json = run_json(ARGV("hunch-bench", "search", "--connect", flawed("none").address,
                                 "--clients", "2", "--think", "100", "--max-p99", "100000",
                                 "--warmup", "0", DURATION, "--json"));
    cr_expect_eq(json_number_at(json, "clients_served"), 1);
    cr_expect_eq(json_number_at(json, "rate"), 10);
    cr_expect_eq(json_array_size(json_at(json, "steps")), 2);
    expect_contains(json_string_value(json_at(json, "steps.0.reason")),
                    "1 of 2 clients never got a game");
    cr_expect(json_is_false(json_at(json, "steps.0.generator_bottleneck")));
}

Test(load, a_server_that_does_not_start_is_quoted)
{
    const Outcome outcome =
        run(LOAD("--server", "mine=echo first cause >&2; echo no class >&2; exit 3"), NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "mine did not start: it ended with status 3");
    expect_contains(outcome.err, "first cause");
    expect_contains(outcome.err, "no class");
}

Test(load, nothing_listening_or_nothing_completing_is_said_plainly)
{
    const char *timeout = scratch_text("%g", 2 * seconds());
    json_t *json =
        failed_with(LOAD_ON(flawed("mute"), "--timeout", timeout), "no client was greeted");
    cr_expect(json_is_null(json_at(json, "latency_us.p50")));
    cr_expect_eq(json_number_at(json, "unserved"), 1);
    cr_expect_geq(json_number_at(json, "greeting_us.max"), 0.5e6 * seconds());

    /* A port that is ours, and on which nobody listens. */
    Address address;
    Error error;
    address_parse("127.0.0.1", 0, &address, &error);
    socklen_t length = address_length(&address);
    const int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert(bind(holder, &address.any, length) == 0 &&
              getsockname(holder, &address.any, &length) == 0);
    const Outcome outcome = run(ARGV("hunch-bench", "load", "--duration", "1000", "--max-errors",
                                     "9999", "--connect", address_format(&address).text),
                                NULL);
    close(holder);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "cannot connect: Connection refused");
    expect_lacks(outcome.out, "nan");
}

Test(load, a_low_limit_on_descriptors_is_raised_or_named)
{
    const char *script =
        "ulimit $1 40 && exec \"$0\" load --clients 60 --workload idle --duration 2";
    const Outcome soft = run(ARGV("/bin/sh", "-c", script, built_path("hunch-bench"), "-Sn"), NULL);
    cr_expect_eq(soft.status, 0, "%s", soft.err);

    const Outcome hard = run(ARGV("/bin/sh", "-c", script, built_path("hunch-bench"), "-n"), NULL);
    cr_expect_eq(hard.status, 1);
    expect_contains(hard.err, "the hard limit is 40; raise it with ulimit");
}

Test(load, a_generator_that_is_held_up_warns_of_itself_and_ctrl_c_gives_the_figures_so_far)
{
    const TestServer server = flawed("none");
    Child *load = child_start(ARGV("hunch-bench", "load", "--connect", server.address, "--clients",
                                   "1", "--rate", "10", "--duration", "1000"));
    child_await(server.child, "turn\n");
    /* It sleeps nearly all the time, so one of these finds it waiting for a turn to fall due. */
    for (int i = 0; i < 3; i++) {
        clock_sleep(130 * MILLISECOND);
        kill(load->process.pid, SIGSTOP);
        clock_sleep(400 * MILLISECOND);
        kill(load->process.pid, SIGCONT);
    }
    clock_sleep(100 * MILLISECOND);
    const Outcome outcome = child_finish(load, SIGINT);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "warning: the load generator is a bottleneck");
    expect_contains(outcome.err, "interrupted");
    expect_contains(outcome.out, "generator's lag");
}

Test(load, the_search_stays_below_what_a_slow_server_can_do)
{
    const char *duration = is_under_valgrind() ? "1" : "0.3";
    json_t *json = run_json(ARGV("hunch-bench", "search", "--connect", flawed("slow").address,
                                 "--clients", "1", "--max-p99", "5000", "--duration", duration,
                                 "--warmup", "0", "--json", "--out", "out"));
    const double rate = json_number_at(json, "rate");
    cr_expect(rate > 0 && rate < 300, "at 4 ms a turn, %g turns a second passed", rate);
    cr_expect_geq(json_array_size(json_at(json, "steps")), 2);
    cr_expect(scratch_exists("out/search_steps.svg"));
}

Test(load, a_run_whose_server_does_not_start_is_reported_under_its_own_title)
{
    const char *const titles[][2] = {{"load", "Load test"}, {"search", "Rate search"}};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        const char *command = titles[i][0];
        failed_with(ARGV("hunch-bench", command, "--server", "dead=exit 3", "--max-p99", "5",
                         "--json", "--out", command),
                    "status 3");
        expect_contains(scratch_read(scratch_text("%s/index.html", command)), titles[i][1]);
    }
}

Test(load, settings_that_make_no_sense_are_refused)
{
    const struct {
        const char *const *argv;
        const char *message;
    } cases[] = {
        {ARGV("hunch-bench", "load", "--ramp", "9", "--duration", "2"), "--ramp 9 is longer"},
        {ARGV("hunch-bench", "load", "--workload", "idle", "--rate", "5"), "idle takes no turns"},
        {ARGV("hunch-bench", "load", "--think", "5", "--rate", "5"), "both set the pace"},
        {ARGV("hunch-bench", "load", "--server", "./server"), "expected NAME=COMMAND"},
        {ARGV("hunch-bench", "load", "--server", "a=true", "--server", "b=true"),
         "give one --server"},
        {ARGV("hunch-bench", "compare", "--server", "Fork=true"), "'Fork' is taken"},
        {ARGV("hunch-bench", "search"), "needs a latency limit"},
        {ARGV("hunch-bench", "compare", "--clients", "1,,3"), "numbers from 1 to"},
        {ARGV("hunch-bench", "compare", "--servers", "fork,nginx"), "expected some of iterative"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = run(cases[i].argv, NULL);
        cr_expect_eq(outcome.status, 2);
        expect_contains(outcome.err, cases[i].message);
    }
}
