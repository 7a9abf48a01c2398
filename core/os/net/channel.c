#include "os/net/channel.h"

#include "os/interrupt.h"

#include <errno.h>
#include <unistd.h>

/* A signal wakes only one thread, and may come just before a wait, so each looks up this often. */
enum { INTERRUPT_CHECK_MS = 200 };

void channel_open(Channel *channel, int input, int output)
{
    channel->input = input;
    channel->output = output;
    channel->side = -1;
    channel->unread = (Span){channel->chunk, 0};
    channel->framer = (Framer){0};
}

ChannelStatus channel_await_any(struct pollfd *watches, nfds_t count, Nanoseconds deadline)
{
    while (!interrupt_seen()) {
        const int left = clock_poll_timeout(deadline);
        if (poll(watches, count, left < 0 ? INTERRUPT_CHECK_MS : MIN(left, INTERRUPT_CHECK_MS)) >
            0) {
            return CHANNEL_OK;
        }
        if (left == 0) {
            return CHANNEL_TIMEOUT;
        }
    }
    return CHANNEL_INTERRUPTED;
}

ChannelStatus channel_await(int descriptor, short events, Nanoseconds deadline)
{
    return channel_await_any(&(struct pollfd){.fd = descriptor, .events = events}, 1, deadline);
}

static bool worth_retrying(void)
{
    return errno == EINTR || errno == EAGAIN;
}

/* False at the end of the input. */
static bool refill(Channel *channel)
{
    const ssize_t count = read(channel->input, channel->chunk, sizeof channel->chunk);
    if (count > 0) {
        channel->unread = (Span){channel->chunk, (size_t)count};
    }
    return count > 0 || (count < 0 && worth_retrying());
}

ChannelStatus channel_read(Channel *channel, Nanoseconds deadline, Span *line)
{
    for (bool late = false;;) {
        const FrameStatus frame = framer_next(&channel->framer, &channel->unread, line);
        if (frame == FRAME_ANSWER) {
            if (channel_write(channel, *line, 0) != CHANNEL_OK) {
                return CHANNEL_CLOSED;
            }
            continue;
        }
        if (frame != FRAME_NONE) {
            return frame == FRAME_LINE ? CHANNEL_OK : CHANNEL_TOO_LONG;
        }
        /* An endless run of blank lines is always ready to be read, and must still time out. */
        if (late) {
            return CHANNEL_TIMEOUT;
        }
        late = clock_now() >= deadline;
        struct pollfd watches[] = {{.fd = channel->input, .events = POLLIN},
                                   {.fd = channel->side, .events = POLLIN}};
        const ChannelStatus ready = channel_await_any(watches, COUNT_OF(watches), deadline);
        if (ready != CHANNEL_OK) {
            return ready;
        }
        if (watches[0].revents != 0 && !refill(channel)) {
            return framer_finish(&channel->framer, line) ? CHANNEL_OK : CHANNEL_CLOSED;
        }
        if (watches[1].revents != 0 && !late) {
            return CHANNEL_SIDE;
        }
    }
}

ChannelStatus channel_write(const Channel *channel, Span bytes, Nanoseconds deadline)
{
    ChannelStatus status = CHANNEL_OK;
    while (status == CHANNEL_OK && bytes.length > 0) {
        const ssize_t count = write(channel->output, bytes.data, bytes.length);
        if (count >= 0) {
            bytes = (Span){bytes.data + count, bytes.length - (size_t)count};
        } else if (worth_retrying()) {
            status = channel_await(channel->output, POLLOUT, deadline);
        } else {
            status = CHANNEL_CLOSED;
        }
    }
    return status;
}
