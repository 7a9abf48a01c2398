#include "os/file/file.h"

#include "base/number.h"
#include "os/file/file_lock.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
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

bool path_hidden_beside(Path *hidden, const char *path, const char *suffix, Error *error)
{
    Path real;
    const char *target = realpath(path, real.text) ? real.text : path;
    const char *slash = strrchr(target, '/');
    const char *name = slash ? slash + 1 : target;
    return path_format(hidden, error, "%.*s.%s%s", (int)(name - target), target, name, suffix);
}

/* The descriptor of ours that `path` leads to, as /dev/stdout and /dev/fd/3 do, or -1. */
static int descriptor_behind(const char *path)
{
    if (strcmp(path, "-") == 0) {
        return STDOUT_FILENO;
    }
    int descriptors[] = {STDOUT_FILENO, STDERR_FILENO, -1};
    const char *slash = strrchr(path, '/');
    number_parse_int(span_of(slash ? slash + 1 : ""), 0, INT_MAX, &descriptors[2]);
    for (size_t i = 0; i < COUNT_OF(descriptors); i++) {
        struct stat named;
        struct stat opened;
        if (stat(path, &named) == 0 && !S_ISCHR(named.st_mode) &&
            fstat(descriptors[i], &opened) == 0 && named.st_dev == opened.st_dev &&
            named.st_ino == opened.st_ino) {
            return descriptors[i];
        }
    }
    return -1;
}

bool file_is_standard_output(const char *path)
{
    return descriptor_behind(path) == STDOUT_FILENO;
}

