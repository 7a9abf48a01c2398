#include "bench/load/result.h"

#include <errno.h>
#include <math.h>
#include <string.h>

const char *failure_name(FailureKind kind)
{
    static const char *const names[] = {"connect", "timeout",  "closed",
                                        "busy",    "protocol", "local"};
    return names[kind];
}

bool failure_set(Failure *failure, FailureKind kind, const char *format, ...)
{
    failure->kind = kind;
    FORWARD_FORMAT(format, error_vset, &failure->error);
    return false;
}

void failure_from_errno(Failure *failure, int cause, bool connecting)
{
    if (cause == EADDRNOTAVAIL || cause == EADDRINUSE) {
        failure_set(failure, FAILURE_LOCAL,
                    "this machine has no free local port; widen net.ipv4.ip_local_port_range");
    } else if (cause == EMFILE || cause == ENFILE) {
        failure_set(failure, FAILURE_LOCAL,
                    "this machine has no free descriptor; raise ulimit -n or fs.file-max");
    } else if (cause == ENOBUFS || cause == ENOMEM) {
        failure_set(failure, FAILURE_LOCAL, "this machine has no memory for another socket");
    } else if (connecting && cause != ECONNRESET) {
        failure_set(failure, FAILURE_CONNECT, "cannot connect: %s", strerror(cause));
    } else {
        failure_set(failure, FAILURE_CLOSED, "the connection broke: %s", strerror(cause));
    }
}

static void timeline_merge(Timeline *timeline, const Timeline *other)
{
    timeline->slice_length = other->slice_length;
    timeline->slice_count = MAX(timeline->slice_count, other->slice_count);
    for (int i = 0; i < other->slice_count; i++) {
        TimeSlice *slice = &timeline->slices[i];
        const TimeSlice *more = &other->slices[i];
        slice->turns += more->turns;
        slice->connections += more->connections;
        slice->errors += more->errors;
        slice->latency_sum += more->latency_sum;
        slice->latency_max = MAX(slice->latency_max, more->latency_max);
        slice->in_game += more->in_game;
    }
}

void stalls_merge(Stalls *stalls, const Stalls *other)
{
    stalls->count += other->count;
    if (other->longest > stalls->longest) {
        stalls->longest = other->longest;
        stalls->example = other->example;
    }
}

void result_note_cut(LoadResult *result, WaitKind kind, Nanoseconds length)
{
    Nanoseconds *shortest = &result->shortest_cut[kind];
    if (length > 0 && (*shortest == 0 || length < *shortest)) {
        *shortest = length;
    }
}

bool result_is_at_least(const LoadResult *result, WaitKind kind, double percent)
{
    const double shortest = (double)result->shortest_cut[kind];
    return shortest > 0 && histogram_percentile(&result->waits[kind], percent) >= shortest;
}

void result_merge(LoadResult *result, const LoadResult *other)
{
    result->seconds = fmax(result->seconds, other->seconds);
    result->connections += other->connections;
    result->games += other->games;
    result->turns += other->turns;
    result->due_turns += other->due_turns;
    for (int kind = 0; kind < FAILURE_KINDS; kind++) {
        if (result->failures[kind] == 0) {
            result->first_failures[kind] = other->first_failures[kind];
        }
        result->failures[kind] += other->failures[kind];
    }
    for (int kind = 0; kind < WAIT_KINDS; kind++) {
        histogram_merge(&result->waits[kind], &other->waits[kind]);
        result_note_cut(result, (WaitKind)kind, other->shortest_cut[kind]);
    }
    timeline_merge(&result->timeline, &other->timeline);
    stalls_merge(&result->stalls, &other->stalls);
    result->overtime = MAX(result->overtime, other->overtime);
    result->queued_seconds += other->queued_seconds;
    result->served += other->served;
    result->unserved += other->unserved;
    result->dropped_connects += other->dropped_connects;
    result->cpu_seconds += other->cpu_seconds;
    result->busy_share = fmax(result->busy_share, other->busy_share);
}

int64_t result_errors(const LoadResult *result)
{
    int64_t errors = 0;
    for (FailureKind kind = FAILURE_CONNECT; kind < FAILURE_LOCAL; kind++) {
        errors += result->failures[kind];
    }
    return errors;
}

bool result_ended_too_soon(const LoadResult *result)
{
    const Timeline *timeline = &result->timeline;
    const int early_slices = timeline->slice_count * 3 / 4;
    int early_peak = 0;
    for (int i = 0; i < early_slices; i++) {
        early_peak = MAX(early_peak, timeline->slices[i].in_game);
    }
    return result->unserved > 0 && early_slices > 0 &&
           timeline->slices[timeline->slice_count - 1].in_game > early_peak;
}

double result_per_second(const LoadResult *result, int64_t count)
{
    return result->seconds > 0 ? (double)count / result->seconds : NAN;
}

double result_microseconds(const LoadResult *result, WaitKind kind, double percent)
{
    return histogram_percentile(&result->waits[kind], percent) / (double)MICROSECOND;
}

double result_mean_in_game(const LoadResult *result, double warmup)
{
    double sum = 0;
    int count = 0;
    for (int i = 0; i < result->timeline.slice_count; i++) {
        if (timeline_seconds(&result->timeline, i) >= warmup) {
            sum += result->timeline.slices[i].in_game;
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

double timeline_seconds(const Timeline *timeline, int index)
{
    return (index + 0.5) * (double)timeline->slice_length / (double)SECOND;
}

double timeline_per_second(const Timeline *timeline, int64_t count)
{
    return (double)count * (double)SECOND / (double)timeline->slice_length;
}

static int64_t count_events(const Timeline *timeline, ThroughputKind kind, int first, int slices)
{
    int64_t events = 0;
    for (int i = first; i < first + slices; i++) {
        const TimeSlice *slice = &timeline->slices[i];
        events += kind == THROUGHPUT_TURNS ? slice->turns : slice->connections;
    }
    return events;
}

double timeline_throughput(const Timeline *timeline, ThroughputKind kind, int index)
{
    const int64_t enough = 20;
    const int slices = timeline->slice_count;
    const int64_t events = MAX(count_events(timeline, kind, 0, slices), enough);
    const int width = (int)howmany(enough * slices, events);
    const int first = MAX(0, MIN(index - width / 2, slices - width));
    return timeline_per_second(timeline, count_events(timeline, kind, first, width)) / width;
}
