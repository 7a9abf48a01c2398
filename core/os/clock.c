#include "os/clock.h"

#include "base/macros.h"

#include <limits.h>
#include <time.h>

Nanoseconds clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

double clock_seconds_since(Nanoseconds start)
{
    return (double)(clock_now() - start) / (double)SECOND;
}

Nanoseconds clock_after(double seconds)
{
    return clock_now() + (Nanoseconds)(seconds * (double)SECOND);
}

void clock_sleep(Nanoseconds length)
{
    const struct timespec wait = {.tv_sec = length / SECOND, .tv_nsec = length % SECOND};
    nanosleep(&wait, NULL);
}

int clock_poll_timeout(Nanoseconds deadline)
{
    if (deadline == NO_DEADLINE) {
        return -1;
    }
    const Nanoseconds now = clock_now();
    return deadline <= now ? 0 : (int)MIN((deadline - now - 1) / MILLISECOND + 1, INT_MAX);
}
