#include "entries/frozen.h"

#include "entries/names.h"
#include "entries/pack.h"
#include "os/file/file_lock.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILES "files.tar"
#define COMMAND "command"
#define FAILURE "failure"

enum { PRIVATE_FOLDER = 0700, PRIVATE_FILE = 0600 };

static void remove_copy(const char *folder)
{
    const int inside = open(folder, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (inside >= 0) {
        unlinkat(inside, FILES, 0);
        unlinkat(inside, COMMAND, 0);
        unlinkat(inside, FAILURE, 0);
        close(inside);
        rmdir(folder);
    }
}

/* The lock is ours, so any draft is that of a process that was killed. */
static void remove_drafts(const Freezer *freezer)
{
    DIR *copies = opendir(freezer->folder.text);
    for (const struct dirent *copy; copies && (copy = readdir(copies));) {
        Path path;
        if (name_matches(copy->d_name, ".*.draft") &&
            path_format(&path, &(Error){""}, "%s/%s", freezer->folder.text, copy->d_name)) {
            remove_copy(path.text);
        }
    }
    if (copies) {
        closedir(copies);
    }
}

/* The folders change when a compiler or a library is installed. */
static ShortText describe_machine(bool sandboxed)
{
    static const char *const folders[] = {"/usr/bin", "/usr/local/bin", "/usr/include",
                                          "/usr/local/include"};
    long long latest = 0;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        struct stat about;
        latest = stat(folders[i], &about) == 0 ? MAX(latest, about.st_mtime) : latest;
    }
    return short_text("sandbox=%d tools=%lld", sandboxed, latest);
}

/* Only its owner may look in: it has the students' work, and its names go into a contest's seed. */
bool freezer_open(Freezer *freezer, const char *out, bool sandboxed, Error *error)
{
    *freezer = (Freezer){.lock = -1, .machine = describe_machine(sandboxed)};
    if (!out) {
        return true;
    }
    Path path;
    if (!folder_create(out, error) || !path_format(&path, error, "%s/entries", out)) {
        return false;
    }
    if ((mkdir(path.text, PRIVATE_FOLDER) != 0 && errno != EEXIST) ||
        !realpath(path.text, freezer->folder.text)) {
        return error_from_errno(error, "cannot make the folder %s", path.text);
    }
    if (!path_format(&freezer->lock_path, error, "%s/.lock", freezer->folder.text)) {
        return false;
    }
    freezer->lock = file_lock_take(freezer->lock_path.text, FILE_LOCK_WAIT);
    if (freezer->lock < 0) {
        return error_from_errno(error, "cannot lock %s", freezer->lock_path.text);
    }
    remove_drafts(freezer);
    return true;
}

void freezer_close(Freezer *freezer)
{
    if (freezer->lock >= 0) {
        file_lock_release(freezer->lock_path.text, freezer->lock);
    }
    freezer->lock = -1;
}

static bool read_part(const char *folder, const Digest *hash, const char *name, Buffer *contents,
                      Error *error)
{
    Path path;
    return path_format(&path, error, "%s/%s/%s", folder, hash->hex, name) &&
           file_read(path.text, contents, error);
}

static bool read_success(const char *folder, const Digest *hash, char command[BOT_COMMAND_SIZE],
                         Path *files, Error *error)
{
    Buffer text = {0};
    const bool found = read_part(folder, hash, COMMAND, &text, error) &&
                       path_format(files, error, "%s/%s/" FILES, folder, hash->hex) &&
                       (access(files->text, R_OK) == 0 ||
                        error_from_errno(error, "cannot read %s", files->text)) &&
                       (span_copy(span_trim(buffer_span(&text)), command, BOT_COMMAND_SIZE) ||
                        error_set(error, "the command beside %s is too long", files->text));
    buffer_free(&text);
    return found;
}

