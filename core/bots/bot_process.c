#include "bots/bot_process.h"

#include "os/descriptors.h"
#include "os/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* A pipe holds this many chunks. */
enum { CHUNKS_IN_A_PIPE = 8 };

/* An answer is slow after this long, or after a quarter of its time. Since more are then likely to
 * be, the next few get the core to themselves from the start. */
enum { SLOW_MS = 10, SLOW_SHARE = 4, WARY_ANSWERS = 4 };

/* Takes one chunk of stderr. False if there was none. */
static bool drain_errors(BotProcess *copy)
{
    char chunk[BOT_LOG_TAIL];
    const ssize_t count = read(copy->process.errors, chunk, sizeof chunk);
    if (count == 0) {
        copy->channel.side = -1;
    }
    if (count <= 0) {
        return false;
    }
    Buffer *log = &copy->log;
    if (log->length > (size_t)2 * BOT_LOG_TAIL) {
        char tail[BOT_LOG_TAIL];
        memcpy(tail, log->data + log->length - sizeof tail, sizeof tail);
        buffer_clear(log);
        buffer_print(log, "[...]");
        buffer_append(log, tail, sizeof tail);
    }
    buffer_append(log, chunk, (size_t)count);
    return true;
}

static void resume(BotProcess *copy)
{
    if (copy->paused) {
        process_resume(&copy->process);
        copy->paused = false;
    }
}

/* False if none of them was running. */
static bool pause_others(const BotProcess *copy)
{
    bool any = false;
    for (BotProcess *other = copy->core->running; other; other = other->next) {
        if (other != copy && !other->paused) {
            process_pause(&other->process);
            other->paused = true;
            any = true;
        }
    }
    return any;
}

static void join_core(BotProcess *copy, BotCore *core)
{
    if (!core->running) {
        core->claim = core_claim();
    }
    copy->core = core;
    copy->next = core->running;
    core->running = copy;
}

/* It leaves errno as it was. */
static void leave_core(const BotProcess *copy)
{
    BotCore *core = copy->core;
    BotProcess **link = &core->running;
    while (*link != copy) {
        link = &(*link)->next;
    }
    *link = copy->next;
    if (!core->running) {
        const int cause = errno;
        core_release(&core->claim);
        errno = cause;
    }
}

bool bot_process_start(BotProcess *copy, BotCore *core, Launch launch, Error *error)
{
    descriptors_raise_limit();
    launch.input = launch.output = launch.errors = STREAM_PIPE;
    join_core(copy, core);
    pause_others(copy);
    if (!launch_start(&copy->process, &launch, error)) {
        leave_core(copy);
        return false;
    }
    fcntl(copy->process.input, F_SETFL, O_NONBLOCK);
    /* A bot can open its own output to read it, and empty it between our poll and our read. */
    fcntl(copy->process.output, F_SETFL, O_NONBLOCK);
    fcntl(copy->process.errors, F_SETFL, O_NONBLOCK);
    channel_open(&copy->channel, copy->process.output, copy->process.input);
    copy->channel.side = copy->process.errors;
    copy->running = true;
    return true;
}

bool bot_process_send(BotProcess *copy, Span bytes)
{
    if (copy->core->wary_answers > 0) {
        copy->core->wary_answers--;
        pause_others(copy);
    }
    resume(copy);
    /* A line is shorter than PIPE_BUF, so it goes whole or not at all. If the bot has gone, the
     * next read shows that, after whatever the bot had still said. */
    return write(copy->process.input, bytes.data, bytes.length) >= 0 || errno != EAGAIN;
}

static ChannelStatus receive_by(BotProcess *copy, Nanoseconds deadline, Span *line)
{
    ChannelStatus status = CHANNEL_SIDE;
    while ((status = channel_read(&copy->channel, deadline, line)) == CHANNEL_SIDE) {
        drain_errors(copy);
    }
    return status;
}

ChannelStatus bot_process_receive(BotProcess *copy, Nanoseconds allowed, Span *line)
{
    const Nanoseconds asked = clock_now();
    const Nanoseconds slow = asked + MIN(SLOW_MS * MILLISECOND, allowed / SLOW_SHARE);
    const ChannelStatus status = receive_by(copy, slow, line);
    if (clock_now() >= slow) {
        copy->core->wary_answers = WARY_ANSWERS;
    }
    if (status != CHANNEL_TIMEOUT) {
        return status;
    }
    /* The others may have had all of the time so far, so the clock starts again without them. */
    const Nanoseconds start = pause_others(copy) ? clock_now() : asked;
    return receive_by(copy, start + allowed, line);
}

int bot_process_stop(BotProcess *copy, Nanoseconds deadline)
{
    if (!copy->running) {
        return -1;
    }
    pause_others(copy);
    resume(copy);
    process_close_input(&copy->process);
    bool ended = process_wait(&copy->process, 0);
    while (!ended && clock_now() < deadline && !interrupt_seen()) {
        ended = process_wait(&copy->process, drain_errors(copy) ? 0 : clock_now() + MILLISECOND);
    }
    for (int i = 0; i < CHUNKS_IN_A_PIPE && drain_errors(copy); i++) {
    }
    const int status = process_end(&copy->process);
    leave_core(copy);
    copy->running = false;
    return ended ? status : -1;
}
