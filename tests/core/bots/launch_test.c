/* The sandbox and the limits, each tried by a bot on files and a port of the test's own. */
#include "bots/bot.h"
#include "os/file.h"
#include "os/sandbox.h"

#include "tests/support/expect.h"
#include "tests/support/tournament.h"

#include <arpa/inet.h>
#include <errno.h>
#include <grp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534, LEAKED_DESCRIPTOR = 50, PATIENCE_MS = PATIENCE_SECONDS * 1000 };

static void need_sandbox(void)
{
    signal(SIGPIPE, SIG_IGN); /* as every program of ours does */
    Error error;
    if (!sandbox_check(&error)) {
        cr_skip_test("%s", error.text);
    }
    if (!sandbox_has("/usr/bin/python3")) {
        cr_skip_test("these bots need the system's own Python");
    }
}

static const char *write_program(const char *name, const char *text)
{
    scratch_write(name, text);
    cr_assert_eq(chmod(scratch_path(name), S_IRWXU), 0);
    return scratch_path(name);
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

/* What fakes/nosy_bot.py could do as that entry. */
static const char *attempts_that_work(const char *entry, SandboxChoice sandbox, bool server)
{
    int port = 0;
    const int listener = listen_on_loopback(&port);
    dup2(listener, LEAKED_DESCRIPTOR);
    BotSpec spec;
    bot_spec_set_entry(&spec, "nosy", scratch_path(entry));
    const Launch launch = {.spec = &spec,
                           .confinement = {.sandbox = sandbox},
                           .hidden = {scratch_path("in/box/out")},
                           .port = server ? port : 0,
                           .input = STREAM_PIPE,
                           .output = STREAM_PIPE};
    Process process;
    Error error;
    cr_assert(launch_start(&process, &launch, &error), "%s", error.text);
    dprintf(process.input, "%d\n%d\n%s\n%s\n", port, getpid(), program_invocation_name,
            scratch_folder());
    Channel channel;
    channel_open(&channel, process.output, -1);
    Span line;
    cr_assert_eq(channel_read(&channel, clock_after(PATIENCE_SECONDS), &line), CHANNEL_OK);
    process_end(&process);
    close(listener);
    close(LEAKED_DESCRIPTOR);
    return scratch_text("%.*s", (int)line.length, line.data);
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
    Error error;
    cr_assert(folder_create(scratch_path("in/box/out"), &error) &&
              folder_create(scratch_path("home"), &error));
    write_program("in/nosy.py", nosy_bot);
    write_program("in/box/run", nosy_bot);
    scratch_write("in/other.py", "");
    scratch_write("in/box/out/games.json", "");
    scratch_write("home/diary", "");
    setenv("HOME", scratch_path("home"), 1);
    setenv("PATH", "/usr/bin:/bin", 1);
    cr_expect_str_eq(attempts_that_work("in/nosy.py", SANDBOX_OFF, false),
                     "own tmp fill write neighbour out home network signal cmdline environ "
                     "descriptor namespace");
    cr_expect_str_eq(attempts_that_work("in/nosy.py", SANDBOX_DEFAULT, false), "own tmp");
    cr_expect_str_eq(attempts_that_work("in/box", SANDBOX_DEFAULT, false), "own tmp");
    cr_expect_str_eq(attempts_that_work("in/box", SANDBOX_DEFAULT, true), "own tmp network");
}

/* Runs a command up to its answer to one line, which must be a forfeit. */
static Forfeit forfeit_of(const char *command, Confinement confinement)
{
    BotSpec spec;
    Error error;
    cr_assert(bot_spec_set(&spec, span_of("bot"), command, &error));
    Bot bot = {.launch = {.spec = &spec, .folder = scratch_folder(), .confinement = confinement},
               .game = "subhunt",
               .times = {PATIENCE_MS, PATIENCE_MS}};
    Span answer;
    cr_expect_not(bot_open(&bot, &error) && bot_ask(&bot, &(WireLine){5, "TURN\n"}, &answer));
    cr_expect(bot_check_resources(&bot, &error), "%s", error.text);
    bot_close(&bot);
    return bot.forfeit;
}

#define AT_ITS_TURN "read l; echo NEW; read l; "
#define PYTHON(code) "/usr/bin/python3 -c 'import os, threading, time\n" code "'"

static void expect_named_forfeits(void)
{
    const struct {
        const char *command;
        SandboxChoice sandbox;
        ForfeitCause cause;
        const char *detail;
    } cases[] = {
        {AT_ITS_TURN PYTHON("x = b\"x\" * 10**8; input()"), SANDBOX_ON, FORFEIT_MEMORY,
         "used more than 64 MiB of memory"},
        {PYTHON("os.fork(); x = b\"x\" * 4 * 10**7; input(); input()"), SANDBOX_OFF, FORFEIT_MEMORY,
         "64 MiB"},
        {PYTHON("x = b\"x\" * 4 * 10**7; os.fork(); time.sleep(0.1)"), SANDBOX_ON, FORFEIT_CRASH,
         "exited with status 0"},
        {AT_ITS_TURN "for i in $(seq 70); do (sleep 200 &); done; read l", SANDBOX_ON,
         FORFEIT_PROCESSES, "ran more than 64 processes"},
        {PYTHON("for _ in range(520): threading.Thread(target=time.sleep, args=[200]).start()"),
         SANDBOX_ON, FORFEIT_PROCESSES, "512 threads"},
        {"echo 'sh: 1: Cannot fork' >&2; exit 2", SANDBOX_ON, FORFEIT_CRASH, "Cannot fork"},
        {"echo 'bwrap: No space left' >&2; exit 1", SANDBOX_ON, FORFEIT_CRASH, "status 1"},
        {AT_ITS_TURN "kill -s KILL 0", SANDBOX_ON, FORFEIT_CRASH, "died of signal 9"},
        {AT_ITS_TURN "kill -s SEGV $$", SANDBOX_ON, FORFEIT_CRASH, "died of signal 11"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i += is_under_valgrind() ? 3 : 1) {
        const Forfeit forfeit = forfeit_of(cases[i].command, (Confinement){cases[i].sandbox, 64});
        cr_expect_eq(forfeit.cause, cases[i].cause, "%zu: %s", i, forfeit.detail);
        expect_contains(forfeit.detail, cases[i].detail);
    }
}

Test(launch, an_entry_has_its_own_files_and_a_small_tmp_and_nothing_else)
{
    need_sandbox();
    expect_confinement(read_nosy_bot());
}

Test(launch, a_hog_forfeits_by_name_and_no_words_of_a_bot_pass_for_our_failure)
{
    need_sandbox();
    expect_named_forfeits();
}

Test(launch, all_that_holds_for_root_holds_for_a_plain_user)
{
    if (geteuid() != 0 || is_instrumented()) {
        cr_skip_test("it needs root, and a build that writes no files of its own");
    }
    const char *nosy_bot = read_nosy_bot();
    cr_assert(setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
    prctl(PR_SET_DUMPABLE, 1);
    need_sandbox();
    expect_named_forfeits();
    expect_confinement(nosy_bot);
}

Test(launch, a_sandboxed_command_leaves_nothing_running_and_does_not_see_the_home)
{
    need_sandbox();
    Channel *lifeline = lifeline_open();
    const Confinement confinement = {.sandbox = SANDBOX_ON};
    const Forfeit forfeit =
        forfeit_of("exec 9>lifeline; trap '' TERM; (setsid sleep 300 &); exit 7", confinement);
    expect_contains(forfeit.detail, "status 7");
    expect_lifeline_closes(lifeline);

    setenv("HOME", scratch_folder(), 1);
    scratch_write("my bot", "echo \"[$(ls)]\" >&2");
    expect_contains(forfeit_of("sh 'my bot'", confinement).detail, "[my bot]");
}

Test(launch, a_sandbox_that_cannot_be_made_is_our_failure)
{
    const Confinement confinement = {.sandbox = SANDBOX_ON};
    write_program("bwrap", "#!/bin/sh\necho 'bwrap: no namespace is left' >&2; exit 1\n");
    setenv("PATH", scratch_folder(), 1);
    Error error;
    cr_expect_not(sandbox_check(&error));
    expect_contains(error.text, "no namespace is left");
    expect_contains(error.text, "--no-sandbox");
    const BotSpec spec = {.name = "bot", .command = "echo NEW"};
    Bot bot = {.launch = {.spec = &spec, .folder = scratch_folder(), .confinement = confinement},
               .game = "subhunt"};
    cr_expect_not(bot_open(&bot, &error) || bot_check_resources(&bot, &error));
    expect_contains(error.text, "not its fault: bwrap: no namespace is left");
    bot_close(&bot);
}

Test(launch, node_and_java_start_within_the_limits)
{
    need_sandbox();
    const char *const cases[][2] = {{"/usr/bin/node", "node -e 'process.exit(5)'"},
                                    {"/usr/bin/java", "java -version && exit 5"}};
    int tried = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (sandbox_has(cases[i][0])) {
            const Forfeit forfeit = forfeit_of(cases[i][1], (Confinement){SANDBOX_ON, 512});
            expect_contains(forfeit.detail, "exited with status 5");
            tried++;
        }
    }
    if (tried == 0) {
        cr_skip_test("neither is installed");
    }
}
