/* os/cpu/side_by_side.h: tasks that wait for other people's programs, on several threads. */
#pragma once

#include <stddef.h>

typedef void SideTask(void *context, size_t index);

/* Runs the task for each index below `count`, on up to `jobs` threads and at most one for each
 * core. The cores are dealt out among the threads, so that a program which one of them starts
 * cannot crowd out another's. A thread that cannot start only makes it slower. */
void side_by_side(SideTask *task, void *context, size_t count, int jobs);
