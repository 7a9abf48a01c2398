#include "bench/load/events.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

void timer_set(struct event *timer, Nanoseconds delay)
{
    const Nanoseconds rounded_up = MAX(delay, 0) + MICROSECOND - 1;
    const struct timeval time = {rounded_up / SECOND, rounded_up % SECOND / MICROSECOND};
    event_add(timer, &time);
}

void socket_reset(int descriptor)
{
    const struct linger none = {.l_onoff = 1, .l_linger = 0};
    setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &none, sizeof none);
    close(descriptor);
}

bool socket_has_retried(int descriptor)
{
    struct tcp_info info = {0};
    socklen_t length = sizeof info;
    getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &info, &length);
    return info.tcpi_total_retrans > 0;
}
