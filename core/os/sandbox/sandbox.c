#include "os/sandbox/sandbox.h"

#include "os/file/file.h"
#include "os/process/descendants.h"
#include "os/sandbox/syscall_filter.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Of /etc it has only what languages need. */
static const char system_files[] =
    "{/usr,/bin,/sbin,/lib,/lib32,/lib64,/etc/{alternatives,ld.so.cache,localtime,nsswitch.conf,"
    "passwd,group,protocols,services,java*,crypto-policies,python3*,perl,php,mono,dotnet,R}}";

/* With a user namespace of its own making, a program could mount a /tmp of any size. /dev/full
 * reads like /dev/zero, but cannot be mapped, which would give shared memory of any size. */
static const char isolation[] =
    "bwrap --unshare-all --unshare-user --disable-userns --cap-drop ALL --uid 65534 --gid 65534 "
    "--hostname sandbox --proc /proc --remount-ro /proc "
    "--dev-bind /dev/null /dev/null --dev-bind /dev/full /dev/zero "
    "--dev-bind /dev/random /dev/random --dev-bind /dev/urandom /dev/urandom "
    "--symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout "
    "--symlink fd/2 /dev/stderr --symlink /tmp /dev/shm";

static const char hosts[] = "127.0.0.1 localhost\n127.0.0.1 sandbox\n::1 localhost\n";

/* bubblewrap's own environment can be read from inside, so it starts with that of the program. */
static const char *const environment[] = {"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=/tmp",
                                          "TMPDIR=/tmp", "LANG=C.UTF-8", NULL};

static const char *const writable_folders[] = {SANDBOX_FOLDER, "/tmp", NULL};

enum { MIB = 1 << 20, PROCESSES_AT_THE_START = 8 };

/* The words of a command. A zeroed one is empty. */
typedef struct {
    ARRAY(char *) words;
    bool failed; /* it ran out of memory */
} ArgumentList;

PRINTF_LIKE(2, 3)
static void add(ArgumentList *list, const char *format, ...)
{
    Buffer word = {0};
    FORWARD_FORMAT(format, buffer_vprint, &word);
    if (word.failed || !ARRAY_PUSH(&list->words, word.data)) {
        list->failed = true;
        buffer_free(&word);
    }
}

static void add_words(ArgumentList *list, const char *words)
{
    Span rest = span_of(words);
    for (Span word; span_next_word(&rest, " ", &word);) {
        add(list, "%.*s", (int)word.length, word.data);
    }
}

static bool is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static bool is_system_path(const char *path)
{
    glob_t system = {0};
    bool found = false;
    if (glob(system_files, GLOB_BRACE, NULL, &system) == 0) {
        for (size_t i = 0; i < system.gl_pathc; i++) {
            found |= is_within(path, system.gl_pathv[i]);
        }
    }
    globfree(&system);
    return found;
}

bool sandbox_has(const char *path)
{
    Path real;
    return realpath(path, real.text) && is_system_path(real.text);
}

static void add_system(ArgumentList *list)
{
    glob_t system = {0};
    list->failed |= glob(system_files, GLOB_BRACE, NULL, &system) != 0;
    for (size_t i = 0; i < system.gl_pathc; i++) {
        if (access(system.gl_pathv[i], F_OK) == 0) {
            add(list, "--ro-bind");
            add(list, "%s", system.gl_pathv[i]);
            add(list, "%s", system.gl_pathv[i]);
        }
    }
    globfree(&system);
    /* This file names the keys of the user who started us. */
    if (access("/proc/keys", F_OK) == 0) {
        add_words(list, "--dev-bind /dev/null /proc/keys");
    }
}

static void add_copy(ArgumentList *list, Restraints *restraints, SandboxCopy copy)
{
    if (!is_system_path(copy.path) && !is_within(copy.path, "/dev") &&
        !is_within(copy.path, "/proc")) {
        const int number = restraints_pass(restraints, copy.descriptor);
        add_words(list, short_text("--perms 0755 --file %d", number).text);
        add(list, "%s%s", copy.path[0] == '/' ? "" : SANDBOX_FOLDER "/", copy.path);
    }
}

