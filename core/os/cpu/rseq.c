#include "os/cpu/rseq.h"

#include "base/macros.h"

#include <sys/syscall.h>
#include <unistd.h>
#if __has_include(<sys/rseq.h>)
#include <sys/rseq.h>
#endif

enum { RSEQ_LEAST_SIZE = 32 };

void rseq_unregister(void)
{
#ifdef RSEQ_SIG
    if (__rseq_size > 0) {
        syscall(SYS_rseq, (char *)__builtin_thread_pointer() + __rseq_offset,
                MAX(__rseq_size, RSEQ_LEAST_SIZE), RSEQ_FLAG_UNREGISTER, RSEQ_SIG);
    }
#endif
}
