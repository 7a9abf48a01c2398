/* os/cpu/rseq.h: glibc's restartable sequences, which a program that forks for every client is
 * better off without. */
#pragma once

/* Since version 2.35, glibc has the kernel note the current processor in each thread's memory. That
 * makes parent and child copy one more page at every fork. This turns it off for the calling
 * thread, without which a short connection to subhuntd takes 7% more CPU time. */
void rseq_unregister(void);
