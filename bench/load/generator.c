#include "bench/load/generator.h"

#include "bench/load/worker.h"
#include "os/descriptors.h"
#include "os/file/file.h"
#include "os/interrupt.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { SPARE_DESCRIPTORS = 32, DESCRIPTORS_PER_JOB = 5, NAP_MS = 10, RATE_WINDOW_MS = 500 };

struct Generator {
    LoadPlan plan;
    Gauges gauges;
    Nanoseconds start;
    int running;
    LoadWorker workers[];
};

/* Or the most that there can be, if the kernel does not say. */
static int local_port_count(void)
{
    Buffer text = {0};
    Error ignored;
    file_read("/proc/sys/net/ipv4/ip_local_port_range", &text, &ignored);
    char *rest = NULL;
    const long low = strtol(buffer_string(&text), &rest, 10);
    const long high = strtol(rest, NULL, 10);
    buffer_free(&text);
    return high > 0 ? (int)(high - low + 1) : MAX_PORT;
}

bool generator_reserve(int clients, int jobs, Error *error)
{
    const int needed = clients + SPARE_DESCRIPTORS + DESCRIPTORS_PER_JOB * MIN(jobs, clients);
    const int limit = descriptors_raise_limit();
    if (limit < needed) {
        return error_set(error,
                         "%d clients need %d descriptors, but the hard limit is %d; raise it "
                         "with ulimit -Hn as root, or with nofile in limits.conf",
                         clients, needed, limit);
    }
    const int ports = local_port_count();
    return clients <= ports ||
           error_set(error,
                     "%d clients need a local port each, but this machine has %d; widen "
                     "net.ipv4.ip_local_port_range",
                     clients, ports);
}

void generator_finish(Generator *generator, LoadResult *result)
{
    generator->gauges.stop = true;
    for (int i = 0; i < generator->running; i++) {
        pthread_join(generator->workers[i].thread, NULL);
    }
    if (result) {
        memset(result, 0, sizeof *result);
        for (int i = 0; i < generator->running; i++) {
            result_merge(result, &generator->workers[i].group.recorder.result);
        }
        const Nanoseconds after = generator->gauges.all_in_game_after;
        result->all_in_game_seconds = after > 0 ? (double)after / (double)SECOND : NAN;
        result->peak_in_game = generator->gauges.peak_in_game;
        result->interrupted = interrupt_seen();
    }
    for (int i = 0; i < generator->plan.jobs; i++) {
        worker_free(&generator->workers[i]);
    }
    free(generator);
}

Generator *generator_start(const LoadPlan *plan, Error *error)
{
    const int jobs = MIN(plan->jobs, plan->clients);
    if (!generator_reserve(plan->clients, jobs, error)) {
        return NULL;
    }
    Generator *generator = calloc(1, sizeof *generator + (size_t)jobs * sizeof(LoadWorker));
    if (!generator) {
        error_out_of_memory(error);
        return NULL;
    }
    generator->plan = *plan;
    generator->plan.jobs = jobs;
    bool sound = true;
    for (int i = 0; sound && i < jobs; i++) {
        sound =
            worker_create(&generator->workers[i], &generator->plan, &generator->gauges, i, error);
    }
    generator->start = clock_now();
    while (sound && generator->running < jobs) {
        LoadWorker *worker = &generator->workers[generator->running];
        recorder_begin(&worker->group.recorder, generator->start);
        errno = pthread_create(&worker->thread, NULL, worker_run, worker);
        sound = errno == 0 || error_from_errno(error, "cannot start a thread");
        generator->running += sound;
    }
    if (!sound) {
        generator_finish(generator, NULL);
        return NULL;
    }
    return generator;
}

const Gauges *generator_gauges(const Generator *generator)
{
    return &generator->gauges;
}

bool generator_is_running(const Generator *generator)
{
    return generator->gauges.threads_done < generator->running;
}

int generator_await_players(const Generator *generator, int count, Nanoseconds patience)
{
    int most = 0;
    Nanoseconds last_entry = clock_now();
    const Nanoseconds for_first = MAX(patience, plan_nanoseconds(generator->plan.timeout));
    while (most < count && generator_is_running(generator) && generator->gauges.errors == 0 &&
           clock_now() - last_entry < (most == 0 ? for_first : patience)) {
        clock_sleep(NAP_MS * MILLISECOND);
        if (generator->gauges.in_game > most) {
            most = generator->gauges.in_game;
            last_entry = clock_now();
        }
    }
    return most;
}

static void watch(const Generator *generator, Progress *progress, const char *label)
{
    const Gauges *gauges = &generator->gauges;
    const LoadPlan *plan = &generator->plan;
    Nanoseconds window_start = generator->start;
    long long turns_before = 0;
    double rate = 0;
    bool first_window = true;
    while (generator_is_running(generator) &&
           !(gauges->failed_connects > 0 && gauges->connections == 0)) {
        clock_sleep(NAP_MS * MILLISECOND);
        const long long turns = gauges->turns;
        const bool window_over = clock_now() - window_start >= RATE_WINDOW_MS * MILLISECOND;
        if (window_over || first_window) {
            rate = (double)(turns - turns_before) / clock_seconds_since(window_start);
        }
        if (window_over) {
            first_window = false;
            window_start = clock_now();
            turns_before = turns;
        }
        progress_line(progress, "%s%.1f of %g s: %d in a game, %.0f turns/s, %lld errors", label,
                      clock_seconds_since(generator->start), plan->warmup + plan->duration,
                      (int)gauges->in_game, rate, (long long)gauges->errors);
    }
    progress_clear(progress);
}

bool generator_run(const LoadPlan *plan, Progress *progress, const char *label, LoadResult *result,
                   Error *error)
{
    Generator *generator = generator_start(plan, error);
    if (!generator) {
        return false;
    }
    watch(generator, progress, label);
    generator_finish(generator, result);
    return true;
}
