#include "apps/subhuntd/startup.h"

#include "apps/subhuntd/sandbox.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool startup_tidy_descriptors(Error *error)
{
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++) {
        if (fcntl(standard, F_GETFD) < 0) {
            return error_set(error, "descriptor %d is closed, and /dev/null cannot stand in for it",
                             standard);
        }
    }
    closefrom(STDERR_FILENO + 1);
    return true;
}

static const char user_list[] = "/etc/passwd";

/* It reads the file itself, because a static program cannot load the modules behind getpwnam. */
static bool find_user(const char *name, uid_t *user, gid_t *group, Error *error)
{
    FILE *file = fopen(user_list, "re");
    if (!file) {
        return error_from_errno(error, "--user '%s': cannot read %s", name, user_list);
    }
    const struct passwd *entry = fgetpwent(file);
    while (entry && strcmp(entry->pw_name, name) != 0) {
        entry = fgetpwent(file);
    }
    if (entry) {
        *user = entry->pw_uid;
        *group = entry->pw_gid;
    }
    fclose(file);
    return entry || error_set(error, "--user '%s': there is no such user in %s", name, user_list);
}

/* Takes the user's ids for good, with no supplementary groups. */
static bool become_user(const char *name, Error *error)
{
    uid_t user = 0;
    gid_t group = 0;
    if (!find_user(name, &user, &group, error)) {
        return false;
    }
    if (getuid() == user && geteuid() == user) {
        return true;
    }
    /* The user goes last, since changing it ends the right to change the groups. */
    return (setgroups(0, NULL) == 0 && setresgid(group, group, group) == 0 &&
            setresuid(user, user, user) == 0) ||
           error_from_errno(error, "--user '%s': only root can become another user", name);
}

/* As inetd arranges it. */
static bool errors_go_to_player(void)
{
    struct stat output;
    struct stat errors;
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
           S_ISSOCK(errors.st_mode) && errors.st_dev == output.st_dev &&
           errors.st_ino == output.st_ino;
}

bool startup_finish(const ServerSettings *settings, ActivityLog *activity, Error *error)
{
    const bool listening = settings->mode != SERVE_STDIO;
    *activity = (ActivityLog){.quiet = settings->quiet, .start = clock_now()};
    if (listening || !errors_go_to_player()) {
        log_open(&activity->log, STDERR_FILENO);
    }
    if (settings->user && !become_user(settings->user, error)) {
        return false;
    }
    const bool exposed = listening && !address_is_loopback(&settings->address);
    if (!settings->user && exposed && geteuid() == 0 && !become_user("nobody", error)) {
        return error_set(error,
                         "cannot become the user nobody, as root does before it serves other "
                         "machines: name a user with --user, or stay with --user root");
    }
    if (settings->sandbox_forgone && !settings->quiet) {
        log_line(&activity->log, "warning: this build is instrumented, and so has no sandbox");
    }
    return !settings->sandbox || server_sandbox_enter(settings->mode, error);
}
