#include "sim/subhunt/tournament/entry_folders.h"

#include "bots/entries.h"
#include "os/program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool entry_folders_include(const Settings *settings, const char *folder)
{
    Path full;
    bool found = false;
    for (int i = 0; realpath(folder, full.text) && i < settings->entry_folder_count; i++) {
        found |= strcmp(settings->entry_folders[i].text, full.text) == 0;
    }
    return found;
}

bool entry_folder_is_gone(const Path *folder)
{
    return access(folder->text, F_OK) != 0 && errno == ENOENT;
}

static bool lay_in(const Entrant *entrant, const Path *folder)
{
    const char *path = entrant->spec.command;
    const size_t length = strlen(folder->text);
    return entrant->kind == ENTRANT_ENTRY && strncmp(path, folder->text, length) == 0 &&
           path + length + 1 == basename(path);
}

/* Whether `folder` holds an entry just as it lay in `gone`. */
static bool has_moved_to(const Settings *settings, const Path *gone, const Path *folder)
{
    bool moved = false;
    for (int i = 0; !moved && i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        Path path;
        Error ignored;
        uint64_t fingerprint = 0;
        moved =
            lay_in(entrant, gone) &&
            path_format(&path, &ignored, "%s/%s", folder->text, basename(entrant->spec.command)) &&
            entry_fingerprint(path.text, &fingerprint, &ignored) &&
            fingerprint == entrant->fingerprint;
    }
    return moved;
}

bool entry_folders_add(Settings *settings, const char *folder, Error *error)
{
    Path full = {""};
    if (!realpath(folder, full.text)) {
        return error_from_errno(error, "cannot read --bots %s", folder);
    }
    Path *folders = settings->entry_folders;
    const int count = settings->entry_folder_count;
    const bool is_new = !entry_folders_include(settings, folder);
    size_t kept = 0;
    for (int i = 0; is_new && i < count; i++) {
        if (entry_folder_is_gone(&folders[i]) && has_moved_to(settings, &folders[i], &full)) {
            folders[i] = full;
            return true;
        }
    }
    for (int i = 0; i < count; i++) {
        if (strcmp(folders[i].text, full.text) != 0 &&
            (count < MAX_ENTRY_FOLDERS || !entry_folder_is_gone(&folders[i]))) {
            folders[kept++] = folders[i];
        }
    }
    if (kept == MAX_ENTRY_FOLDERS) {
        return error_set(error, "a league takes entries from at most %d folders",
                         MAX_ENTRY_FOLDERS);
    }
    memmove(&folders[1], &folders[0], kept * sizeof(Path));
    folders[0] = full;
    settings->entry_folder_count = (int)kept + 1;
    return true;
}

bool entry_folder_may_be_gone(const Settings *settings, const Path *gone, bool named, Error *error)
{
    for (int i = 0; i < settings->entrant_count; i++) {
        if (lay_in(&settings->entrants[i], gone) && !settings->entrants[i].retired) {
            if (!named) {
                return error_set(error,
                                 "%s is gone. Give --bots with its new place, or with another "
                                 "folder to retire its entries",
                                 gone->text);
            }
            program_warn("%s is gone; if it has moved, give its new place with --bots", gone->text);
            break;
        }
    }
    return true;
}
