#include "entries/group.h"

#include "entries/unpack.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* All that has been read of a class. */
typedef struct {
    const char *path;
    int files;
    int64_t bytes;
} ClassSize;

static bool count_member(ClassSize *size, int64_t bytes, Error *error)
{
    if (++size->files > CLASS_MAX_FILES || bytes > ((int64_t)CLASS_MAX_GIB << 30) - size->bytes) {
        return error_set(error, "%s holds more than %d files or %d GiB", size->path,
                         CLASS_MAX_FILES, CLASS_MAX_GIB);
    }
    size->bytes += bytes;
    return true;
}

/* A note that Moodle or Canvas has named is a student's, who must be listed. */
static bool is_handed_in(const char *name, const Upload *upload, bool is_folder)
{
    return upload->kind != UPLOAD_PLAIN ||
           (name[0] != '.' && !path_is_litter(name) &&
            (is_folder || !(path_is_note(name) || name_matches(name, "makefile"))));
}

static bool is_part_of(const Submission *submission, const char *name, const Upload *upload)
{
    return upload->kind == UPLOAD_PLAIN
               ? strcmp(submission->file, name) == 0
               : strcmp(submission->upload.id, upload->id) == 0 &&
                     strcmp(submission->upload.student, upload->student) == 0;
}

/* The submission that this upload belongs to, which may be a new one. NULL is an error. */
static Submission *submission_for(SubmissionList *list, const char *name, const Upload *upload,
                                  Error *error)
{
    for (Submission *known = list->items; known && known < list->items + list->count; known++) {
        if (is_part_of(known, name, upload)) {
            const bool late = known->upload.late || upload->late;
            if (strcmp(name, known->file) < 0) {
                known->upload = *upload;
                span_copy(span_of(name), known->file, sizeof known->file);
            }
            known->upload.late = late;
            return known;
        }
    }
    if (list->count == CLASS_MAX_ENTRIES) {
        error_set(error, "a class has at most %d entries", CLASS_MAX_ENTRIES);
        return NULL;
    }
    if (!ARRAY_PUSH(list, (Submission){.upload = *upload})) {
        error_out_of_memory(error);
        return NULL;
    }
    Submission *submission = &list->items[list->count - 1];
    span_copy(span_of(name), submission->file, sizeof submission->file);
    bundle_open(&submission->bundle);
    return submission;
}

/* Takes the member that lies at `within` in an upload. */
static bool take_member(Unpacker *unpacker, Submission *submission, const Upload *upload,
                        const char *within)
{
    Path path = {""};
    text_append(path.text, sizeof path.text, "%s%s%s", upload->own_name,
                *upload->own_name && *within ? "/" : "", within);
    return unpacker_take(unpacker, &submission->bundle, path.text);
}

