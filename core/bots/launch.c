#include "bots/launch.h"

#include "bots/launch_files.h"
#include "os/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { SCRIPT_SIZE = 1024, READY_SECONDS = 60, HEAP_PERCENT = 70 };

/* What an entry may take. docs/limits.md has the same table. */
typedef struct {
    int memory_mib;
    int processes;
    int descriptors;
    int room_mib;
    int shared_mib;
    int tcp_kib; /* a server is not charged, since it is we who open the connections */
} EntryLimits;

static const EntryLimits for_bot = {BOT_ENTRY_MEMORY_MIB, BOT_MAX_PROCESSES, 256, 32, 32, 8192};
static const EntryLimits for_server = {
    BOT_ENTRY_MEMORY_MIB, FOOTPRINT_MAX_PROCESSES, 65536, 32, 2, 0};
static const EntryLimits for_build = {2048, 256, 1024, 512, 32, 8192};

static const EntryLimits *entry_limits(const Launch *launch)
{
    if (launch->build) {
        return &for_build;
    }
    return launch->port > 0 ? &for_server : &for_bot;
}

bool launch_has_sandbox(const Launch *launch)
{
    return confinement_has_sandbox(launch->confinement, bot_spec_is_entry(launch->spec));
}

static FootprintLimits limits_of(const Launch *launch)
{
    const EntryLimits *allowed = entry_limits(launch);
    FootprintLimits limits = {.memory_mib = launch->build ? 0 : launch->confinement.memory_mib};
    if (bot_spec_is_entry(launch->spec)) {
        limits.memory_mib = limits.memory_mib > 0 ? limits.memory_mib : allowed->memory_mib;
        limits.processes = allowed->processes;
    }
    if (launch_has_sandbox(launch)) {
        limits.processes = allowed->processes;
        limits.pausable = allowed == &for_bot;
        limits.charges.shared_mib = allowed->shared_mib;
        limits.charges.tcp_kib = allowed->tcp_kib;
    }
    return limits;
}

ShortText launch_describe_excess(const Launch *launch, Excess excess)
{
    const FootprintLimits limits = limits_of(launch);
    if (excess == EXCESS_TIMER) {
        return short_text("set a timer that sends SIGCONT, to run in its foe's time");
    }
    return excess == EXCESS_MEMORY
               ? short_text("used more than %d MiB of memory", limits.memory_mib)
               : short_text("ran more than %d processes or %d threads", limits.processes,
                            limits.processes * FOOTPRINT_THREADS_PER_PROCESS);
}

/* These runtimes would size their heaps for the whole machine, and be killed for garbage that they
 * could have freed. A setting of the user's own comes later, and so wins. */
static void write_heaps(int memory_mib, char script[SCRIPT_SIZE])
{
    const int mib = memory_mib * HEAP_PERCENT / 100;
    text_append(script, SCRIPT_SIZE,
                "export JAVA_TOOL_OPTIONS=\"-Xmx%dm $JAVA_TOOL_OPTIONS\" "
                "NODE_OPTIONS=\"--max-old-space-size=%d $NODE_OPTIONS\" "
                "GOMEMLIMIT=\"${GOMEMLIMIT:-%dMiB}\" "
                "DOTNET_GCHeapHardLimit=\"${DOTNET_GCHeapHardLimit:-0x%jx}\"\n",
                mib, mib, mib, (uintmax_t)mib << 20);
}

/* The script that prepares for the command, which is its $1. If the files must be put in place, it
 * says on descriptor 3 when they are, and waits until we close that. An entry's tar file is on 4.
 */
static void write_script(const Launch *launch, bool reports, char script[SCRIPT_SIZE])
{
    script[0] = '\0';
    if (bot_spec_is_entry(launch->spec)) {
        text_append(script, SCRIPT_SIZE,
                    "umask 022; TAR_OPTIONS= tar -xf - --no-same-owner --no-same-permissions "
                    "--warning=none <&4 || exit\n");
    }
    if (reports) {
        text_append(script, SCRIPT_SIZE, "echo >&3; read -r _ <&3; exec 3<&- 4<&-\n");
    }
    if (launch->port > 0) {
        text_append(script, SCRIPT_SIZE, "export PORT=%d\n", launch->port);
    }
    if (limits_of(launch).memory_mib > 0) {
        write_heaps(limits_of(launch).memory_mib, script);
    }
    text_append(script, SCRIPT_SIZE, "exec /bin/sh -c \"$1\"");
}

/* Without `files` it is a command that runs where it is. */
static bool start(Process *process, const Launch *launch, LaunchFiles *files, int ready,
                  Error *error)
{
    char script[SCRIPT_SIZE];
    write_script(launch, files != NULL, script);
    const char *const argv[] = {"/bin/sh", "-c", script, "sh", launch->spec->command, NULL};
    ProcessPlan plan = {argv, launch->folder, launch->input, launch->output, launch->errors};
    Restraints restraints = {.limits = limits_of(launch), .may_daemonize = launch->port > 0};
    if (!files) {
        return process_start_restrained(process, &plan, &restraints, error);
    }
    restraints_pass(&restraints, ready);
    if (files->tar >= 0) {
        restraints_pass(&restraints, files->tar);
    }
    if (launch_has_sandbox(launch)) {
        files->sandbox.room_mib = entry_limits(launch)->room_mib;
        files->sandbox.descriptors = entry_limits(launch)->descriptors;
        return sandbox_start(process, &plan, restraints, &files->sandbox, error);
    }
    Path folder;
    if (!launch_files_make_folder(&folder, error)) {
        return false;
    }
    plan.folder = restraints.temporary_folder = folder.text;
    if (!process_start_restrained(process, &plan, &restraints, error)) {
        const int cause = errno;
        rmdir(folder.text);
        errno = cause;
        return false;
    }
    return true;
}

static bool await_ready(Process *process, const Launch *launch, int ready, Error *error)
{
    const Nanoseconds deadline = clock_after(READY_SECONDS);
    struct pollfd watch = {.fd = ready, .events = POLLIN};
    while (poll(&watch, 1, clock_poll_timeout(deadline)) < 0 && !interrupt_seen()) {
    }
    char line = 0;
    if (recv(ready, &line, 1, MSG_DONTWAIT) == 1) {
        return launch->port == 0 || !launch_has_sandbox(launch) ||
               sandbox_join_network(process, error);
    }
    error_set(error, "its files could not be put in place");
    process_read_complaint(process, error);
    errno = interrupt_seen() ? EINTR : EIO;
    return false;
}

static bool start_with_files(Process *process, const Launch *launch, LaunchFiles *files,
                             Error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return error_from_errno(error, "cannot start %s", launch->spec->name);
    }
    const bool started = start(process, launch, files, ends[1], error);
    close(ends[1]);
    const bool ready = started && await_ready(process, launch, ends[0], error);
    const int cause = errno;
    if (started && !ready) {
        process_end(process);
    }
    close(ends[0]);
    errno = cause;
    return ready;
}

bool launch_start(Process *process, const Launch *launch, Error *error)
{
    *process = (Process){.pid = -1, .input = -1, .output = -1, .errors = -1};
    if (!bot_spec_is_entry(launch->spec) && !launch_has_sandbox(launch)) {
        return start(process, launch, NULL, -1, error);
    }
    LaunchFiles files;
    const bool started = launch_files_open(&files, launch, error) &&
                         start_with_files(process, launch, &files, error);
    launch_files_close(&files);
    return started;
}
