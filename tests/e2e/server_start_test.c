/* A server gets the same marks under --server and under --entries, however it likes to start. */
#include "tests/support/expect.h"
#include "tests/support/sandbox.h"
#include "tests/support/server.h"

#include <unistd.h>

/* The folder class/NAME, with the fake servers and a `run` that holds `command`. */
static void hand_in(const char *name, const char *command)
{
    const char *script = "mkdir -p \"class/$1\" && cd \"class/$1\" && "
                         "cp \"$0/quirky_server.py\" \"$0/threaded_server.py\" . && "
                         "printf '#!/bin/sh\\n%s\\n' \"$2\" >run && chmod +x run";
    const Outcome outcome =
        run(ARGV("/bin/sh", "-c", script, source_path("tests/fakes"), name, command), NULL);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
}

/* The results of the server that `command` starts: first at home, and then as an entry. */
static json_t *check_both_ways(const char *command)
{
    require_sandbox_with("/usr/bin/python3");
    hand_in("entry", command);
    const Outcome outcome = run(ARGV("hunch-bench", "check-server", "--server",
                                     "home=cp -R class/entry home && cd home && exec ./run",
                                     "--entries", "class", "--timeout", "10", "--json"),
                                NULL);
    json_t *servers = json_at(json_parse(outcome.out), "servers");
    cr_assert_eq(json_array_size(servers), 2);
    return servers;
}

static void expect_full_marks(const char *command)
{
    json_t *servers = check_both_ways(command);
    for (size_t i = 0; i < 2; i++) {
        json_t *checks = json_at(json_array_get(servers, i), "checks");
        cr_expect_gt(json_array_size(checks), 0);
        for (size_t k = 0; k < json_array_size(checks); k++) {
            json_t *check = json_array_get(checks, k);
            cr_expect_str_eq(json_string_value(json_at(check, "result")), "pass", "%s: %s",
                             i == 0 ? "home" : "entry",
                             json_string_value(json_at(check, "detail")));
        }
    }
}

Test(server_start, a_daemon_on_the_address_of_its_host_name_gets_full_marks)
{
    if (run(ARGV("/bin/sh", "-c", "getent ahostsv4 \"$(uname -n)\""), NULL).status != 0) {
        cr_skip_test("this machine's host name has no address");
    }
    expect_full_marks("exec python3 quirky_server.py daemon hostname");
}

Test(server_start, a_slow_starter_in_the_background_that_logs_heavily_gets_full_marks)
{
    expect_full_marks("python3 quirky_server.py slow logs &");
    cr_expect_not(scratch_exists("class/entry/server.log"));
}

Test(server_start, a_server_on_ipv6_loopback_that_runs_until_its_input_ends_gets_full_marks)
{
    Address address;
    Error error;
    address_parse("::1", 0, &address, &error);
    const int listener = address_listen(&address, &error);
    if (listener < 0) {
        cr_skip_test("%s", error.text);
    }
    close(listener);
    expect_full_marks("exec python3 quirky_server.py ipv6 stdin");
}

Test(server_start, an_entry_that_relays_to_a_server_of_the_marker_gets_nothing)
{
    require_sandbox_with("/usr/bin/socat");
    const TestServer ours = server_start(ARGV("--quiet"));
    json_t *servers = check_both_ways(scratch_text(
        "exec socat TCP4-LISTEN:$PORT,bind=127.0.0.1,fork,nodelay,backlog=128 TCP4:%s,nodelay",
        ours.address));
    cr_expect_gt(json_number_at(servers, "0.passed"), 0, "the relay itself works");
    cr_expect_eq(json_number_at(servers, "1.passed"), 0);
}

Test(server_start, the_last_several_lines_say_why_a_server_did_not_start)
{
    json_t *servers = check_both_ways("echo no module named grid >&2; echo 1 error >&2; exit 3");
    for (size_t i = 0; i < 2; i++) {
        char *greeting = json_dumps(json_at(json_array_get(servers, i), "checks.0"), 0);
        scratch_defer(free, greeting);
        expect_contains(greeting, "status 3");
        expect_contains(greeting, "no module named grid");
        expect_contains(greeting, "1 error");
    }
}
