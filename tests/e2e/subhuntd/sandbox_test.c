/* The real server is inside its sandbox. tests/apps/subhuntd/sandbox_test.c shows that it bites. */
#include "subhunt/roster.h"
#include "tests/support/expect.h"
#include "tests/support/server.h"

#include <pwd.h>
#include <signal.h>
#include <unistd.h>

static void expect_confined(pid_t pid)
{
    const char *status = proc_read(pid, "status");
    expect_contains(status, "\nSeccomp:\t2\n");
    expect_contains(status, "\nNoNewPrivs:\t1\n");
    expect_contains(status, "\nCapPrm:\t0000000000000000\n");
    const char *limits = proc_read(pid, "limits");
    expect_contains(limits, "Max core file size        0                    0 ");
}

Test(subhuntd_confinement, every_process_of_every_mode_is_confined)
{
    Child *piped = child_start(ARGV("subhuntd", "--mode", "stdio"));
    child_await(piped, "HELLO ");
    if (strstr(proc_read(piped->process.pid, "status"), "\nNoNewPrivs:\t0\n") ||
        is_instrumented()) {
        const Outcome outcome = child_finish(piped, 0);
        cr_assert(is_instrumented() || strstr(outcome.err, "has no sandbox"), "%s", outcome.err);
        cr_skip_test("an instrumented build has no sandbox");
    }
    expect_confined(piped->process.pid);
    expect_confined(server_start(ARGV("--mode", "iterative")).child->process.pid);

    const TestServer server = server_start(NULL);
    client_join(&server.endpoint);
    pid_t child = 0;
    cr_assert_eq(server_children(&server, &child, 1), 1);
    expect_confined(server.child->process.pid);
    expect_confined(child);
    const char *limits = proc_read(child, "limits");
    expect_contains(limits, "Max open files            0                    0 ");
    for (int descriptor = 0; descriptor < 16; descriptor++) {
        const bool open = *proc_read(child, scratch_text("fdinfo/%d", descriptor)) != '\0';
        cr_expect_eq(open, descriptor < 2, "descriptor %d", descriptor);
    }
}

/* A player that allocated memory, or needed much stack, would be killed. */
Test(subhuntd_confinement, every_opponent_can_play_inside_it)
{
    Buffer requests = {0};
    for (size_t i = 0; i < 2 * roster_count(); i++) {
        buffer_print(&requests, "NEW opponent=%s size=%d win=%d\n", roster_at(i / 2)->name,
                     i % 2 ? SUBHUNT_MAX_SIZE : SUBHUNT_MIN_SIZE, SUBHUNT_MAX_WIN);
        for (int turn = 0; turn < 50; turn++) {
            buffer_print(&requests, "FIRE %d %d\n", turn % 3, turn / 3 % 3);
        }
        buffer_print(&requests, "SURRENDER\n");
    }
    const Outcome outcome = run(ARGV("subhuntd", "--mode", "stdio"), buffer_string(&requests));
    buffer_free(&requests);
    cr_expect_eq(outcome.status, 0);
    cr_expect_eq(occurrences(outcome.err, " turns=50 "), 2 * (int)roster_count(), "%s",
                 outcome.err);
}

Test(subhuntd_confinement, root_serves_other_machines_as_nobody_unless_told_otherwise)
{
    const struct passwd *nobody = getpwnam("nobody");
    if (geteuid() != 0 || !nobody) {
        cr_skip_test("it takes root, and a user called nobody");
        return;
    }
    const char *const *const options[] = {ARGV("--listen", "0.0.0.0"),
                                          ARGV("--listen", "0.0.0.0", "--user", "root")};
    const unsigned users[] = {nobody->pw_uid, 0};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const TestServer server = server_start(options[i]);
        expect_contains(proc_read(server.child->process.pid, "status"),
                        scratch_text("\nUid:\t%u\t%u\t", users[i], users[i]));
        cr_expect_eq(child_finish(server.child, SIGTERM).status, 0);
    }
}

Test(subhuntd_confinement, only_root_can_become_another_user_and_then_for_good)
{
    if (geteuid() != 0) {
        const Outcome outcome = run(ARGV("subhuntd", "--port", "0", "--user", "root"), NULL);
        cr_expect_eq(outcome.status, 1);
        expect_contains(outcome.err, "--user 'root': only root can become another user");
        return;
    }
    const struct passwd *nobody = getpwnam("nobody");
    cr_assert_not_null(nobody);
    const unsigned user = nobody ? nobody->pw_uid : 0;
    const unsigned group = nobody ? nobody->pw_gid : 0;
    const TestServer server = server_start(ARGV("--user", "nobody"));
    Channel *player = client_join(&server.endpoint);
    const char *status = proc_read(server.child->process.pid, "status");
    expect_contains(status, scratch_text("\nUid:\t%u\t%u\t%u\t%u\n", user, user, user, user));
    expect_contains(status, scratch_text("\nGid:\t%u\t%u\t%u\t%u\n", group, group, group, group));
    expect_contains(status, "\nGroups:\t \n");
    client_close(player);
    const Outcome outcome = child_finish(server.child, SIGTERM);
    cr_expect_eq(outcome.status, 0);
    expect_contains(outcome.err, " connection id=1 ");
}