static bool is_folder_on_disk(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static bool is_output(const Unpacker *unpacker, const char *root, const char *out)
{
    Path path;
    return out && unpacker->kind == MEMBER_FOLDER && unpacker->path.text[0] != '\0' &&
           path_format(&path, &(Error){""}, "%s/%s", root, unpacker->path.text) &&
           file_is_same(path.text, out);
}

/* Reads the file or folder at `path`, which goes by `name`. */
static bool read_upload(SubmissionList *list, const char *path, const char *name, const char *out,
                        Error *error)
{
    const Upload upload = upload_parse(name, is_folder_on_disk(path));
    Submission *submission = submission_for(list, name, &upload, error);
    if (!submission) {
        return false;
    }
    Unpacker unpacker;
    unpacker_open_disk(&unpacker, path);
    while (unpacker_next(&unpacker) &&
           (is_output(&unpacker, path, out) ||
            take_member(&unpacker, submission, &upload, unpacker.path.text))) {
    }
    if (unpacker.error.text[0] != '\0') {
        bundle_refuse(&submission->bundle, "not all of %s can be read: %s", name,
                      unpacker.error.text);
    }
    unpacker_close(&unpacker);
    return true;
}

static bool read_item(SubmissionList *list, const char *folder, const char *name, const char *out,
                      Error *error)
{
    Path path;
    if (!path_format(&path, error, "%s/%s", folder, name)) {
        return false;
    }
    const bool is_folder = is_folder_on_disk(path.text);
    const Upload upload = upload_parse(name, is_folder);
    if (!is_handed_in(name, &upload, is_folder) || (out && file_is_same(path.text, out))) {
        return true;
    }
    if (!read_upload(list, path.text, name, out, error)) {
        return false;
    }
    int64_t bytes = 0;
    for (size_t i = 0; i < list->count; i++) {
        bytes += list->items[i].bundle.spool_size;
    }
    return count_member(&(ClassSize){.path = folder}, bytes, error);
}

static bool read_folder(SubmissionList *list, const char *folder, const char *out, Error *error)
{
    DIR *items = opendir(folder);
    if (!items) {
        return error_from_errno(error, "cannot read the folder %s", folder);
    }
    bool ok = true;
    for (const struct dirent *item; ok && (item = readdir(items));) {
        ok = read_item(list, folder, item->d_name, out, error);
    }
    closedir(items);
    return ok;
}

/* The first part of a member's path, and what lies within that. */
typedef struct {
    char name[NAME_MAX + 1];
    const char *within;
    bool is_folder;
} TopName;

static TopName top_of(const Unpacker *unpacker, const char *path)
{
    const char *slash = strchrnul(path, '/');
    TopName top = {.within = slash + (*slash == '/'),
                   .is_folder = *slash == '/' || unpacker->kind == MEMBER_FOLDER ||
                                unpacker->bad_path.text[0] != '\0'};
    span_copy((Span){path, (size_t)(slash - path)}, top.name, sizeof top.name);
    return top;
}

/* Whether the archive has nothing but one folder at its top, which is not a student's. */
static bool is_wrapped(int descriptor)
{
    Unpacker unpacker;
    unpacker_open_archive(&unpacker, descriptor);
    ClassSize size = {.path = ""};
    TopName first = {0};
    bool wrapped = true;
    while (wrapped && unpacker_next(&unpacker) &&
           count_member(&size, unpacker_is_solid(&unpacker) ? unpacker.size : 0, &(Error){""})) {
        const TopName top = top_of(&unpacker, unpacker.path.text);
        if (top.name[0] != '\0' && !path_is_litter(top.name)) {
            first = first.name[0] == '\0' ? top : first;
            wrapped = top.is_folder && strcmp(top.name, first.name) == 0;
        }
    }
    unpacker_close(&unpacker);
    lseek(descriptor, 0, SEEK_SET);
    return wrapped && upload_parse(first.name, true).kind != UPLOAD_MOODLE;
}

static bool read_member(SubmissionList *list, Unpacker *unpacker, bool wrapped, ClassSize *size,
                        Error *error)
{
    TopName top = top_of(unpacker, unpacker->path.text);
    const bool litter = path_is_litter(top.name);
    top = wrapped ? top_of(unpacker, top.within) : top;
    if (top.name[0] == '\0' && unpacker->bad_path.text[0] != '\0') {
        return error_set(error, "in %s, %s", size->path, unpacker->bad_path.text);
    }
    int64_t spooled = 0;
    const Upload upload = upload_parse(top.name, top.is_folder);
    if (top.name[0] != '\0' && !litter && is_handed_in(top.name, &upload, top.is_folder)) {
        Submission *submission = submission_for(list, top.name, &upload, error);
        if (!submission) {
            return false;
        }
        spooled = -submission->bundle.spool_size;
        take_member(unpacker, submission, &upload, top.within);
        spooled += submission->bundle.spool_size;
    }
    return count_member(size, unpacker_is_solid(unpacker) ? unpacker->size : spooled, error);
}

static bool read_archive(SubmissionList *list, const char *path, Error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return error_from_errno(error, "cannot read %s", path);
    }
    const bool wrapped = is_wrapped(descriptor);
    Unpacker unpacker;
    unpacker_open_archive(&unpacker, descriptor);
    ClassSize size = {.path = path};
    bool ok = true;
    while (ok && unpacker_next(&unpacker)) {
        ok = read_member(list, &unpacker, wrapped, &size, error);
    }
    if (ok && unpacker.error.text[0] != '\0') {
        ok = error_set(error, "%s is no folder, and cannot be unpacked: %s", path,
                       unpacker.error.text);
    }
    unpacker_close(&unpacker);
    close(descriptor);
    return ok;
}

static int compare_submissions(const void *a, const void *b)
{
    return strcmp(((const Submission *)a)->file, ((const Submission *)b)->file);
}

/* A pipe could be read only once, and might never end. */
static bool check_readable(const char *path, Error *error)
{
    struct stat about;
    if (stat(path, &about) != 0) {
        return error_from_errno(error, "cannot read %s", path);
    }
    return S_ISDIR(about.st_mode) || S_ISREG(about.st_mode) ||
           error_set(error, "%s is neither a file nor a folder", path);
}

bool submissions_read_class(SubmissionList *list, const char *path, const char *out, Error *error)
{
    if (!check_readable(path, error) ||
        !(is_folder_on_disk(path) ? read_folder(list, path, out, error)
                                  : read_archive(list, path, error))) {
        return false;
    }
    if (list->count == 0) {
        return error_set(error, "%s has no entries: it needs a file or a folder for each student",
                         path);
    }
    qsort(list->items, list->count, sizeof(Submission), compare_submissions);
    return true;
}

bool submissions_read_one(SubmissionList *list, const char *path, const char *out, Error *error)
{
    Path real;
    if (!check_readable(path, error)) {
        return false;
    }
    if (!realpath(path, real.text)) {
        return error_from_errno(error, "cannot read %s", path);
    }
    /* A path such as "." or "mine/" does not end in a name. */
    const char *name = name_matches(basename(path), "?(.|..)") ? real.text : path;
    return read_upload(list, real.text, basename(name), out, error);
}

void submissions_free(SubmissionList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        bundle_close(&list->items[i].bundle);
    }
    free(list->items);
    *list = (SubmissionList){0};
}
