#include "os/file.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_format(Path *path, Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    return length < PATH_MAX || error_set(error, "a path is longer than %d bytes", PATH_MAX - 1);
}

bool path_beside_program(Path *path, const char *name, Error *error)
{
    Path program;
    if (!realpath("/proc/self/exe", program.text)) {
        return error_from_errno(error, "cannot find the folder of this program");
    }
    return path_format(path, error, "%s/%s", dirname(program.text), name);
}

static bool open_draft(Replacement *replacement, const char *path, const struct stat *existing,
                       Error *error)
{
    /* A symbolic link stays, and the file behind it is replaced. */
    if (existing && (access(path, W_OK) != 0 || !realpath(path, replacement->target.text))) {
        return error_from_errno(error, "cannot write %s", path);
    }
    if (!path_format(&replacement->draft, error, "%s.%d.draft", replacement->target.text,
                     getpid())) {
        return false;
    }
    unlink(replacement->draft.text);
    replacement->stream = fopen(replacement->draft.text, "wxe");
    if (!replacement->stream) {
        return error_from_errno(error, "cannot write %s", path);
    }
    if (existing) {
        fchmod(fileno(replacement->stream), existing->st_mode & ACCESSPERMS);
    }
    return true;
}

bool replacement_open(Replacement *replacement, const char *path, Error *error)
{
    replacement->stream = NULL;
    replacement->draft.text[0] = '\0';
    if (!path_format(&replacement->target, error, "%s", path)) {
        return false;
    }
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (!exists || S_ISREG(status.st_mode)) {
        return open_draft(replacement, path, exists ? &status : NULL, error);
    }
    replacement->stream = fopen(path, "we");
    return replacement->stream || error_from_errno(error, "cannot write %s", path);
}

bool replacement_commit(Replacement *replacement, Error *error)
{
    FILE *stream = replacement->stream;
    const bool direct = replacement->draft.text[0] == '\0';
    const bool written =
        fflush(stream) == 0 && !ferror(stream) &&
        (direct || (fsync(fileno(stream)) == 0 &&
                    rename(replacement->draft.text, replacement->target.text) == 0));
    if (!written) {
        error_from_errno(error, "cannot write %s", replacement->target.text);
    }
    replacement_abandon(replacement);
    return written;
}

void replacement_abandon(Replacement *replacement)
{
    fclose(replacement->stream);
    replacement->stream = NULL;
    if (replacement->draft.text[0] != '\0') {
        unlink(replacement->draft.text);
    }
}

bool file_check_replaceable(const char *path, Error *error)
{
    /* Opening and closing a named pipe would tell its reader that all is over. */
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) {
        return true;
    }
    Replacement replacement;
    if (!replacement_open(&replacement, path, error)) {
        return false;
    }
    /* One byte shows whether the disk is full. */
    const bool roomy = replacement.draft.text[0] == '\0' ||
                       write(fileno(replacement.stream), "\n", 1) == 1 ||
                       error_from_errno(error, "cannot write %s", path);
    replacement_abandon(&replacement);
    return roomy;
}

bool file_replace(const char *path, const Buffer *contents, Error *error)
{
    if (contents->failed) {
        return error_out_of_memory(error);
    }
    Replacement replacement;
    if (!replacement_open(&replacement, path, error)) {
        return false;
    }
    fwrite(buffer_string(contents), 1, contents->length, replacement.stream);
    return replacement_commit(&replacement, error);
}

bool file_read(const char *path, Buffer *contents, Error *error)
{
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return error_from_errno(error, "cannot read %s", path);
    }
    char chunk[BUFSIZ];
    while (!contents->failed && !feof(stream) && !ferror(stream)) {
        buffer_append(contents, chunk, fread(chunk, 1, sizeof chunk, stream));
    }
    const bool whole =
        (!ferror(stream) && !contents->failed) || error_from_errno(error, "cannot read %s", path);
    const int cause = errno;
    fclose(stream);
    errno = cause;
    return whole;
}

bool folder_create(const char *path, Error *error)
{
    Path partial;
    if (!path_format(&partial, error, "%s/", path)) {
        return false;
    }
    for (char *slash = strchr(partial.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial.text, ACCESSPERMS) != 0 && errno != EEXIST) {
            return error_from_errno(error, "cannot make the folder %s", partial.text);
        }
        *slash = '/';
    }
    /* With its final slash, the path is found only if it is a folder. */
    return access(partial.text, F_OK) == 0 ||
           error_from_errno(error, "cannot make the folder %s", path);
}