bool file_is_replaced(const char *path)
{
    struct stat status;
    return descriptor_behind(path) < 0 && (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

static bool exist_as_one(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool file_is_same(const char *path, const char *other)
{
    Path folders[2];
    span_copy(span_of(path), folders[0].text, sizeof(Path));
    span_copy(span_of(other), folders[1].text, sizeof(Path));
    const char *name = strrchr(path, '/');
    const char *other_name = strrchr(other, '/');
    return exist_as_one(path, other) ||
           (strcmp(name ? name + 1 : path, other_name ? other_name + 1 : other) == 0 &&
            exist_as_one(dirname(folders[0].text), dirname(folders[1].text)));
}

/* Writing through a copy of the descriptor goes on from where its other writers have got to. */
static FILE *open_directly(const char *path)
{
    const int descriptor = descriptor_behind(path);
    fflush(stdout);
    return descriptor < 0 ? fopen(path, "we") : fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "w");
}

/* A draft's name is fixed by its target, so the next writer finds what a killed one left. A single
 * draft is its own lock. Those of a set share one, since a set may have more files than a process
 * has descriptors. */
#define SINGLE_DRAFT ".hunch.draft"
#define SET_DRAFT ".hunch-set.draft"
#define SET_LOCK ".hunch-set.lock"

static FILE *open_single_draft(Replacement *replacement)
{
    replacement->lock = file_lock_take(replacement->draft.text, FILE_LOCK_WAIT);
    replacement->is_locked = replacement->lock >= 0;
    return replacement->is_locked ? fdopen(fcntl(replacement->lock, F_DUPFD_CLOEXEC, 0), "w")
                                  : NULL;
}

static FILE *open_set_draft(const Replacement *replacement)
{
    unlink(replacement->draft.text);
    return fopen(replacement->draft.text, "wxe");
}

static bool open_replacement(Replacement *replacement, const char *path, bool in_set, Error *error)
{
    *replacement = (Replacement){0};
    if (!path_format(&replacement->target, error, "%s", path)) {
        return false;
    }
    if (!file_is_replaced(path)) {
        replacement->stream = open_directly(path);
        return replacement->stream || error_from_errno(error, "cannot write %s", path);
    }
    /* A symbolic link stays, and the file behind it is replaced. */
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && (access(path, W_OK) != 0 || !realpath(path, replacement->target.text))) {
        return error_from_errno(error, "cannot write %s", path);
    }
    if (!path_hidden_beside(&replacement->draft, path, in_set ? SET_DRAFT : SINGLE_DRAFT, error)) {
        return false;
    }
    replacement->stream = in_set ? open_set_draft(replacement) : open_single_draft(replacement);
    if (!replacement->stream) {
        const int cause = errno;
        const bool in_the_way =
            !replacement->is_locked && access(replacement->draft.text, F_OK) == 0;
        errno = cause;
        error_from_errno(error, "cannot write %s", in_the_way ? replacement->draft.text : path);
        replacement_abandon(replacement);
        return false;
    }
    if (exists) {
        fchmod(fileno(replacement->stream), old.st_mode & ACCESSPERMS);
    }
    return true;
}

bool replacement_open(Replacement *replacement, const char *path, Error *error)
{
    return open_replacement(replacement, path, false, error);
}

/* Puts all that was written on the disk, and leaves only the renaming to be done. */
static bool finish_draft(Replacement *replacement, Error *error)
{
    FILE *stream = replacement->stream;
    const bool direct = replacement->draft.text[0] == '\0';
    const bool written =
        (fflush(stream) == 0 && !ferror(stream) && (direct || fsync(fileno(stream)) == 0)) ||
        error_from_errno(error, "cannot write %s", replacement->target.text);
    fclose(stream);
    replacement->stream = NULL;
    return written;
}

static bool rename_draft(const Replacement *replacement, Error *error)
{
    const char *draft = replacement->draft.text;
    const char *target = replacement->target.text;
    if (replacement->is_locked && !file_lock_is_held(draft, replacement->lock)) {
        return error_set(error, "cannot write %s: another program removed its draft", target);
    }
    return draft[0] == '\0' || rename(draft, target) == 0 ||
           error_from_errno(error, "cannot write %s", target);
}

bool replacement_commit(Replacement *replacement, Error *error)
{
    const bool replaced = finish_draft(replacement, error) && rename_draft(replacement, error);
    replacement_abandon(replacement);
    return replaced;
}

void replacement_abandon(Replacement *replacement)
{
    if (replacement->stream) {
        fclose(replacement->stream);
        replacement->stream = NULL;
    }
    if (replacement->is_locked) {
        file_lock_release(replacement->draft.text, replacement->lock);
        replacement->is_locked = false;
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

bool file_is_occupied(const char *path)
{
    struct stat status;
    return file_is_replaced(path) && stat(path, &status) == 0 && status.st_size > 0;
}

bool file_check_marked(const char *path, const char *mark, Error *error)
{
    if (!file_is_occupied(path)) {
        return true;
    }
    Buffer contents = {0};
    const bool marked =
        file_read(path, &contents, error) &&
        memmem(buffer_string(&contents), contents.length, mark, strlen(mark)) != NULL;
    buffer_free(&contents);
    return marked || error_set(error, "%s holds something else. " FILE_OVERWRITE_ADVICE, path);
}

static bool write_draft(Replacement *replacement, const char *path, const Buffer *contents,
                        bool in_set, Error *error)
{
    if (contents->failed) {
        return error_out_of_memory(error);
    }
    if (!open_replacement(replacement, path, in_set, error)) {
        return false;
    }
    fwrite(buffer_string(contents), 1, contents->length, replacement->stream);
    return finish_draft(replacement, error);
}

bool file_replace(const char *path, const Buffer *contents, Error *error)
{
    Replacement replacement = {0};
    const bool replaced = write_draft(&replacement, path, contents, false, error) &&
                          rename_draft(&replacement, error);
    replacement_abandon(&replacement);
    return replaced;
}

void file_set_add(FileSet *set, Buffer contents, const char *name_format, ...)
{
    NamedFile file = {.contents = contents};
    FORWARD_FORMAT(name_format, vsnprintf, file.name, sizeof file.name);
    if (!ARRAY_PUSH(&set->files, file)) {
        set->failed = true;
        buffer_free(&contents);
    }
}

/* Removes the drafts of any set from the folders that this one writes to. */
static void remove_set_drafts(const FileSet *set, const char *folder)
{
    Path swept = {""};
    for (size_t i = 0; i < set->files.count; i++) {
        Path path;
        if (!path_format(&path, &(Error){""}, "%s/%s", folder, set->files.items[i].name) ||
            strcmp(dirname(path.text), swept.text) == 0) {
            continue;
        }
        swept = path;
        DIR *listing = opendir(swept.text);
        for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
            if (fnmatch(".*" SET_DRAFT, entry->d_name, 0) == 0) {
                unlinkat(dirfd(listing), entry->d_name, 0);
            }
        }
        if (listing) {
            closedir(listing);
        }
    }
}

static bool replace_locked_set(const FileSet *set, const char *folder, Error *error)
{
    Replacement *replacements = set->failed ? NULL : calloc(set->files.count, sizeof *replacements);
    if (!replacements) {
        return error_out_of_memory(error);
    }
    remove_set_drafts(set, folder);
    bool sound = true;
    for (size_t i = 0; sound && i < set->files.count; i++) {
        Path path;
        sound =
            path_format(&path, error, "%s/%s", folder, set->files.items[i].name) &&
            write_draft(&replacements[i], path.text, &set->files.items[i].contents, true, error);
    }
    for (size_t i = 0; i < set->files.count; i++) {
        sound = sound && rename_draft(&replacements[i], error);
        if (!sound) {
            unlink(replacements[i].draft.text);
        }
    }
    free(replacements);
    return sound;
}

bool file_set_replace(const FileSet *set, const char *folder, Error *error)
{
    Path path;
    if (!path_format(&path, error, "%s/" SET_LOCK, folder)) {
        return false;
    }
    const int lock = file_lock_take(path.text, FILE_LOCK_WAIT);
    if (lock < 0) {
        return error_from_errno(error, "cannot write %s", path.text);
    }
    const bool replaced = replace_locked_set(set, folder, error);
    file_lock_release(path.text, lock);
    return replaced;
}

void file_set_free(FileSet *set)
{
    for (size_t i = 0; i < set->files.count; i++) {
        buffer_free(&set->files.items[i].contents);
    }
    free(set->files.items);
    *set = (FileSet){0};
}

bool file_read(const char *path, Buffer *contents, Error *error)
{
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return error_from_errno(error, "cannot read %s", path);
    }
    char chunk[BUFSIZ];
    const size_t limit = contents->length + FILE_READ_LIMIT;
    while (!contents->failed && contents->length <= limit && !feof(stream) && !ferror(stream)) {
        buffer_append(contents, chunk, fread(chunk, 1, sizeof chunk, stream));
    }
    bool whole =
        (!ferror(stream) && !contents->failed) || error_from_errno(error, "cannot read %s", path);
    if (contents->length > limit) {
        whole = error_set(error, "%s is longer than %d bytes", path, FILE_READ_LIMIT);
        errno = EFBIG;
    }
    const int cause = errno;
    fclose(stream);
    errno = cause;
    return whole;
}

bool file_write_all(int descriptor, Span bytes)
{
    ssize_t count = 0;
    while (bytes.length > 0 &&
           (count = TEMP_FAILURE_RETRY(write(descriptor, bytes.data, bytes.length))) >= 0) {
        bytes = span_after(bytes, (size_t)count);
    }
    return count >= 0;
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
