/* Tries a sandbox, and says why there is none to be had. */
#include "os/sandbox/sandbox.h"

#include "os/file/file.h"

#include <errno.h>
#include <string.h>

enum { CHECK_SECONDS = 60, TRIAL_PROCESSES = 8, TRIAL_DESCRIPTORS = 64 };

#define APPARMOR_REMEDY "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
#define CONTAINER_REMEDY                                                                           \
    "start it with --security-opt seccomp=unconfined --security-opt apparmor=unconfined "          \
    "--security-opt systempaths=unconfined"

/* What denies a plain user the namespaces. Each is known by a file that begins in a certain way. */
static const struct {
    const char *file;
    const char *start;
    const char *advice;
} obstacles[] = {
    {"/proc/sys/user/max_user_namespaces", "0",
     "User namespaces are turned off: run sudo sysctl user.max_user_namespaces=16384"},
    {"/proc/sys/kernel/unprivileged_userns_clone", "0",
     "User namespaces are turned off: run sudo sysctl kernel.unprivileged_userns_clone=1"},
    {"/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1",
     "AppArmor denies it user namespaces, as on Ubuntu 24.04: run " APPARMOR_REMEDY},
    {"/.dockerenv", "", "This container denies it namespaces: " CONTAINER_REMEDY},
    {"/run/.containerenv", "", "This container denies it namespaces: " CONTAINER_REMEDY},
};

static bool file_starts_with(const char *path, const char *start)
{
    Buffer text = {0};
    const bool found = file_read(path, &text, &(Error){""}) &&
                       strncmp(buffer_string(&text), start, strlen(start)) == 0;
    buffer_free(&text);
    return found;
}

static const char *advice_on(const char *complaint)
{
    if (strstr(complaint, "Unknown option")) {
        return "This bubblewrap is too old: install 0.8 or later";
    }
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        if (file_starts_with(obstacles[i].file, obstacles[i].start)) {
            return obstacles[i].advice;
        }
    }
    return "It must be allowed user namespaces. Under AppArmor, as on Ubuntu 24.04, "
           "run " APPARMOR_REMEDY ". If this is a container, " CONTAINER_REMEDY;
}

static bool try_sandbox(Error *error)
{
    const ProcessPlan plan = {(const char *const[]){"true", NULL}, NULL, STREAM_NULL, STREAM_NULL,
                              STREAM_PIPE};
    const Restraints restraints = {.limits = {.processes = TRIAL_PROCESSES, .pausable = true}};
    const Sandbox sandbox = {.room_mib = 1, .descriptors = TRIAL_DESCRIPTORS};
    Process process = {0};
    if (!sandbox_start(&process, &plan, restraints, &sandbox, error)) {
        /* A folder in PATH that the user nobody may not search turns ENOENT into EACCES. */
        const bool missing = errno == ENOENT || errno == EACCES;
        return error_set(error, "%s%s", error->text,
                         missing ? ". Install bubblewrap, as by sudo apt install bubblewrap" : "");
    }
    process_wait(&process, clock_after(CHECK_SECONDS));
    Error complaint = {"bwrap did not run"};
    process_read_complaint(&process, &complaint);
    return process_end(&process) == 0 ||
           error_set(error, "%s. %s", complaint.text, advice_on(complaint.text));
}

bool sandbox_check(Error *error)
{
    return try_sandbox(error) ||
           error_set(error,
                     "cannot make a sandbox: %s. With --no-sandbox the programs run with all your "
                     "rights",
                     error->text);
}
