#include "apps/subhuntd/user.h"

#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char user_list[] = "/etc/passwd";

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

bool user_become(const char *name, Error *error)
{
    uid_t user = 0;
    gid_t group = 0;
    if (!find_user(name, &user, &group, error)) {
        return false;
    }
    if (user != 0 && getuid() == user && geteuid() == user) {
        return true;
    }
    /* The user goes last, since changing it ends the right to change the groups. */
    return (setgroups(0, NULL) == 0 && setresgid(group, group, group) == 0 &&
            setresuid(user, user, user) == 0) ||
           error_from_errno(error, "--user '%s': only root can become another user", name);
}
