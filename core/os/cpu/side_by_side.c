#include "os/cpu/side_by_side.h"

#include "base/macros.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct {
    SideTask *task;
    void *context;
    size_t count;
    cpu_set_t cores;
    int thread_count;
    atomic_int next_thread;
    atomic_size_t next_index;
} SharedTasks;

static void *work(void *argument)
{
    SharedTasks *tasks = argument;
    const int own = tasks->next_thread++;
    cpu_set_t share = {0};
    int dealt = 0;
    for (size_t core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET(core, &tasks->cores) && dealt++ % tasks->thread_count == own) {
            CPU_SET(core, &share);
        }
    }
    sched_setaffinity(0, sizeof share, &share);
    for (size_t index; (index = tasks->next_index++) < tasks->count;) {
        tasks->task(tasks->context, index);
    }
    return NULL;
}

void side_by_side(SideTask *task, void *context, size_t count, int jobs)
{
    SharedTasks tasks = {.task = task, .context = context, .count = count};
    sched_getaffinity(0, sizeof tasks.cores, &tasks.cores);
    tasks.thread_count = MAX(1, (int)MIN(count, (size_t)MIN(jobs, CPU_COUNT(&tasks.cores))));
    pthread_t threads[CPU_SETSIZE];
    int started = 0;
    while (started + 1 < tasks.thread_count &&
           pthread_create(&threads[started], NULL, work, &tasks) == 0) {
        started++;
    }
    work(&tasks);
    sched_setaffinity(0, sizeof tasks.cores, &tasks.cores);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}
