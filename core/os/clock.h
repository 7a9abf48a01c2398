/* os/clock.h: the monotonic clock. */
#pragma once

#include <stdint.h>

/* A moment on that clock, or a length of time. */
typedef int64_t Nanoseconds;

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)
#define NO_DEADLINE INT64_MAX

Nanoseconds clock_now(void);

double clock_seconds_since(Nanoseconds start);

/* The moment that lies `seconds` ahead. */
Nanoseconds clock_after(double seconds);

/* A signal cuts it short. */
void clock_sleep(Nanoseconds length);

/* The timeout for poll: milliseconds rounded up, 0 once it has passed, and -1 for NO_DEADLINE. */
int clock_poll_timeout(Nanoseconds deadline);
