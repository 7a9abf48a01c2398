/* os/forks.h: for a program with one thread that forks for every client. */
#pragma once

/* Since version 2.35, glibc has the kernel note the current processor in each thread's memory. That
 * makes parent and child copy one more page at every fork. This turns it off, without
 * which a short connection to subhuntd takes 7% more CPU time. */
void forks_make_cheap(void);
