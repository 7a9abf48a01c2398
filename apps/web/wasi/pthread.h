/* apps/web/wasi/pthread.h: the page runs on one thread, so its locks have nothing to do. */
#pragma once

#include <sys/types.h>

/* They are macros, because some versions of wasi-libc define the types and others do not. */
#define pthread_mutex_t int
#define pthread_cond_t int
#define pthread_once_t int
#define PTHREAD_ONCE_INIT 0
#define PTHREAD_MUTEX_INITIALIZER 0
#define PTHREAD_COND_INITIALIZER 0

static inline int pthread_succeed(const void *object)
{
    (void)object;
    return 0;
}

#define pthread_mutex_init(mutex, attributes) pthread_succeed(mutex)
#define pthread_mutex_destroy pthread_succeed
#define pthread_mutex_lock pthread_succeed
#define pthread_mutex_trylock pthread_succeed
#define pthread_mutex_unlock pthread_succeed
#define pthread_cond_broadcast pthread_succeed

static inline int pthread_once(int *done, void (*routine)(void))
{
    if (!*done) {
        *done = 1;
        routine();
    }
    return 0;
}
