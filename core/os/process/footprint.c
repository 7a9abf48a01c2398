#include "os/process/footprint.h"

#include "os/process/descendants.h"

#include <signal.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    KIB_IN_A_MIB = 1024,
    PIPE_KIB = 8,          /* what Linux gives a pipe, once those of its user have 64 MiB */
    MAPPINGS_IN_A_KIB = 4, /* the kernel's own records of them */
    MAX_SHARED = 1024,     /* beyond these, a mapping is counted for each process that has it */
    INODE_COLUMN = 4,      /* of /proc/PID/maps */
    SOCKETS_COLUMN = 2,    /* of /proc/PID/net/protocols */
};

/* There is room for one too many. */
typedef struct {
    Descendant members[FOOTPRINT_MAX_PROCESSES + 1];
    int count;
} ProcessTree;

typedef struct {
    int64_t inodes[MAX_SHARED];
    int count;
} SharedMappings;

static bool contains(Span line, const char *text)
{
    return memmem(line.data, line.length, text, strlen(text)) != NULL;
}

static void note_shared(SharedMappings *shared, int64_t inode)
{
    for (int i = 0; i < MIN(shared->count, MAX_SHARED); i++) {
        if (shared->inodes[i] == inode) {
            return;
        }
    }
    shared->inodes[shared->count++ % MAX_SHARED] = inode;
}

/* An anonymous shared mapping keeps all its pages for as long as any part of it is mapped. */
static int64_t mappings_kib(const ProcessTree *tree, int shared_mib)
{
    SharedMappings shared = {.count = 0};
    int64_t mappings = 0;
    for (int i = 0; i < tree->count; i++) {
        ProcFile file;
        proc_open(&file, proc_path(&tree->members[i], "maps").text);
        for (Span line; proc_next(&file, '\n', &line); mappings++) {
            if (contains(line, " /dev/zero (deleted)") || contains(line, " [anon_shmem:")) {
                note_shared(&shared, proc_number(line, INODE_COLUMN));
            }
        }
        proc_close(&file);
    }
    return (int64_t)shared.count * shared_mib * KIB_IN_A_MIB + mappings / MAPPINGS_IN_A_KIB;
}

/* This list is for a whole network, and also has the sockets that no process holds. */
static int64_t sockets_kib(const Descendant *inside, int tcp_kib)
{
    ProcFile file;
    proc_open(&file, proc_path(inside, "net/protocols").text);
    int64_t kib = 0;
    for (Span line; proc_next(&file, '\n', &line);) {
        kib += proc_number(line, SOCKETS_COLUMN) *
               (contains(line, "TCP") ? tcp_kib : FOOTPRINT_SOCKET_KIB);
    }
    proc_close(&file);
    return kib;
}

/* The size of a tmpfs limits only the contents of its files. Until bubblewrap has made the mounts,
 * `inside` still sees ours. */
static int64_t files_kib(const Descendant *inside, const char *folder)
{
    struct statfs theirs;
    struct statfs ours = {0};
    statfs(folder, &ours);
    const bool own =
        statfs(proc_path(inside, short_text("root%s", folder).text).text, &theirs) == 0 &&
        memcmp(&theirs.f_fsid, &ours.f_fsid, sizeof ours.f_fsid) != 0;
    return own ? (int64_t)(theirs.f_files - theirs.f_ffree) : 0;
}

static int64_t kernel_kib(const ProcessTree *tree, KernelCharges charges)
{
    for (int i = 0; i < tree->count; i++) {
        const Descendant *inside = &tree->members[i];
        if (descendant_is_sandboxed(inside)) {
            int64_t kib =
                mappings_kib(tree, charges.shared_mib) + sockets_kib(inside, charges.tcp_kib);
            for (const char *const *folder = charges.folders; *folder; folder++) {
                kib += files_kib(inside, *folder);
            }
            return kib;
        }
    }
    return 0;
}

/* In a sandbox shared memory is left out, since it is either charged in full or within a quota. */
static int64_t resident_kib(const Descendant *member, bool sandboxed)
{
    return proc_sum(proc_path(member, "status").text,
                    sandboxed ? "RssAnon: VmSwap: VmPTE:" : "RssAnon: VmSwap: VmPTE: RssShmem:");
}

