#include "os/sandbox.h"

#include "os/channel.h"
#include "os/file.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#define PROGRAM_FOLDERS "/usr/local/bin:/usr/bin:/bin"

/* Of /etc it has only what languages need: a bot that root runs could read all the rest. */
static const char system_files[] =
    "{/usr,/bin,/sbin,/lib,/lib32,/lib64,/etc/{alternatives,ld.so.cache,localtime,hosts,"
    "nsswitch.conf,passwd,group,protocols,services,java*,crypto-policies,python3*,perl,php,mono,R}"
    "}";

/* With a user namespace of its own making, a bot could mount a /tmp of any size. */
static const char isolation[] =
    "bwrap --unshare-all --unshare-user --disable-userns --cap-drop ALL "
    "--die-with-parent --hostname sandbox --proc /proc --remount-ro /proc "
    "--dev-bind /dev/null /dev/null --dev-bind /dev/zero /dev/zero "
    "--dev-bind /dev/random /dev/random --dev-bind /dev/urandom /dev/urandom "
    "--symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout "
    "--symlink fd/2 /dev/stderr --symlink /tmp /dev/shm";

enum { MIB = 1 << 20, CHECK_SECONDS = 60, SETTING_SIZE = 96 };

/* The words of a command. A zeroed one is empty. */
typedef struct {
    ARRAY(char *) words;
    bool failed; /* it ran out of memory */
} ArgumentList;

typedef struct {
    Path path; /* without links */
    bool shown;
} Mount;

typedef struct {
    Mount items[SANDBOX_MAX_SHOWN + SANDBOX_MAX_HIDDEN + 1];
    size_t count;
} MountList;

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

static void add_read_only(ArgumentList *list, const char *path)
{
    add(list, "--ro-bind");
    add(list, "%s", path);
    add(list, "%s", path);
}

static bool is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (length == 1 || path[length] == '/' || path[length] == '\0');
}

bool sandbox_has(const char *path)
{
    Path real;
    glob_t system = {0};
    bool found = false;
    if (realpath(path, real.text) && glob(system_files, GLOB_BRACE, NULL, &system) == 0) {
        for (size_t i = 0; i < system.gl_pathc; i++) {
            found |= is_within(real.text, system.gl_pathv[i]);
        }
    }
    globfree(&system);
    return found;
}

static bool plan_shown(MountList *mounts, const char *path, const char *home, Error *error)
{
    Mount *mount = &mounts->items[mounts->count];
    mount->shown = true;
    if (!realpath(path, mount->path.text)) {
        return error_from_errno(error, "%s", path);
    }
    mounts->count += !is_within(home, mount->path.text) && !is_within("/tmp", mount->path.text);
    return true;
}

static bool is_in_sight(const MountList *mounts, const char *path)
{
    for (size_t i = 0; i < mounts->count; i++) {
        if (mounts->items[i].shown && is_within(path, mounts->items[i].path.text)) {
            return true;
        }
    }
    return sandbox_has(path);
}

/* The home of a system account may be /bin, which no program can do without. */
static void plan_hidden(MountList *mounts, const char *folder)
{
    Mount *mount = &mounts->items[mounts->count];
    mount->shown = false;
    mounts->count += realpath(folder, mount->path.text) && is_in_sight(mounts, mount->path.text) &&
                     !strstr(PROGRAM_FOLDERS, mount->path.text);
}

/* An inner mount must come later, and of two in one place the one that hides. */
static int compare_mounts(const void *first, const void *second)
{
    const Mount *a = first;
    const Mount *b = second;
    const int order = strcmp(a->path.text, b->path.text);
    return order != 0 ? order : b->shown - a->shown;
}

static bool plan_mounts(MountList *mounts, const Sandbox *sandbox, Error *error)
{
    Path home;
    const char *given = getenv("HOME");
    if (!given || !realpath(given, home.text)) {
        home = (Path){"/"};
    }
    for (int i = 0; i < SANDBOX_MAX_SHOWN; i++) {
        if (sandbox->shown[i] && !plan_shown(mounts, sandbox->shown[i], home.text, error)) {
            return false;
        }
    }
    for (int i = 0; i < SANDBOX_MAX_HIDDEN; i++) {
        if (sandbox->hidden[i]) {
            if (!folder_create(sandbox->hidden[i], error)) {
                return false;
            }
            plan_hidden(mounts, sandbox->hidden[i]);
        }
    }
    plan_hidden(mounts, home.text);
    qsort(mounts->items, mounts->count, sizeof(Mount), compare_mounts);
    return true;
}