static bool read_failure(const Freezer *freezer, const Digest *hash, Build *build)
{
    Buffer text = {0};
    read_part(freezer->folder.text, hash, FAILURE, &text, &(Error){""});
    Span rest = buffer_span(&text);
    Span machine;
    Span problem;
    const bool holds = span_next_word(&rest, "\n", &machine) &&
                       span_is(machine, freezer->machine.text) &&
                       span_next_word(&rest, "\n", &problem);
    if (holds) {
        error_set(&build->problem, "%.*s", (int)problem.length, problem.data);
        excerpt_add_text(&build->errors, rest);
    }
    buffer_free(&text);
    return holds;
}

bool freezer_recall(const Freezer *freezer, const Digest *hash, Build *build, Path *files)
{
    *build = (Build){0};
    return freezer->folder.text[0] != '\0' &&
           (read_success(freezer->folder.text, hash, build->command, files, &(Error){""}) ||
            read_failure(freezer, hash, build));
}

static bool pack_into(Bundle *bundle, int tar, Error *error)
{
    return bundle_pack(bundle, tar) || error_set(error, "%s", bundle->problem.text);
}

/* Writes the bundle if there is one, and otherwise the text. */
static bool write_part(const Path *draft, const char *name, Bundle *bundle, Span text, Error *error)
{
    Path path;
    if (!path_format(&path, error, "%s/%s", draft->text, name)) {
        return false;
    }
    const int file = open(path.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, PRIVATE_FILE);
    if (file < 0) {
        return error_from_errno(error, "cannot write %s", path.text);
    }
    const bool written = (!bundle || pack_into(bundle, file, error)) &&
                         ((file_write_all(file, text) && fsync(file) == 0) ||
                          error_from_errno(error, "cannot write %s", path.text));
    close(file);
    return written;
}

static bool write_draft(const Freezer *freezer, const Path *draft, const Build *build,
                        Bundle *bundle, Error *error)
{
    if (mkdir(draft->text, PRIVATE_FOLDER) != 0) {
        return error_from_errno(error, "cannot make the folder %s", draft->text);
    }
    if (build->command[0] != '\0') {
        return write_part(draft, FILES, bundle, span_of(""), error) &&
               write_part(draft, COMMAND, NULL, span_of(build->command), error);
    }
    Buffer text = {0};
    buffer_print(&text, "%s\n%s\n", freezer->machine.text, build->problem.text);
    for (int i = 0; i < build->errors.count; i++) {
        buffer_print(&text, "%s\n", build->errors.lines[i]);
    }
    const bool written = write_part(draft, FAILURE, NULL, buffer_span(&text), error);
    buffer_free(&text);
    return written;
}

/* The descriptor is never closed, since it is all that keeps the file. */
static bool store_nameless(Bundle *bundle, Path *files, Error *error)
{
    const int tar = spool_open(error);
    *files = spool_path(tar);
    return tar >= 0 && pack_into(bundle, tar, error);
}

bool freezer_store(const Freezer *freezer, const Digest *hash, const Build *build, Bundle *bundle,
                   Path *files, Error *error)
{
    const char *folder = freezer->folder.text;
    if (folder[0] == '\0') {
        return build->command[0] == '\0' || store_nameless(bundle, files, error);
    }
    Path draft;
    Path copy;
    if (!path_format(&draft, error, "%s/.%s.draft", folder, hash->hex) ||
        !path_format(&copy, error, "%s/%s", folder, hash->hex) ||
        !path_format(files, error, "%s/" FILES, copy.text)) {
        return false;
    }
    /* What is there already is a failure that no longer holds. It too goes in one step. */
    if (rename(copy.text, draft.text) == 0) {
        remove_copy(draft.text);
    }
    const bool stored = write_draft(freezer, &draft, build, bundle, error) &&
                        (rename(draft.text, copy.text) == 0 ||
                         error_from_errno(error, "cannot make the folder %s", copy.text));
    remove_copy(draft.text);
    return stored;
}

bool frozen_find(const char *out, const Digest *hash, BotSpec *spec, Error *error)
{
    Path real;
    Path folder;
    if (!realpath(out, real.text)) {
        return error_from_errno(error, "cannot read %s", out);
    }
    return path_format(&folder, error, "%s/entries", real.text) &&
           read_success(folder.text, hash, spec->command, &spec->files, error);
}
