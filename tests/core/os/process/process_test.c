#include "os/process/process.h"

#include "os/interrupt.h"
#include "os/net/channel.h"
#include "os/program.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static Process start_shell(const char *script, Channel *channel)
{
    const ProcessPlan plan = {ARGV("sh", "-c", script), NULL, STREAM_PIPE, STREAM_PIPE,
                              STREAM_NULL};
    Process process;
    Error error;
    cr_assert(process_start(&process, &plan, &error), "%s", error.text);
    channel_open(channel, process.output, process.input);
    return process;
}

static ChannelStatus read_patiently(Channel *channel, Span *line)
{
    return channel_read(channel, clock_after(PATIENCE_SECONDS), line);
}

Test(process, lines_go_both_ways_and_the_last_needs_no_end)
{
    program_start();
    Channel channel;
    Span line;
    Process process = start_shell("read word; printf '%s\\nbye' $word; exit 3", &channel);
    cr_expect_eq(channel_read(&channel, clock_after(0.01), &line), CHANNEL_TIMEOUT);
    cr_expect_eq(channel_write(&channel, span_of("hello\n"), NO_DEADLINE), CHANNEL_OK);
    cr_expect(read_patiently(&channel, &line) == CHANNEL_OK && span_is(line, "hello"));
    cr_expect(read_patiently(&channel, &line) == CHANNEL_OK && span_is(line, "bye"));
    cr_expect_eq(read_patiently(&channel, &line), CHANNEL_CLOSED);
    cr_assert(process_wait(&process, NO_DEADLINE));
    cr_expect_eq(channel_write(&channel, span_of("more\n"), NO_DEADLINE), CHANNEL_CLOSED);
    const int status = process_end(&process);
    cr_expect_eq(WEXITSTATUS(status), 3);
}

Test(process, a_flood_of_blank_lines_times_out_and_an_interrupt_ends_a_wait)
{
    Channel channel;
    Span line;
    Process process = start_shell("exec yes ''", &channel);
    cr_expect_eq(channel_read(&channel, clock_after(0.05), &line), CHANNEL_TIMEOUT);
    cr_expect_not(process_wait(&process, 0));
    interrupt_catch();
    raise(SIGINT);
    cr_expect_eq(channel_read(&channel, NO_DEADLINE, &line), CHANNEL_INTERRUPTED);
    const int status = process_end(&process);
    cr_expect_eq(WTERMSIG(status), SIGKILL);
}

static Process start_kept(const char *script, Channel *channel)
{
    const ProcessPlan plan = {ARGV("sh", "-c", script), scratch_folder(), STREAM_PIPE, STREAM_PIPE,
                              STREAM_NULL};
    Process process;
    Error error;
    cr_assert(process_start_kept(&process, &plan, &error), "%s", error.text);
    channel_open(channel, dup(process.output), process.input);
    Span line;
    cr_assert_eq(read_patiently(channel, &line), CHANNEL_OK, "%s", script);
    return process;
}

Test(process, a_keeper_ends_every_descendant_of_its_own_ward_and_of_no_other)
{
    Channel other;
    Process bystander = start_kept("echo up; read word; echo $word; exit 3", &other);
    const char *const scripts[] = {
        "timeout 300 sh -c 'echo up; sleep 300'; true",
        "setsid sh -c '(sleep 300 &); echo up' &",
        "setsid sh -c 'trap \"\" TERM; setsid sleep 300 & echo up; sleep 300'; true",
        "sh -c 'trap \"echo >warned; exit\" TERM; echo up; while :; do sleep 0.01; done'; true",
    };
    Span line;
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        Channel channel;
        Process process = start_kept(scripts[i], &channel);
        process_end(&process);
        cr_expect_eq(read_patiently(&channel, &line), CHANNEL_CLOSED, "%s", scripts[i]);
        close(channel.input);
    }
    cr_expect(scratch_exists("warned"));

    cr_expect_not(process_wait(&bystander, 0));
    channel_write(&other, span_of("alive\n"), NO_DEADLINE);
    cr_expect(read_patiently(&other, &line) == CHANNEL_OK && span_is(line, "alive"));
    cr_expect(process_wait(&bystander, NO_DEADLINE));
    const int status = process_end(&bystander);
    cr_expect_eq(WEXITSTATUS(status), 3);
    close(other.input);
}
