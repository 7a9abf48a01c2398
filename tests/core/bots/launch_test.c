/* The sandbox and the limits, each tried by a bot on files and a port of the test's own. */
#include "bots/launch.h"
#include "os/file/file.h"
#include "os/net/channel.h"
#include "os/process/descendants.h"
#include "os/sandbox/sandbox.h"

#include "tests/support/expect.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534, LEAKED_DESCRIPTOR = 50, PORT = 7749 };

#define PYTHON(code)                                                                               \
    "exec /usr/bin/python3 -uc 'import ctypes, mmap, os, signal, socket, threading, time\n"        \
    "libc = ctypes.CDLL(None)\n" code "'"

typedef struct {
    Process process;
    Channel output;
} Running;

static void need_python(void)
{
    signal(SIGPIPE, SIG_IGN); /* as every program of ours does */
    require_sandbox_with("/usr/bin/python3");
}

static void make_folder(const char *name)
{
    Error error;
    cr_assert(folder_create(scratch_path(name), &error), "%s", error.text);
}

static const BotSpec *entry_of(const char *command)
{
    make_folder("box");
    return frozen_spec("box", command);
}

static void start(Running *running, Launch launch)
{
    launch.input = launch.output = launch.errors = STREAM_PIPE;
    launch.folder = scratch_folder();
    Error error;
    cr_assert(launch_start(&running->process, &launch, &error), "%s", error.text);
    channel_open(&running->output, running->process.output, -1);
}

/* Empty once it has ended. */
static const char *next_line(Running *running)
{
    Span line;
    const ChannelStatus status =
        channel_read(&running->output, clock_after(PATIENCE_SECONDS), &line);
    return status == CHANNEL_OK ? scratch_text("%.*s", (int)line.length, line.data) : "";
}

static const char *first_line(Launch launch)
{
    Running running;
    start(&running, launch);
    const char *line = next_line(&running);
    process_end(&running.process);
    return line;
}

static int listen_on_loopback(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 8) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return listener;
}

/* What fakes/nosy_bot.py could do. */
static const char *attempts_that_work(Launch launch)
{
    int port = 0;
    const int listener = listen_on_loopback(&port);
    dup2(listener, LEAKED_DESCRIPTOR);
    Running running;
    start(&running, launch);
    dprintf(running.process.input, "%d\n%d\n%s\n%s\n", port, getpid(), program_invocation_name,
            scratch_folder());
    const char *line = next_line(&running);
    process_end(&running.process);
    close(listener);
    close(LEAKED_DESCRIPTOR);
    return line;
}

static const char *read_nosy_bot(void)
{
    Buffer text = {0};
    Error error;
    cr_assert(file_read(source_path("tests/fakes/nosy_bot.py"), &text, &error), "%s", error.text);
    scratch_defer(free, text.data);
    return text.data;
}

static void expect_confinement(const char *nosy_bot)
{
    make_folder("box");
    make_folder("home");
    scratch_write("box/nosy.py", nosy_bot);
    scratch_write("other.tar", "");
    scratch_write("home/diary", "");
    const BotSpec *entry = entry_of("/usr/bin/python3 nosy.py");
    const BotSpec command = {.name = "nosy", .command = "/usr/bin/python3 'box/nosy.py'"};
    expect_contains(attempts_that_work((Launch){.spec = &command}),
                    "own tmp fill write reopen hostname neighbour home network signal cmdline "
                    "environ descriptor memfd shared zero pipe");
    const Launch confined[] = {{.spec = entry},
                               {.spec = entry, .port = PORT},
                               {.spec = &command, .confinement = {SANDBOX_ON, 512}}};
    for (size_t i = 0; i < COUNT_OF(confined); i++) {
        const char *worked = attempts_that_work(confined[i]);
        cr_expect_str_eq(worked, "own tmp write reopen hostname", "%zu: %s", i, worked);
    }
}

