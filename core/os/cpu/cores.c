#include "os/cpu/cores.h"

#include "os/file/file.h"

#include <sched.h>

int cores_allowed(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/* Version 2 has the quota and its period in one file, and version 1 in two. No quota is "max" or
 * -1. */
static int quota_of(const char *folder)
{
    static const char *const names[] = {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"};
    Buffer numbers = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Path path;
        Error ignored;
        if (path_format(&path, &ignored, "%s/%s", folder, names[i])) {
            file_read(path.text, &numbers, &ignored);
        }
    }
    char *rest = NULL;
    const long long quota = strtoll(buffer_string(&numbers), &rest, 10);
    const long long period = strtoll(rest, NULL, 10);
    buffer_free(&numbers);
    return quota > 0 && period > 0 ? (int)MIN((quota - 1) / period + 1, INT_MAX) : INT_MAX;
}

/* A line is "0::/path" in version 2, and "3:cpu,cpuacct:/path" in version 1. */
static int quota_along(Span line, const char *mount)
{
    Span number;
    Span controllers;
    Span path;
    if (!span_cut(line, ':', &number, &line) || !span_cut(line, ':', &controllers, &path)) {
        return INT_MAX;
    }
    char folder[PATH_MAX] = "";
    text_append(folder, sizeof folder, "%s/%.*s", mount, (int)controllers.length, controllers.data);
    int least = quota_of(folder);
    for (Span step; span_next_word(&path, "/\n", &step);) {
        text_append(folder, sizeof folder, "/%.*s", (int)step.length, step.data);
        const int quota = quota_of(folder);
        least = MIN(least, quota);
    }
    return least;
}

int cores_quota(const char *memberships, const char *mount)
{
    int least = INT_MAX;
    Buffer text = {0};
    Error ignored;
    file_read(memberships, &text, &ignored);
    Span rest = buffer_span(&text);
    for (Span line; span_next_word(&rest, "\n", &line);) {
        const int quota = quota_along(line, mount);
        least = MIN(least, quota);
    }
    buffer_free(&text);
    return least;
}