static void add_files(ArgumentList *list, const MountList *mounts, const char *folder)
{
    glob_t system = {0};
    list->failed |= glob(system_files, GLOB_BRACE, NULL, &system) != 0;
    for (size_t i = 0; i < system.gl_pathc; i++) {
        if (access(system.gl_pathv[i], F_OK) == 0) {
            add_read_only(list, system.gl_pathv[i]);
        }
    }
    globfree(&system);
    add(list, "--size");
    add(list, "%d", SANDBOX_TMP_MIB * MIB);
    add_words(list, "--tmpfs /tmp");
    for (size_t i = 0; i < mounts->count; i++) {
        if (mounts->items[i].shown) {
            add_read_only(list, mounts->items[i].path.text);
        } else {
            add(list, "--tmpfs");
            add(list, "%s", mounts->items[i].path.text);
        }
    }
    add(list, "--dir");
    add(list, "%s", folder);
    for (size_t i = 0; i < mounts->count; i++) {
        if (!mounts->items[i].shown) {
            add(list, "--remount-ro");
            add(list, "%s", mounts->items[i].path.text);
        }
    }
    add_words(list, "--remount-ro /");
}

/* The kernel holds back a fork bomb until the keeper next looks. Its limit must be set inside,
 * where it counts only the processes of this sandbox. */
static void add_kernel_limits(ArgumentList *list, FootprintLimits limits)
{
    add_words(list, "prlimit --core=0");
    add(list, "--fsize=%d", SANDBOX_TMP_MIB * MIB);
    struct rlimit ours;
    const rlim_t threads = (rlim_t)limits.processes * FOOTPRINT_THREADS_PER_PROCESS * 2;
    if (threads > 0 && getrlimit(RLIMIT_NPROC, &ours) == 0) {
        add(list, "--nproc=%ju", (uintmax_t)MIN(threads, ours.rlim_max));
    }
}

static void add_command(ArgumentList *list, const ProcessPlan *plan, const Sandbox *sandbox,
                        const MountList *mounts)
{
    add_words(list, isolation);
    /* A program that shares our session can type on our terminal, if it is given that as a stream.
     * In a session of its own the kernel schedules it apart, which slows every exchange of lines.
     */
    if (plan->input == STREAM_INHERIT || plan->output == STREAM_INHERIT ||
        plan->errors == STREAM_INHERIT) {
        add_words(list, "--new-session");
    }
    add_words(list, sandbox->network ? "--share-net" : "");
    const char *folder = plan->folder ? plan->folder : "/";
    add_files(list, mounts, folder);
    add(list, "--chdir");
    add(list, "%s", folder);
    add_kernel_limits(list, sandbox->limits);
    for (const char *const *word = plan->argv; *word; word++) {
        add(list, "%s", *word);
    }
    list->failed |= !ARRAY_PUSH(&list->words, NULL);
}

/* bubblewrap's own environment can be read from inside, so it starts with that of the program. */
static bool start_bubblewrap(Process *process, const ProcessPlan *plan, const Sandbox *sandbox,
                             Error *error)
{
    /* Java would size its heap for the whole machine, and be ended for garbage that it can free. */
    char java[SETTING_SIZE];
    snprintf(java, sizeof java, "JAVA_TOOL_OPTIONS=-XX:MaxRAM=%dm -XX:MaxRAMPercentage=100",
             sandbox->limits.memory_mib);
    static const char path[] = "PATH=" PROGRAM_FOLDERS;
    const char *const environment[] = {java,          path,           "HOME=/tmp",
                                       "TMPDIR=/tmp", "LANG=C.UTF-8", NULL};
    const Restraints restraints = {sandbox->limits,
                                   environment + (sandbox->limits.memory_mib == 0)};
    return process_start_restrained(process, plan, &restraints, error);
}

bool sandbox_start(Process *process, const ProcessPlan *plan, const Sandbox *sandbox, Error *error)
{
    MountList mounts = {0};
    if (!plan_mounts(&mounts, sandbox, error)) {
        return false;
    }
    ArgumentList list = {0};
    add_command(&list, plan, sandbox, &mounts);
    ProcessPlan wrapped = *plan;
    wrapped.argv = (const char *const *)list.words.items;
    wrapped.folder = NULL;
    errno = ENOMEM;
    const bool started = list.failed ? error_out_of_memory(error)
                                     : start_bubblewrap(process, &wrapped, sandbox, error);
    for (size_t i = 0; i < list.words.count; i++) {
        free(list.words.items[i]);
    }
    free(list.words.items);
    return started;
}

static bool try_sandbox(Error *error)
{
    const ProcessPlan plan = {(const char *const[]){"true", NULL}, NULL, STREAM_NULL, STREAM_NULL,
                              STREAM_PIPE};
    Process process = {0};
    if (!sandbox_start(&process, &plan, &(Sandbox){0}, error)) {
        return false;
    }
    const Nanoseconds deadline = clock_after(CHECK_SECONDS);
    Channel errors;
    channel_open(&errors, process.errors, -1);
    Span line;
    if (channel_read(&errors, deadline, &line) != CHANNEL_OK) {
        line = span_of("bwrap did not run");
    }
    process_wait(&process, deadline);
    return process_end(&process) == 0 || error_set(error, "%.*s", (int)line.length, line.data);
}

bool sandbox_check(Error *error)
{
    return try_sandbox(error) ||
           error_set(error,
                     "cannot make a sandbox (%s). It needs bubblewrap 0.8 or later, and user "
                     "namespaces. With --no-sandbox the programs run with all your rights",
                     error->text);
}
