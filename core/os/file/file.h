/* os/file/file.h: whole files. A file is replaced only by a complete one, so a full disk or a crash
 * leaves the earlier data as it was. Writers of one file take turns, and each removes the draft
 * that a killed one left. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    char text[PATH_MAX];
} Path;

/* Fails if the result is too long for a path. */
bool path_format(Path *path, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);

/* The path of `name` in the folder of the running program. It need not exist. */
bool path_beside_program(Path *path, const char *name, Error *error);

/* The path of ".NAME" and `suffix`, beside the file that `path` leads to. */
bool path_hidden_beside(Path *hidden, const char *path, const char *suffix, Error *error);

/* Whether `path` is "-", or another name for the standard output such as /dev/stdout. The name of
 * a terminal or of /dev/null does not count, since those can take two texts at once. */
bool file_is_standard_output(const char *path);

/* Whether `path` is, or would be, a file to replace. Anything else is written to directly: a
 * device, a pipe, "-" for the standard output, or a name for one of our descriptors, such as
 * /dev/stdout. */
bool file_is_replaced(const char *path);

/* Whether two paths lead to one file, or would once it is made. */
bool file_is_same(const char *path, const char *other);

/* A file being written beside the one that it will replace. */
typedef struct {
    FILE *stream;
    Path target;
    Path draft; /* empty when writing directly */
    bool is_locked;
    int lock; /* the draft's descriptor from os/file/file_lock.h, if it is locked */
} Replacement;

bool replacement_open(Replacement *replacement, const char *path, Error *error);

/* One of these must follow a successful open. Commit reports any earlier error on the stream. */
bool replacement_commit(Replacement *replacement, Error *error);
void replacement_abandon(Replacement *replacement);

/* Whether `path` could be replaced now. Ask before long work. It changes nothing. */
bool file_check_replaceable(const char *path, Error *error);

/* Whether writing to `path` would destroy anything: it is a file to replace, and is not empty. */
bool file_is_occupied(const char *path);

/* How every refusal to replace a file ends. */
#define FILE_OVERWRITE_ADVICE "Name another file, or give --overwrite to replace it"

/* Refuses an occupied file that lacks `mark`, a text by which a command knows its own work. */
bool file_check_marked(const char *path, const char *mark, Error *error);

/* Fails also if `contents` ran out of memory. */
bool file_replace(const char *path, const Buffer *contents, Error *error);

typedef struct {
    char name[NAME_MAX + 1];
    Buffer contents;
} NamedFile;

/* Files that belong together in one folder, such as data and its plots. Start from a zeroed one. */
typedef struct {
    ARRAY(NamedFile) files;
    bool failed; /* it ran out of memory */
} FileSet;

/* Takes over `contents`. */
void file_set_add(FileSet *set, Buffer contents, const char *name_format, ...) PRINTF_LIKE(3, 4);

/* Replaces them in order, and none before all are on the disk. */
bool file_set_replace(const FileSet *set, const char *folder, Error *error);

void file_set_free(FileSet *set);

enum { FILE_READ_LIMIT = 1 << 26 };

/* Appends the file to `contents`, and refuses one beyond that limit. On failure errno holds the
 * cause. */
bool file_read(const char *path, Buffer *contents, Error *error);

/* Writes all of `bytes` to a blocking descriptor. On failure errno holds the cause. */
bool file_write_all(int descriptor, Span bytes);

/* Makes the folder and any that are missing above it. */
bool folder_create(const char *path, Error *error);
