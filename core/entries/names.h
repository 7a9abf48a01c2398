/* entries/names.h: what the name of a file that was handed in says. Nothing here looks at a disk.
 */
#pragma once

#include "base/error.h"
#include "os/file/file.h"

enum { ENTRY_ID_SIZE = 24, ENTRY_MAX_DEPTH = 64, ENTRY_MAX_PATH = 1024 };

/* Whether `name` fits a pattern of the shell, with @(a|b) for a choice, in any letter case. */
bool name_matches(const char *name, const char *pattern);

/* Whether any part of a path, between its slashes, does. */
bool path_has_part(const char *path, const char *pattern);

/* What git, editors, archivers and Python leave behind. It is no part of any entry. */
bool path_is_litter(const char *path);

/* Something that only people read, such as README.md or report.pdf. */
bool path_is_document(const char *path);

/* A document, a data file or something hidden. It stays with an entry, but does not make one. */
bool path_is_note(const char *path);

bool name_is_archive(const char *name);

/* Gives the path that an archive has for a member without its "./" and doubled or final slashes.
 * It fails for one that leads out of the archive, or is beyond the limits above. `clean` then has
 * the parts before the one at fault, which tell whose it is. */
bool path_clean(const char *raw, Path *clean, Error *error);

typedef enum { UPLOAD_PLAIN, UPLOAD_MOODLE, UPLOAD_CANVAS } UploadKind;

/* A file or a folder at the top of a class. */
typedef struct {
    UploadKind kind;
    char student[NAME_MAX + 1];
    char id[ENTRY_ID_SIZE]; /* empty for a plain one */
    bool late;
    char moodle_folder[NAME_MAX + 1]; /* the folder in which Moodle takes feedback back */
    char own_name[NAME_MAX + 1]; /* as the student called it; empty for the student's own folder */
} Upload;

/* `name` has no slash, and at most NAME_MAX bytes. */
Upload upload_parse(const char *name, bool is_folder);

/* Canvas calls the second upload of bot.py "bot-1.py". Returns that number, or 0 if there is none,
 * and gives the name without it. */
int upload_copy_number(const char *name, char original[NAME_MAX + 1]);
