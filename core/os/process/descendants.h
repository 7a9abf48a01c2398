/* os/process/descendants.h: the processes that descend from one, and what /proc says about them.
 *
 * Nothing here allocates or takes a lock, so a fork of a program with threads may call it. */
#pragma once

#include "base/text.h"

#include <stdint.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    pid_t thread; /* one that is alive, and so knows the memory: the first may have ended */
    int threads;
} Descendant;

/* Lists the children of `ancestor`, then their children, and so on, as far as there is room. */
int descendants_list(pid_t ancestor, Descendant *list, int capacity);

/* Sends SIGSTOP to every thread of those that are in a process group. A signal to a whole process
 * goes to one of its threads, and the others run on until that one has had its turn on the core. */
void descendants_stop_group(pid_t ancestor, pid_t group);

int descendant_count_descriptors(const Descendant *descendant);

/* How many of those are pipes. It is -1 if we may not look. */
int descendant_count_pipes(const Descendant *descendant);

/* The letter that ps shows, such as Z for a zombie or T if it is stopped. 0 if it has gone. */
char descendant_state(const Descendant *descendant);

/* Whether it is in a PID namespace below ours, as a process in a sandbox is. */
bool descendant_is_sandboxed(const Descendant *descendant);

enum { PROC_BUFFER_SIZE = 8192 };

/* A file of /proc that is being read. One that is gone or forbidden reads as empty. */
typedef struct {
    int descriptor;
    Span rest;
    char buffer[PROC_BUFFER_SIZE];
} ProcFile;

void proc_open(ProcFile *file, const char *path);
void proc_close(ProcFile *file);

/* Gives the text up to the next separator, which lasts until the next call. */
bool proc_next(ProcFile *file, char separator, Span *piece);

/* The path of a file such as "status", as the living thread has it. */
ShortText proc_path(const Descendant *descendant, const char *name);

/* The word of a line at an index from 0, as a number. It is 0 if there is no such number. */
int64_t proc_number(Span line, int index);

/* The sum of the numbers on lines such as "VmPTE:  44 kB", for keys such as "VmPTE: VmSwap:". It is
 * -1 if the file has none of them. */
int64_t proc_sum(const char *path, const char *keys);
