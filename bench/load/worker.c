#include "bench/load/worker.h"

#include "os/file/file.h"
#include "os/interrupt.h"

#include <string.h>
#include <time.h>

enum { TICK_MS = 10, SWEEP_MS = 100, ARRIVALS_AT_ONCE = 32 };

static Nanoseconds thread_cpu_time(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

/* How long this thread has stood in line for a core, or 0 if the kernel does not say. */
static Nanoseconds thread_queued_time(void)
{
    Buffer text = {0};
    Error ignored;
    file_read("/proc/thread-self/schedstat", &text, &ignored);
    const char *second = strchr(buffer_string(&text), ' ');
    const Nanoseconds queued = second ? strtoll(second, NULL, 10) : 0;
    buffer_free(&text);
    return queued;
}

/* A few at a time, so that the first greetings are not kept waiting by the last connections. */
static void on_arrivals(evutil_socket_t descriptor, short what, void *argument)
{
    (void)descriptor;
    (void)what;
    LoadWorker *worker = argument;
    for (int batch = 0; worker->started < worker->client_count; batch++) {
        const Nanoseconds delay = client_arrival(&worker->clients[worker->started]) - clock_now();
        if (delay > 0 || batch == ARRIVALS_AT_ONCE) {
            timer_set(&worker->arrivals, delay);
            return;
        }
        client_start(&worker->clients[worker->started++]);
    }
}

static void start_draining(LoadWorker *worker, Nanoseconds now)
{
    Recorder *recorder = &worker->group.recorder;
    worker->draining = true;
    worker->next_sweep = MAX(now, worker->next_sweep - SWEEP_MS * MILLISECOND);
    event_del(&worker->arrivals);
    recorder_end(recorder, now);

    const Nanoseconds cpu = thread_cpu_time() - worker->cpu_at_start;
    const Nanoseconds queued = MAX(0, thread_queued_time() - worker->queued_at_start);
    recorder->result.cpu_seconds = (double)cpu / (double)SECOND;
    recorder->result.busy_share = (double)(cpu + queued) / (double)(clock_now() - recorder->start);
    for (int i = 0; i < worker->started; i++) {
        client_drain(&worker->clients[i], clock_now());
    }
}

/* One sweep now and then is cheaper than a timer for each request. */
static void sweep_if_due(LoadWorker *worker, Nanoseconds now)
{
    /* If we were held up, as by Ctrl-Z, a request that looks overdue may only just have left. */
    const Nanoseconds half_timeout = plan_nanoseconds(worker->group.recorder.plan->timeout) / 2;
    if (now - worker->last_tick > MAX(half_timeout, SWEEP_MS * MILLISECOND)) {
        worker->next_sweep = now + half_timeout;
    }
    worker->last_tick = now;
    if (now >= worker->next_sweep) {
        worker->next_sweep = now + (worker->draining ? 0 : SWEEP_MS * MILLISECOND);
        for (int i = 0; i < worker->started; i++) {
            client_check_timeout(&worker->clients[i], now);
        }
    }
}

static void on_tick(evutil_socket_t descriptor, short what, void *argument)
{
    (void)descriptor;
    (void)what;
    LoadWorker *worker = argument;
    Recorder *recorder = &worker->group.recorder;
    const Nanoseconds now = clock_now();
    const bool interrupted = interrupt_seen();
    recorder_sample(recorder, now);
    if (!worker->draining && (now >= recorder->end || recorder->gauges->stop || interrupted)) {
        start_draining(worker, now);
    }
    for (int i = 0; interrupted && i < worker->started; i++) {
        client_retire(&worker->clients[i], now);
    }
    sweep_if_due(worker, now);
    if (worker->draining && worker->group.active == 0) {
        event_base_loopbreak(worker->group.events);
    } else {
        timer_set(&worker->tick, TICK_MS * MILLISECOND);
    }
}

static struct event_base *create_event_loop(const LoadPlan *plan)
{
    struct event_config *config = event_config_new();
    if (!config) {
        return NULL;
    }
    /* A precise timer costs a system call in each round, and only paced turns need it. */
    const bool paced = plan->rate > 0 || plan->think_ms > 0;
    event_config_set_flag(config, EVENT_BASE_FLAG_NOLOCK | EVENT_BASE_FLAG_NO_CACHE_TIME |
                                      (paced ? EVENT_BASE_FLAG_PRECISE_TIMER : 0));
    struct event_base *events = event_base_new_with_config(config);
    event_config_free(config);
    return events;
}

bool worker_create(LoadWorker *worker, const LoadPlan *plan, Gauges *gauges, int index,
                   Error *error)
{
    worker->group.recorder.plan = plan;
    worker->group.recorder.gauges = gauges;
    worker->group.events = create_event_loop(plan);
    if (!worker->group.events) {
        return error_from_errno(error, "cannot make an event loop");
    }
    evtimer_assign(&worker->arrivals, worker->group.events, on_arrivals, worker);
    evtimer_assign(&worker->tick, worker->group.events, on_tick, worker);
    worker->client_count = howmany(plan->clients - index, plan->jobs);
    worker->clients = calloc((size_t)worker->client_count, sizeof *worker->clients);
    for (int i = 0; worker->clients && i < worker->client_count; i++) {
        client_prepare(&worker->clients[i], &worker->group, index + i * plan->jobs);
    }
    return worker->clients || error_out_of_memory(error);
}

void worker_free(LoadWorker *worker)
{
    if (worker->group.events) {
        event_base_free(worker->group.events);
    }
    free(worker->clients);
}

void *worker_run(void *argument)
{
    LoadWorker *worker = argument;
    worker->last_tick = clock_now();
    worker->cpu_at_start = thread_cpu_time();
    worker->queued_at_start = thread_queued_time();
    timer_set(&worker->tick, TICK_MS * MILLISECOND);
    timer_set(&worker->arrivals, 0);
    event_base_dispatch(worker->group.events);
    worker->group.recorder.gauges->threads_done++;
    return NULL;
}
