#include "bots/launch_files.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TAR_BLOCK_SIZE = 4096 };

/* A tmpfs gives whole pages to each file, and one to a long link. */
static int64_t room_for(int64_t size)
{
    const int64_t page = sysconf(_SC_PAGESIZE);
    return (size / page + 1) * page;
}

/* It reads only the headers. Any damage is for tar to report, when it unpacks the file. */
static int64_t room_for_tar(int tar)
{
    struct archive *archive = archive_read_new();
    int64_t bytes = 0;
    if (archive && archive_read_support_format_tar(archive) == ARCHIVE_OK &&
        archive_read_open_fd(archive, tar, TAR_BLOCK_SIZE) == ARCHIVE_OK) {
        struct archive_entry *entry = NULL;
        for (int result; (result = archive_read_next_header(archive, &entry)) == ARCHIVE_OK ||
                         result == ARCHIVE_WARN;) {
            bytes += room_for(archive_entry_size(entry));
        }
    }
    archive_read_free(archive);
    lseek(tar, 0, SEEK_SET);
    return bytes;
}

static bool open_entry(LaunchFiles *files, const Launch *launch, Error *error)
{
    const char *path = launch->spec->files.text;
    if (launch_has_sandbox(launch) && sandbox_has(path)) {
        errno = EPERM;
        return error_set(error, "%s lies among the system's files, where every entry could read it",
                         path);
    }
    files->tar = open(path, O_RDONLY | O_CLOEXEC);
    if (files->tar < 0) {
        return error_from_errno(error, "%s", path);
    }
    files->sandbox.files_bytes = room_for_tar(files->tar);
    return true;
}

/* Takes the next word off a command, without the quotes around it. */
static bool next_word(Span *rest, Span *word)
{
    *rest = span_trim(*rest);
    if (rest->length > 0 && strchr("'\"", rest->data[0])) {
        return span_cut(span_after(*rest, 1), rest->data[0], word, rest);
    }
    return span_next_word(rest, " \t\n;", word);
}

/* A word that names no plain file is left alone. A folder is never copied: it might hold entries.
 */
static bool add_copy(Sandbox *sandbox, int folder, const char *word, Error *error)
{
    struct stat about;
    if (fstatat(folder, word, &about, 0) != 0 || !S_ISREG(about.st_mode)) {
        return true;
    }
    if (sandbox->copy_count == SANDBOX_MAX_COPIES) {
        errno = E2BIG;
        return error_set(error, "a command in the sandbox may name at most %d files",
                         SANDBOX_MAX_COPIES);
    }
    const int file = openat(folder, word, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return error_from_errno(error, "%s", word);
    }
    sandbox->copies[sandbox->copy_count++] = (SandboxCopy){file, word};
    sandbox->files_bytes += room_for(about.st_size);
    return true;
}

static bool open_named_files(LaunchFiles *files, const Launch *launch, Error *error)
{
    const char *path = launch->folder ? launch->folder : ".";
    const int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return error_from_errno(error, "%s", path);
    }
    bool opened = true;
    const char *command = launch->spec->command;
    Span rest = span_of(command);
    for (Span word; opened && next_word(&rest, &word);) {
        char *copy = &files->words[word.data - command];
        span_copy(word, copy, word.length + 1);
        opened = add_copy(&files->sandbox, folder, copy, error);
    }
    close(folder);
    return opened;
}

bool launch_files_open(LaunchFiles *files, const Launch *launch, Error *error)
{
    *files = (LaunchFiles){.tar = -1};
    return bot_spec_is_entry(launch->spec) ? open_entry(files, launch, error)
                                           : open_named_files(files, launch, error);
}

void launch_files_close(LaunchFiles *files)
{
    if (files->tar >= 0) {
        close(files->tar);
    }
    for (int i = 0; i < files->sandbox.copy_count; i++) {
        close(files->sandbox.copies[i].descriptor);
    }
}

bool launch_files_make_folder(Path *folder, Error *error)
{
    const char *given = getenv("TMPDIR");
    const char *parent = given && given[0] == '/' ? given : "/tmp";
    return path_format(folder, error, "%s/hunch-entry-XXXXXX", parent) &&
           (mkdtemp(folder->text) || error_from_errno(error, "cannot make a folder in %s", parent));
}
