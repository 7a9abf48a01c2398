#include "bench/speed/speed.h"

#include "os/file.h"
#include "os/process.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MAX_WORDS = 48, TARGET_TEXT_SIZE = 40, KIB_PER_MIB = 1024 };

/* About three significant digits, but none after the point for a count. */
static int decimals_for(double value)
{
    const bool fraction = isfinite(value) && value > 0 && value != floor(value);
    return fraction ? (int)fmax(0, 2 - floor(log10(value))) : 0;
}

void speed_add(Speed *speed, Figure figure)
{
    char target[TARGET_TEXT_SIZE] = "";
    const char *verdict = "";
    if (figure.bound != NO_TARGET) {
        const bool floor = figure.bound == AT_LEAST;
        const bool met = floor ? figure.value >= figure.target : figure.value <= figure.target;
        text_append(target, sizeof target, "at %s %.10g", floor ? "least" : "most", figure.target);
        verdict = met ? "met" : "MISSED";
    }
    table_add_text(&speed->table, figure.what);
    table_add_double(&speed->table, figure.value, decimals_for(figure.value));
    table_add_text(&speed->table, figure.unit);
    table_add_text(&speed->table, target);
    table_add_text(&speed->table, isnan(figure.value) ? "not run" : verdict);
    json_object_set_new(speed->figures, figure.key, json_measure(figure.value));
}

static double seconds_of(struct timeval time)
{
    return (double)(time.tv_sec * SECOND + time.tv_usec * MICROSECOND) / (double)SECOND;
}

bool speed_time(Speed *speed, const char *const *argv, Timing *timing)
{
    Path program;
    if (!(strchr(argv[0], '/') ? path_format(&program, &speed->error, "%s", argv[0])
                               : path_beside_program(&program, "../bin/", &speed->error))) {
        return false;
    }
    text_append(program.text, sizeof program.text, "%s", strchr(argv[0], '/') ? "" : argv[0]);
    const char *words[MAX_WORDS + 1] = {program.text};
    for (size_t i = 1; i < MAX_WORDS && argv[i]; i++) {
        words[i] = argv[i];
    }

    const ProcessPlan plan = {words, NULL, STREAM_NULL, STREAM_PIPE, STREAM_INHERIT};
    const Nanoseconds start = clock_now();
    Process process;
    if (!process_start(&process, &plan, &speed->error)) {
        return false;
    }
    Buffer output = {0};
    char chunk[BUFSIZ];
    for (ssize_t count = 0; (count = read(process.output, chunk, sizeof chunk)) > 0;) {
        buffer_append(&output, chunk, (size_t)count);
    }
    process_wait(&process, NO_DEADLINE);
    const bool succeeded = process_end(&process) == 0;
    *timing = (Timing){
        .seconds = clock_seconds_since(start),
        .cpu_seconds = seconds_of(process.usage.ru_utime) + seconds_of(process.usage.ru_stime),
        .peak_mib = (double)process.usage.ru_maxrss / KIB_PER_MIB,
        .json = succeeded ? json_loads(buffer_string(&output), 0, NULL) : NULL,
    };
    buffer_free(&output);
    return succeeded || error_set(&speed->error, "%s %s failed", argv[0], argv[1] ? argv[1] : "");
}
