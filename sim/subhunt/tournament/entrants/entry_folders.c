#include "sim/subhunt/tournament/entrants/entry_folders.h"

#include "bots/entries.h"
#include "os/program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool entry_folders_include(const Settings *settings, const char *folder)
{
    bool found = false;
    for (int i = 0; i < settings->entry_folder_count; i++) {
        found |= file_is_same(settings->entry_folders[i].text, folder);
    }
    return found;
}

bool entry_folder_is_gone(const Path *folder)
{
    struct stat status;
    return stat(folder->text, &status) == 0 ? !S_ISDIR(status.st_mode)
                                            : errno == ENOENT || errno == ENOTDIR;
}

static bool lay_in(const Entrant *entrant, const Path *folder)
{
    const char *path = entrant->spec.command;
    const size_t length = strlen(folder->text);
    return entrant->kind == ENTRANT_ENTRY && strncmp(path, folder->text, length) == 0 &&
           path + length + 1 == basename(path);
}

/* What a new folder's entry is to the league, from the least to the most like `gone`. */
typedef enum {
    KIN_NONE,
    KIN_CHANGED_FROM_ELSEWHERE,
    KIN_UNCHANGED_FROM_ELSEWHERE,
    KIN_CHANGED_FROM_GONE,
    KIN_UNCHANGED_FROM_GONE,
    KINSHIPS,
} Kinship;

static Kinship kinship_of(const Settings *settings, const Path *gone, const Entry *entry)
{
    Kinship closest = KIN_NONE;
    for (int i = 0; i < settings->entrant_count; i++) {
        const Entrant *entrant = &settings->entrants[i];
        if (entrant->kind == ENTRANT_ENTRY && span_is(span_of(entry->name), entrant->given_name)) {
            const bool same = entry->fingerprint == entrant->fingerprint;
            const Kinship kinship =
                lay_in(entrant, gone)
                    ? (same ? KIN_UNCHANGED_FROM_GONE : KIN_CHANGED_FROM_GONE)
                    : (same ? KIN_UNCHANGED_FROM_ELSEWHERE : KIN_CHANGED_FROM_ELSEWHERE);
            closest = MAX(closest, kinship);
        }
    }
    return closest;
}

/* A newcomer tells nothing, since a folder may grow. Nor does a copy of another folder's entry,
 * since an entrant remembers only one of the places where it lay. */
static bool came_from(const Settings *settings, const Path *gone, const EntryList *entries)
{
    int counts[KINSHIPS] = {0};
    for (size_t i = 0; i < entries->count; i++) {
        counts[kinship_of(settings, gone, &entries->items[i])]++;
    }
    return counts[KIN_UNCHANGED_FROM_GONE] > 0 &&
           counts[KIN_UNCHANGED_FROM_GONE] + counts[KIN_CHANGED_FROM_GONE] >
               counts[KIN_CHANGED_FROM_ELSEWHERE];
}

static bool has_moved_to(const Settings *settings, const Path *old, const Path *folder)
{
    EntryList entries = {0};
    Error ignored;
    const bool moved = entry_folder_is_gone(old) &&
                       entries_read(folder->text, settings->out.text, &entries, &ignored) &&
                       came_from(settings, old, &entries);
    free(entries.items);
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
    const bool known = entry_folders_include(settings, folder);
    for (int i = 0; i < count; i++) {
        if (known ? file_is_same(folders[i].text, folder)
                  : has_moved_to(settings, &folders[i], &full)) {
            folders[i] = full;
            return true;
        }
    }
    size_t kept = 0;
    for (int i = 0; i < count; i++) {
        if (count < MAX_ENTRY_FOLDERS || !entry_folder_is_gone(&folders[i])) {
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
