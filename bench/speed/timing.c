#include "bench/speed/timing.h"

#include "bench/servers/process_stats.h"

#include <math.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

enum { MAX_WORDS = 48 };

static double seconds_of(struct timeval time)
{
    return (double)(time.tv_sec * SECOND + time.tv_usec * MICROSECOND) / (double)SECOND;
}

void timing_start(Speed *speed, Process *process, ProcessPlan plan)
{
    const char *const *argv = plan.argv;
    Path ours;
    const char *words[MAX_WORDS + 1] = {strchr(argv[0], '/') ? argv[0] : ours.text};
    for (size_t i = 1; i < MAX_WORDS && argv[i]; i++) {
        words[i] = argv[i];
    }
    plan.argv = words;
    *process = (Process){.pid = -1, .input = -1, .output = -1, .errors = -1};
    speed->ok = speed->ok &&
                path_beside_program(&ours, short_text("../bin/%s", argv[0]).text, &speed->error) &&
                process_start(process, &plan, &speed->error);
}

Timing timing_run(Speed *speed, const char *const *argv, json_t **json)
{
    const Nanoseconds start = clock_now();
    Process run;
    timing_start(speed, &run, (ProcessPlan){argv, NULL, STREAM_NULL, STREAM_PIPE, STREAM_INHERIT});
    if (!speed->ok) {
        return (Timing){0};
    }
    Buffer text = {0};
    char chunk[BUFSIZ];
    for (ssize_t count = 0; (count = read(run.output, chunk, sizeof chunk)) > 0;) {
        buffer_append(&text, chunk, (size_t)count);
    }
    process_wait(&run, NO_DEADLINE);
    speed->ok =
        process_end(&run) == 0 || error_set(&speed->error, "%s %s failed", argv[0], argv[1]);
    const double seconds = clock_seconds_since(start);
    json_t *output = json_loads(buffer_string(&text), 0, NULL);
    const json_t *work = json_object_get(output, "seconds");
    const Timing timing = {
        .seconds = seconds,
        .work_seconds = work ? json_number_value(work) : seconds,
        .cpu_seconds = seconds_of(run.usage.ru_utime) + seconds_of(run.usage.ru_stime),
        .peak_mib = (double)run.usage.ru_maxrss / KIB_PER_MIB,
    };
    if (json) {
        *json = json_incref(output);
    }
    json_decref(output);
    buffer_free(&text);
    return timing;
}

Timing timing_best(Speed *speed, const char *const *argv, int rounds)
{
    Timing best = {.seconds = INFINITY};
    for (int round = 0; round < rounds; round++) {
        const Timing timing = timing_run(speed, argv, NULL);
        best = timing.seconds < best.seconds ? timing : best;
    }
    return best;
}

void timing_on_one_core(Speed *speed, void (*measure)(Speed *speed))
{
    cpu_set_t all;
    cpu_set_t one = {0};
    CPU_SET((size_t)sched_getcpu(), &one);
    if (sched_getaffinity(0, sizeof all, &all) != 0 ||
        sched_setaffinity(0, sizeof one, &one) != 0) {
        speed->ok = speed->ok && error_from_errno(&speed->error, "cannot keep to one core");
        return;
    }
    measure(speed);
    sched_setaffinity(0, sizeof all, &all);
}

/* mmstrat uses one thread unless it is told otherwise. */
void timing_against_mmstrat(Speed *speed, FigurePrefix prefix, PeerRun peer, Timing ours)
{
    const char *const *argv =
        WORDS(speed->mmstrat, "-r", peer.rules, "-s", peer.strategy, "-q", "-S");
    const double seconds = speed->mmstrat ? timing_run(speed, argv, NULL).cpu_seconds : NAN;
    speed_add_about(speed, prefix,
                    (Figure){"mmstrat_seconds", "mmstrat, CPU time", seconds, "s", NO_TARGET, 0});
    speed_add_about(speed, prefix,
                    (Figure){"speedup", "against mmstrat, in CPU time", seconds / ours.cpu_seconds,
                             "times", AT_LEAST, peer.target});
}

/* The two take turns, so that a slow spell of the machine hits both. */
Speedup timing_speedup(Speed *speed, int rounds, const char *const *one_core,
                       const char *const *two_cores)
{
    Speedup speedup = {.least_alone = INFINITY};
    for (int round = 0; round < rounds; round++) {
        const double alone = timing_run(speed, one_core, NULL).work_seconds;
        spread_add(&speedup.ratios, alone / timing_run(speed, two_cores, NULL).work_seconds);
        speedup.least_alone = fmin(speedup.least_alone, alone);
    }
    return speedup;
}