static void add_own_files(ArgumentList *list, Restraints *restraints, const Sandbox *sandbox)
{
    const intmax_t size = sandbox->files_bytes + (intmax_t)sandbox->room_mib * MIB;
    const intmax_t tmp_size = sandbox->copy_count > 0 ? size : size - sandbox->files_bytes;
    add_words(list, short_text("--size %jd --tmpfs " SANDBOX_FOLDER, size).text);
    add_words(list, short_text("--size %jd --tmpfs /tmp", tmp_size).text);
    for (int i = 0; i < sandbox->copy_count; i++) {
        add_copy(list, restraints, sandbox->copies[i]);
    }
    add_words(list, "--remount-ro / --chdir " SANDBOX_FOLDER);
}

static void add_limit(ArgumentList *list, const char *name, unsigned resource, int wanted)
{
    struct rlimit ours = {0};
    getrlimit(resource, &ours);
    add(list, "--%s=%ju", name, (uintmax_t)MIN((rlim_t)wanted, ours.rlim_max));
}

/* The kernel holds back a fork bomb until the keeper next looks. Its limit must be set inside,
 * where it counts only the processes of this sandbox. */
static void add_kernel_limits(ArgumentList *list, const Sandbox *sandbox, int processes)
{
    add_words(list, "prlimit --core=0 --nice=0 --rtprio=0");
    add_limit(list, "nofile", RLIMIT_NOFILE, sandbox->descriptors);
    add_limit(list, "nproc", RLIMIT_NPROC, processes * FOOTPRINT_THREADS_PER_PROCESS * 2);
}

static bool start_bubblewrap(Process *process, const ProcessPlan *plan, Restraints restraints,
                             const Sandbox *sandbox, const int files[2], Error *error)
{
    ArgumentList list = {0};
    add_words(&list, isolation);
    /* bubblewrap itself ends with the first process, and with this option takes the rest along. */
    add_words(&list, restraints.may_daemonize ? "" : "--die-with-parent");
    add_words(&list, short_text("--seccomp %d", restraints_pass(&restraints, files[0])).text);
    add_system(&list);
    add_copy(&list, &restraints, (SandboxCopy){files[1], "/etc/hosts"});
    add_own_files(&list, &restraints, sandbox);
    add_kernel_limits(&list, sandbox, restraints.limits.processes);
    for (const char *const *word = plan->argv; *word; word++) {
        add(&list, "%s", *word);
    }
    list.failed |= !ARRAY_PUSH(&list.words, NULL);

    const ProcessPlan wrapped = {(const char *const *)list.words.items, "/", plan->input,
                                 plan->output, plan->errors};
    errno = ENOMEM;
    const bool started = list.failed
                             ? error_out_of_memory(error)
                             : process_start_restrained(process, &wrapped, &restraints, error);
    for (size_t i = 0; i < list.words.count; i++) {
        free(list.words.items[i]);
    }
    free(list.words.items);
    return started;
}

bool sandbox_start(Process *process, const ProcessPlan *plan, Restraints restraints,
                   const Sandbox *sandbox, Error *error)
{
    restraints.environment = environment;
    restraints.as_nobody = geteuid() == 0;
    restraints.limits.charges.folders = writable_folders;
    const int files[2] = {syscall_filter_open(restraints.limits),
                          memfd_create("hosts", MFD_CLOEXEC)};
    const bool started =
        files[0] >= 0 && files[1] >= 0 && pwrite(files[1], hosts, strlen(hosts), 0) > 0
            ? start_bubblewrap(process, plan, restraints, sandbox, files, error)
            : error_from_errno(error, "cannot prepare the sandbox");
    const int cause = errno;
    close(files[0]);
    close(files[1]);
    errno = cause;
    return started;
}

bool sandbox_join_network(Process *process, Error *error)
{
    Descendant members[PROCESSES_AT_THE_START];
    const int count = descendants_list(process->keeper, members, COUNT_OF(members));
    for (int i = 0; i < count; i++) {
        if (descendant_is_sandboxed(&members[i])) {
            return network_join(&process->network, members[i].pid, error);
        }
    }
    errno = ESRCH;
    return error_from_errno(error, "cannot find the sandbox");
}