/* Each of these waits for its end, which only the keeper brings. */
static void expect_hogs_killed(void)
{
    const struct {
        const char *command;
        SandboxChoice sandbox;
        const char *excess;
    } cases[] = {
        {PYTHON("x = b\"x\" * 10**8; input()"), SANDBOX_ON, "used more than 64 MiB of memory"},
        {PYTHON("os.fork(); x = b\"x\" * 4 * 10**7; input()"), SANDBOX_OFF, "64 MiB"},
        {PYTHON("x = [mmap.mmap(-1, 30 << 20) for _ in range(3)]; input()"), SANDBOX_ON, "64 MiB"},
        {"for i in $(seq 70); do (sleep 200 &); done; read l", SANDBOX_ON, "64 processes"},
        {PYTHON("os.fork(); x = [socket.socketpair() for _ in range(100)]; input()"), SANDBOX_ON,
         "64 MiB"},
        {PYTHON("x = [os.pipe() for _ in range(120)]; [os.fork() for _ in range(5)]; input()"),
         SANDBOX_ON, "64 MiB"},
        {"seq 70000 | xargs touch; read l", SANDBOX_ON, "64 MiB"},
        {PYTHON("for _ in range(520): threading.Thread(target=time.sleep, args=[200]).start()"),
         SANDBOX_ON, "512 threads"},
        {PYTHON("event = (ctypes.c_int * 16)(0, 0, signal.SIGCONT)\n"
                "libc.timer_create(1, event, ctypes.byref(ctypes.c_void_p())); input()"),
         SANDBOX_ON, "SIGCONT"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i += is_under_valgrind() ? 3 : 1) {
        const Launch launch = {.spec = entry_of(cases[i].command),
                               .confinement = {cases[i].sandbox, 64}};
        Running running;
        start(&running, launch);
        cr_expect(process_wait(&running.process, clock_after(PATIENCE_SECONDS)), "%zu", i);
        process_end(&running.process);
        cr_expect_neq(running.process.excess, EXCESS_NONE, "%zu", i);
        expect_contains(launch_describe_excess(&launch, running.process.excess).text,
                        cases[i].excess);
    }
}

static bool is_greeted(const Network *network, const struct sockaddr *address, socklen_t size)
{
    const int client = network_socket(network, address->sa_family);
    char greeting = 0;
    const bool greeted = fcntl(client, F_SETFL, 0) == 0 && connect(client, address, size) == 0 &&
                         read(client, &greeting, 1) == 1;
    close(client);
    return greeted;
}

static void expect_own_network(void)
{
    const BotSpec *daemon =
        entry_of(PYTHON("s = socket.create_server((\"\", int(os.environ[\"PORT\"])))\n"
                        "first = os.getpid(); os.fork() and os._exit(0); os.setsid()\n"
                        "while os.getppid() == first: time.sleep(0.01)\n"
                        "time.sleep(0.1); print(\"listening\")\n"
                        "while True: s.accept()[0].send(b\"H\")"));
    int port = 0;
    const int ours = listen_on_loopback(&port); /* its own network still has this port free */
    Running running;
    start(&running, (Launch){.spec = daemon, .port = port});
    cr_assert_str_eq(next_line(&running), "listening");
    const struct sockaddr_in address = {
        AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    for (int i = 0; i < 100; i++) {
        cr_assert(is_greeted(&running.process.network, (const struct sockaddr *)&address,
                             sizeof address));
    }
    cr_expect_not(process_wait(&running.process, 0));
    Descendant members[8];
    const int count = descendants_list(running.process.keeper, members, COUNT_OF(members));
    cr_expect_gt(count, 0);
    process_end(&running.process);
    close(ours);
    for (int i = 0; i < count; i++) {
        cr_expect_eq(descendant_state(&members[i]), 0);
    }
    cr_expect_eq(descendants_list(getpid(), &(Descendant){0}, 1), 0);
}

Test(launch, a_program_has_its_own_files_and_a_small_tmp_and_nothing_else)
{
    need_python();
    expect_confinement(read_nosy_bot());
}

Test(launch, a_hog_is_killed_wherever_it_keeps_its_memory)
{
    need_python();
    expect_hogs_killed();
}

Test(launch, a_server_that_daemonizes_is_reached_in_its_own_network)
{
    need_python();
    expect_own_network();
}

Test(launch, all_that_holds_for_root_holds_for_a_plain_user)
{
    if (geteuid() != 0 || is_instrumented()) {
        cr_skip_test("it needs root, and a build that writes no files of its own");
    }
    const char *nosy_bot = read_nosy_bot();
    cr_assert(setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
    prctl(PR_SET_DUMPABLE, 1);
    setenv("PATH", "/usr/bin:/bin", 1);
    need_python();
    expect_hogs_killed();
    expect_confinement(nosy_bot);
    expect_own_network();
}

Test(launch, an_entry_is_never_root_and_has_no_system_v_memory)
{
    need_python();
    Running running;
    start(&running,
          (Launch){.spec = entry_of(PYTHON("print(libc.shmget(0, 4096, 0o600)); input()"))});
    cr_expect_str_eq(next_line(&running), "-1");
    Descendant members[8];
    const int count = descendants_list(running.process.keeper, members, COUNT_OF(members));
    cr_expect_geq(count, 3);
    for (int i = 0; i < count; i++) {
        cr_expect_gt(proc_sum(proc_path(&members[i], "status").text, "Uid:"), 0);
    }
    process_end(&running.process);
}

Test(launch, shared_pages_count_once_and_a_timer_or_a_large_sparse_file_is_no_excess)
{
    need_python();
    const BotSpec *entry = entry_of(
        PYTHON("assert libc.timer_create(1, None, ctypes.byref(ctypes.c_void_p())) == 0\n"
               "open(\"sparse\", \"w\").truncate(1 << 40)\n"
               "x = b\"x\" * 4 * 10**7; os.fork(); time.sleep(0.2); os.write(1, b\"alive\\n\")"));
    cr_expect_str_eq(first_line((Launch){.spec = entry, .confinement.memory_mib = 64}), "alive");
}

Test(launch, the_quota_is_on_top_of_an_entrys_files_and_a_build_gets_more)
{
    require_sandbox();
    make_folder("box");
    run(ARGV("sh", "-c", "cd box; seq 2000 | split -l 1 -a 4; head -c 8M /dev/zero >big"), NULL);
    const BotSpec *entry = entry_of("head -c 40M /dev/zero >log; echo $(($(wc -c <log) >> 20))");
    cr_expect_str_eq(first_line((Launch){.spec = entry}), "32");
    cr_expect_str_eq(first_line((Launch){.spec = entry, .build = true}), "40");
}

Test(launch, without_the_sandbox_an_entry_runs_in_a_copy_that_is_removed)
{
    make_folder("box");
    scratch_write("box/data", "");
    const Launch launch = {.spec = entry_of("rm data && mkdir -p a/b && chmod 0 a && pwd"),
                           .confinement.sandbox = SANDBOX_OFF};
    for (int i = 0; i < 2; i++) {
        const char *folder = first_line(launch);
        cr_expect(folder[0] == '/' && access(folder, F_OK) != 0, "%s", folder);
    }
}

Test(launch, a_bot_keeps_to_our_core_session_and_group_and_cannot_send_sigcont)
{
    need_python();
    cpu_set_t one = {0};
    CPU_SET((size_t)sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
    const BotSpec *entry = entry_of(PYTHON(
        "os.sched_setaffinity(0, range(1024)); os.setsid(); os.setpgid(0, 0)\n"
        "signal.signal(signal.SIGCONT, lambda *_: print(\"woken\")); libc.kill(0, signal.SIGCONT)\n"
        "print(len(os.sched_getaffinity(0)), os.getsid(0), os.getpgid(0),\n"
        "      libc.kill(os.getpid(), signal.SIGCONT))"));
    /* A session or group from outside the sandbox has the id 0 inside. */
    cr_expect_str_eq(first_line((Launch){.spec = entry}), "1 0 0 -1");
}

Test(launch, a_bot_outlives_the_timeout_of_its_helper)
{
    require_sandbox();
    const BotSpec *entry = entry_of("timeout 0.01 sleep 200; echo $?");
    cr_expect_str_eq(first_line((Launch){.spec = entry}), "124");
}

Test(launch, a_pause_stops_every_process_of_a_bot)
{
    require_sandbox();
    Running running;
    start(&running,
          (Launch){.spec = entry_of("setsid sh -c 'echo begun; exec sleep 200' & exec cat")});
    cr_assert_str_eq(next_line(&running), "begun");
    process_pause(&running.process);
    Descendant members[8];
    const int count = descendants_list(running.process.keeper, members, COUNT_OF(members));
    cr_expect_eq(count, 4);
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    for (int i = 0; i < count; i++) {
        while (descendant_state(&members[i]) != 'T') {
            cr_assert_lt(clock_now(), deadline);
            clock_sleep(MILLISECOND);
        }
    }
    dprintf(running.process.input, "again\n");
    process_resume(&running.process);
    cr_expect_str_eq(next_line(&running), "again");
    process_end(&running.process);
}

Test(launch, java_and_node_are_told_a_heap_that_fits)
{
    require_sandbox();
    const char *const cases[][2] = {
        {"/usr/bin/node", "node -p 'v8.getHeapStatistics().heap_size_limit'"},
        {"/usr/bin/java",
         "java -XX:+PrintFlagsFinal -version | awk '$2 == \"MaxHeapSize\" { print $4 }'"}};
    int tried = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (sandbox_has(cases[i][0])) {
            const long long mib =
                strtoll(first_line((Launch){.spec = entry_of(cases[i][1])}), NULL, 10) >> 20;
            cr_expect(mib > 300 && mib < 450, "%s: %lld MiB", cases[i][0], mib);
            tried++;
        }
    }
    if (tried == 0) {
        cr_skip_test("neither is installed");
    }
}

Test(launch, files_that_cannot_be_unpacked_are_our_failure)
{
    const Launch launch = {
        .spec = entry_of("true"), .confinement.sandbox = SANDBOX_OFF, .errors = STREAM_PIPE};
    scratch_write("box.tar", "no archive");
    Process process;
    Error error;
    cr_expect_not(launch_start(&process, &launch, &error));
    expect_contains(error.text, "tar");
}

Test(launch, a_limit_that_cannot_be_kept_stops_the_run)
{
    require_sandbox();
    if (is_instrumented()) {
        cr_skip_test("the memory checkers need /proc");
    }
    const Outcome outcome =
        run(ARGV("bwrap", "--dev-bind", "/", "/", "--tmpfs", "/proc", built_path("hunch-sim"),
                 "tournament", "--games", "2", "--bot", "b=cat", "--bot-memory", "64"),
            NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "/children");
}

Test(launch, a_sandbox_that_cannot_be_made_is_named_with_its_remedy)
{
    const Launch launch = {.spec = entry_of("true"), .errors = STREAM_PIPE};
    cr_assert_eq(chmod(scratch_folder(), 0755), 0);
    setenv("PATH", scratch_folder(), 1);
    Error error;
    cr_expect_not(sandbox_check(&error));
    /* Under valgrind, posix_spawn cannot say that a program is missing. */
    if (!is_instrumented()) {
        expect_contains(error.text, "Install bubblewrap");
    }
    const char *const cases[][2] = {{"Unknown option --disable-userns", "0.8"},
                                    {"setting up uid map: Permission denied", "namespaces"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("bwrap",
                      scratch_text("#!/bin/sh\necho 'bwrap: %s' >&2; exit 1", cases[i][0]));
        cr_assert_eq(chmod(scratch_path("bwrap"), 0755), 0);
        cr_expect_not(sandbox_check(&error));
        expect_contains(error.text, cases[i][0]);
        expect_contains(error.text, cases[i][1]);
        Process process;
        cr_expect_not(launch_start(&process, &launch, &error));
        expect_contains(error.text, cases[i][0]);
    }
}
