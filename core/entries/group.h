/* entries/group.h: sorts what a class handed in, a folder or an archive, into one submission for
 * each student. */
#pragma once

#include "entries/bundle.h"
#include "entries/names.h"

enum { CLASS_MAX_ENTRIES = 256, CLASS_MAX_GIB = 8, CLASS_MAX_FILES = 1000000 };

typedef struct {
    Upload upload;           /* who handed it in; its `own_name` is that of the first file */
    char file[NAME_MAX + 1]; /* the first of its files or folders, by name */
    Bundle bundle;           /* under the names that the student gave them; not yet settled */
} Submission;

/* Start from a zeroed one. submissions_free must follow, whatever happens. */
typedef ARRAY(Submission) SubmissionList;

/* In the order of their files' names. A submission that cannot be read has a problem in its bundle,
 * and stops nobody else. `out`, which may be NULL, is our own output folder, and is left out. */
bool submissions_read_class(SubmissionList *list, const char *path, const char *out, Error *error);

/* Reads one student's file, folder or archive, as if it lay at the top of a class. */
bool submissions_read_one(SubmissionList *list, const char *path, const char *out, Error *error);

void submissions_free(SubmissionList *list);