/* This divides each page among the processes that have it, for which the kernel must go through
 * them all. */
static int64_t proportional_kib(const Descendant *member, bool sandboxed)
{
    const int64_t share =
        proc_sum(proc_path(member, "smaps_rollup").text,
                 sandboxed ? "Pss_Anon: SwapPss:" : "Pss_Anon: SwapPss: Pss_Shmem:");
    /* Without a share it has gone, or forbids us to look. */
    return share > 0 ? share + proc_sum(proc_path(member, "status").text, "VmPTE:")
                     : resident_kib(member, sandboxed);
}

/* Unless it is exact, this takes every slot in the table of descriptors for a pipe. */
static int64_t pipes_kib(const Descendant *member, bool exact)
{
    const int64_t pipes = exact ? descendant_count_pipes(member) : -1;
    return PIPE_KIB * (pipes >= 0 ? pipes : proc_sum(proc_path(member, "status").text, "FDSize:"));
}

/* A cheap upper bound comes first. Processes are measured exactly only while it is too high. */
static bool exceeds_memory(const ProcessTree *tree, FootprintLimits limits)
{
    const bool sandboxed = limits.charges.shared_mib > 0;
    const int64_t allowed = (int64_t)limits.memory_mib * KIB_IN_A_MIB;
    int64_t kib = sandboxed ? kernel_kib(tree, limits.charges) : 0;
    int64_t bounds[COUNT_OF(tree->members)];
    for (int i = 0; i < tree->count; i++) {
        const Descendant *member = &tree->members[i];
        bounds[i] = resident_kib(member, sandboxed) + pipes_kib(member, false);
        kib += bounds[i];
    }
    for (int i = 0; i < tree->count && kib > allowed; i++) {
        const Descendant *member = &tree->members[i];
        kib += proportional_kib(member, sandboxed) + pipes_kib(member, true) - bounds[i];
    }
    return kib > allowed;
}

/* The sandbox refuses every other way to send SIGCONT, but cannot see the signal of a timer. */
static bool has_waking_timer(const Descendant *member)
{
    const ShortText waking = short_text("signal: %d/", SIGCONT);
    ProcFile file;
    proc_open(&file, short_text("/proc/%d/timers", member->pid).text);
    bool found = false;
    for (Span line; !found && proc_next(&file, '\n', &line);) {
        found = contains(line, waking.text);
    }
    proc_close(&file);
    return found;
}

bool footprint_check_kernel(FootprintLimits limits, Error *error)
{
    const char *missing = NULL;
    if (footprint_is_limited(limits) && access("/proc/thread-self/children", R_OK) != 0) {
        missing = "/proc/PID/task/TID/children";
    } else if (limits.memory_mib > 0 && proc_sum("/proc/self/status", "RssAnon:") < 0) {
        missing = "RssAnon in /proc/PID/status";
    } else if (limits.pausable && access("/proc/self/timers", R_OK) != 0) {
        missing = "/proc/PID/timers";
    }
    return !missing || error_set(error,
                                 "the limits cannot be kept without %s: use a Linux kernel that "
                                 "is built with CONFIG_CHECKPOINT_RESTORE",
                                 missing);
}

Excess footprint_excess(FootprintLimits limits)
{
    ProcessTree tree;
    tree.count = descendants_list(getpid(), tree.members, COUNT_OF(tree.members));
    int threads = 0;
    for (int i = 0; i < tree.count; i++) {
        threads += tree.members[i].threads;
        if (limits.pausable && has_waking_timer(&tree.members[i])) {
            return EXCESS_TIMER;
        }
    }
    if (limits.processes > 0 && (tree.count > limits.processes ||
                                 threads > limits.processes * FOOTPRINT_THREADS_PER_PROCESS)) {
        return EXCESS_PROCESSES;
    }
    return limits.memory_mib > 0 && exceeds_memory(&tree, limits) ? EXCESS_MEMORY : EXCESS_NONE;
}
