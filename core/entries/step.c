#include "entries/step.h"

#include "bots/launch.h"
#include "entries/pack.h"
#include "entries/unpack.h"
#include "os/interrupt.h"

#include <poll.h>
#include <unistd.h>

#define NAMES_FILE ".hunch/names"

enum { LOG_LIMIT = 1 << 20, CHUNK_SIZE = 1 << 16, OUTPUT_LIMIT_MIB = 2 * ENTRY_MAX_MIB };

static const char script_format[] = "set -f; IFS='\n'; set -- $(cat " NAMES_FILE ")\n"
                                    "set +f; unset IFS\n"
                                    "(%s) >" NAMES_FILE " && exec tar -cf - .";

/* A step while it runs. */
typedef struct {
    Builder *builder;
    Process process;
    int result;    /* a spool for the tar file that comes out */
    int64_t bytes; /* that have come on stdout */
} RunningStep;

/* These two return false when there is nothing more to read. */
static bool take_output(RunningStep *step)
{
    char chunk[CHUNK_SIZE];
    const ssize_t count = read(step->process.output, chunk, sizeof chunk);
    if (count <= 0) {
        return false;
    }
    const Span output = {chunk, (size_t)count};
    step->bytes += count;
    return file_write_all(step->result, output) || bundle_fail_to_spool(step->builder->bundle);
}

static bool take_errors(RunningStep *step)
{
    char chunk[CHUNK_SIZE];
    const ssize_t count = read(step->process.errors, chunk, sizeof chunk);
    if (count > 0 && step->builder->log.length < LOG_LIMIT) {
        buffer_append(&step->builder->log, chunk, (size_t)count);
    }
    return count > 0;
}

/* Whether it has ended in time. Only stdout is waited for, since something that the build has left
 * in the background may hold stderr. */
static bool follow(RunningStep *step)
{
    const Nanoseconds deadline = step->builder->deadline;
    struct pollfd watches[] = {{.fd = step->process.output, .events = POLLIN},
                               {.fd = step->process.errors, .events = POLLIN}};
    for (bool open = true; open && step->bytes >> 20 < OUTPUT_LIMIT_MIB;) {
        /* Ctrl-C wakes only one of the threads, so each looks for it now and then. */
        if (clock_now() >= deadline || interrupt_seen()) {
            return false;
        }
        if (poll(watches, COUNT_OF(watches), 100) > 0) {
            watches[1].fd = watches[1].revents == 0 || take_errors(step) ? watches[1].fd : -1;
            open = watches[0].revents == 0 || take_output(step);
        }
    }
    return step->bytes >> 20 < OUTPUT_LIMIT_MIB && process_wait(&step->process, deadline);
}

static bool take_result(RunningStep *step)
{
    Builder *builder = step->builder;
    Bundle built;
    bundle_open(&built);
    lseek(step->result, 0, SEEK_SET);
    Unpacker unpacker;
    unpacker_open_archive(&unpacker, step->result);
    unpacker_take_all(&unpacker, &built, "its result");
    unpacker_close(&unpacker);
    const Member *names = bundle_settle(&built) ? bundle_find(&built, NAMES_FILE) : NULL;
    buffer_clear(&builder->names);
    if (names) {
        const Span text = member_map(&built, names);
        buffer_append(&builder->names, text.data, MIN(text.length, LOG_LIMIT));
        member_unmap(names, text);
    }
    if (!bundle_is_sound(&built)) {
        bundle_close(&built);
        return built.our_fault
                   ? bundle_fail(builder->bundle, &built.problem)
                   : error_set(&builder->failure, "once it is built, %s", built.problem.text);
    }
    bundle_close(builder->bundle);
    *builder->bundle = built;
    return true;
}

static bool run_launched(RunningStep *step, const Launch *launch)
{
    Builder *builder = step->builder;
    const bool ended = follow(step);
    const int status = process_end(&step->process);
    if (interrupt_seen()) {
        return bundle_fail(builder->bundle, &(Error){"interrupted"});
    }
    if (step->process.excess != EXCESS_NONE) {
        return error_set(&builder->failure, "its build %s",
                         launch_describe_excess(launch, step->process.excess).text);
    }
    if (!ended && clock_now() >= builder->deadline) {
        return error_set(&builder->failure, "its build took more than %d s", BUILD_SECONDS);
    }
    return ended && status == 0 ? take_result(step)
                                : error_set(&builder->failure, "it does not build");
}

static bool pack_with_names(Builder *builder, int tar)
{
    Bundle *bundle = builder->bundle;
    Member *earlier = bundle_find(bundle, NAMES_FILE);
    if (earlier) {
        member_drop(earlier);
    }
    return bundle_add(bundle, NAMES_FILE, MEMBER_FILE, buffer_span(&builder->names)) &&
           bundle_settle(bundle) && bundle_pack(bundle, tar);
}

bool step_run(Builder *builder, const char *command)
{
    Error trouble;
    const int tar = spool_open(&trouble);
    RunningStep step = {.builder = builder, .result = tar < 0 ? -1 : spool_open(&trouble)};
    BotSpec spec = {.name = "build", .files = spool_path(tar)};
    snprintf(spec.command, sizeof spec.command, script_format, command);
    const Launch launch = {.spec = &spec,
                           .confinement = builder->confinement,
                           .build = true,
                           .input = STREAM_NULL,
                           .output = STREAM_PIPE,
                           .errors = STREAM_PIPE};
    bool ok = step.result >= 0 || bundle_fail(builder->bundle, &trouble);
    ok = ok && pack_with_names(builder, tar);
    ok = ok &&
         (launch_start(&step.process, &launch, &trouble) || bundle_fail(builder->bundle, &trouble));
    ok = ok && run_launched(&step, &launch);
    if (step.result >= 0) {
        close(step.result);
    }
    if (tar >= 0) {
        close(tar);
    }
    return ok;
}
