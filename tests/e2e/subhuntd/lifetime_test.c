/* Processes that stop, crash or are killed. */
#include "tests/support/expect.h"
#include "tests/support/server.h"

#include <signal.h>

static pid_t only_child(const TestServer *server)
{
    pid_t pid = 0;
    cr_assert_eq(server_children(server, &pid, 1), 1);
    return pid;
}

Test(subhuntd_lifetime, a_killed_child_harms_no_other_game_and_frees_its_place)
{
    const TestServer server = server_start(ARGV("--max-clients", "2", "--quiet"));
    Channel *victim = client_join(&server.endpoint);
    const pid_t pid = only_child(&server);
    Channel *bystander = client_join(&server.endpoint);
    kill(pid, SIGKILL);
    cr_expect_eq(*client_read(victim), '\0');
    server_await_children(&server, 1);

    client_send(bystander, "FIRE 0 0\n");
    client_expect(bystander, "TURN ");
    client_join(&server.endpoint);
    const Outcome outcome = child_finish(server.child, SIGTERM);
    cr_expect_eq(occurrences(outcome.err, "\n"), 1, "%s", outcome.err);
    expect_contains(outcome.err, " end=crashed cause=signal-9\n");
}

Test(subhuntd_lifetime, a_signal_to_stop_tells_the_players_and_frees_the_port)
{
    const struct {
        const char *mode;
        int signal_number;
    } cases[] = {{"fork", SIGTERM}, {"iterative", SIGINT}, {"fork", SIGHUP}};
    const char *port = "0";
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const TestServer server = server_start(ARGV("--mode", cases[i].mode, "--port", port));
        port = scratch_text("%d", server.endpoint.port);
        Channel *player = client_join(&server.endpoint);
        pid_t pid = 0;
        server_children(&server, &pid, 1);
        Channel *latecomer = client_connect(&server.endpoint);

        const Outcome outcome = child_finish(server.child, cases[i].signal_number);
        cr_expect_eq(outcome.status, 0);
        cr_expect(pid == 0 || *proc_read(pid, "stat") == '\0');
        client_expect(player, "ERROR code=shutdown ");
        const char *line = client_read(latecomer);
        line = strncmp(line, "HELLO ", strlen("HELLO ")) == 0 ? client_read(latecomer) : line;
        expect_contains(line, "ERROR code=shutdown ");
        expect_contains(outcome.err, " connections=2 active=0 ");
    }
}

Test(subhuntd_lifetime, it_stops_accepting_at_once_and_kills_a_child_that_does_not_leave)
{
    const TestServer server = server_start(NULL);
    client_join(&server.endpoint);
    const pid_t stuck = only_child(&server);
    Channel *player = client_join(&server.endpoint);
    kill(stuck, SIGSTOP);
    while (!strstr(proc_read(stuck, "status"), "State:\tT")) {
        clock_sleep(MILLISECOND);
    }
    kill(server.child->process.pid, SIGTERM);
    client_expect(player, "ERROR code=shutdown ");
    Error error;
    cr_expect_lt(endpoint_connect(&server.endpoint, clock_after(PATIENCE_SECONDS), NULL, &error),
                 0);

    const Outcome outcome = child_finish(server.child, 0);
    cr_expect_eq(outcome.status, 0);
    expect_contains(outcome.err, " end=crashed cause=signal-9\n");
    cr_expect_eq(*proc_read(stuck, "stat"), '\0');
}

Test(subhuntd_lifetime, no_child_outlives_a_killed_parent)
{
    const TestServer server = server_start(NULL);
    Channel *players[] = {client_join(&server.endpoint), client_join(&server.endpoint)};
    kill(server.child->process.pid, SIGKILL);
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        cr_expect_eq(*client_read(players[i]), '\0');
    }
}

Test(subhuntd_lifetime, it_survives_being_suspended_and_a_signal_to_its_whole_group)
{
    const TestServer server = server_start(NULL);
    const pid_t parent = server.child->process.pid;
    Channel *player = client_join(&server.endpoint);
    kill(-parent, SIGSTOP);
    while (!strstr(proc_read(parent, "status"), "State:\tT")) {
        clock_sleep(MILLISECOND);
    }
    kill(-parent, SIGCONT);
    kill(-parent, SIGUSR1);
    child_await_errors(server.child, " active=1 ");
    client_send(player, "FIRE 0 0\n");
    client_expect(player, "TURN ");
    kill(-parent, SIGINT);
    client_expect(player, "ERROR code=shutdown ");
    client_close(player);
    cr_expect_eq(child_finish(server.child, 0).status, 0);
}

Test(subhuntd_lifetime, what_it_inherits_does_not_confuse_it)
{
    const char *script = "exec env --ignore-signal=CHLD,HUP --block-signal=TERM,ALRM "
                         "\"$0\" --port 0 --max-clients 1 <&- 2>&-";
    const TestServer server =
        server_start_command(ARGV("sh", "-c", script, built_path("subhuntd")));
    kill(server.child->process.pid, SIGHUP);
    client_close(client_join(&server.endpoint));
    server_await_children(&server, 0);
    Channel *player = client_join(&server.endpoint);
    cr_expect_eq(child_finish(server.child, SIGTERM).status, 0);
    client_expect(player, "ERROR code=shutdown ");
}
