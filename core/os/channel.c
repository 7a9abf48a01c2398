#include "os/channel.h"

#include "os/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* A signal wakes only one thread, and may come just before a wait, so each looks up this often. */
enum { INTERRUPT_CHECK_MS = 200 };

void channel_open(Channel *channel, int input, int output)
{
    channel->input = input;
    channel->output = output;
    channel->unread = (Span){channel->chunk, 0};
    channel->framer = (Framer){0};
}

ChannelStatus channel_await(int descriptor, short events, Nanoseconds deadline)
{
    while (!interrupt_seen()) {
        const int left = clock_poll_timeout(deadline);
        struct pollfd watch = {.fd = descriptor, .events = events};
        if (poll(&watch, 1, left < 0 ? INTERRUPT_CHECK_MS : MIN(left, INTERRUPT_CHECK_MS)) > 0) {
            return CHANNEL_OK;
        }
        if (left == 0) {
            return CHANNEL_TIMEOUT;
        }
    }
    return CHANNEL_INTERRUPTED;
}

static bool worth_retrying(void)
{
    return errno == EINTR || errno == EAGAIN;
}

ChannelStatus channel_read(Channel *channel, Nanoseconds deadline, Span *line)
{
    for (bool late = false;;) {
        const FrameStatus frame = framer_next(&channel->framer, &channel->unread, line);
        if (frame != FRAME_NONE) {
            return frame == FRAME_LINE ? CHANNEL_OK : CHANNEL_TOO_LONG;
        }
        /* An endless run of blank lines is always ready to be read, and must still time out. */
        if (late) {
            return CHANNEL_TIMEOUT;
        }
        late = clock_now() >= deadline;
        const ChannelStatus ready = channel_await(channel->input, POLLIN, deadline);
        if (ready != CHANNEL_OK) {
            return ready;
        }
        const ssize_t count = read(channel->input, channel->chunk, sizeof channel->chunk);
        if (count > 0) {
            channel->unread = (Span){channel->chunk, (size_t)count};
        } else if (count == 0 || !worth_retrying()) {
            return framer_finish(&channel->framer, line) ? CHANNEL_OK : CHANNEL_CLOSED;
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
