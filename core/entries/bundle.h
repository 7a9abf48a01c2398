/* entries/bundle.h: the files of one submission, on their way in.
 *
 * They are a list in memory, and their contents lie in one nameless temporary file, the spool. So a
 * name that a student chose is only data: nothing is ever created under it outside the sandbox, and
 * a kill leaves nothing behind. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "entries/digest.h"
#include "os/file/file.h"

#include <stdint.h>

/* For all that a submission unpacks to, and the archives within it too. */
enum { ENTRY_MAX_MIB = 512, ENTRY_MAX_FILES = 50000 };

/* A bundle never holds one of the last kind: a device, a socket or a pipe. */
typedef enum { MEMBER_FILE, MEMBER_LINK, MEMBER_FOLDER, MEMBER_OTHER } MemberKind;

typedef struct {
    char *path; /* owned; clean, as by path_clean. NULL once it has been dropped. */
    MemberKind kind;
    int64_t offset; /* of its contents in the spool. Those of a link are its text. */
    int64_t size;
    Digest digest; /* of the contents */
} Member;

/* Like a stream, it remembers its first failure and then takes nothing more. */
typedef struct {
    ARRAY(Member) members;
    int spool;
    int64_t spool_size;
    int64_t bytes_charged; /* towards the limits */
    int files_charged;
    Hasher hasher;  /* of the member that is being added */
    Error problem;  /* empty, or why the submission is refused */
    bool our_fault; /* the problem is this machine's, such as a full disk, and must stop the run */
} Bundle;

/* A new temporary file without a name, open to read and write, or -1. */
int spool_open(Error *error);

/* A path by which any process of ours on this machine can open it. */
Path spool_path(int spool);

/* bundle_close must follow, also if it has failed at once. */
void bundle_open(Bundle *bundle);
void bundle_close(Bundle *bundle);

static inline bool bundle_is_sound(const Bundle *bundle)
{
    return bundle->problem.text[0] == '\0';
}

/* These record the first problem and return false. The first is for the student's, and the others
 * for ours. The last takes its cause from errno. */
bool bundle_refuse(Bundle *bundle, const char *format, ...) PRINTF_LIKE(2, 3);
bool bundle_fail(Bundle *bundle, const Error *trouble);
bool bundle_fail_to_spool(Bundle *bundle);

/* Counts towards the limits, and refuses the submission once it is past them. */
bool bundle_charge(Bundle *bundle, int files, int64_t bytes);

/* A member is added in three steps, with any number of the second. The caller charges for it. */
bool bundle_begin_member(Bundle *bundle, const char *path, MemberKind kind);
bool bundle_write(Bundle *bundle, Span bytes);
void bundle_end_member(Bundle *bundle);

/* The three at once. */
bool bundle_add(Bundle *bundle, const char *path, MemberKind kind, Span contents);

/* Gives the member another path, which may be a part of its present one. */
void bundle_rename(Bundle *bundle, Member *member, const char *path);

/* The member stays in the list, without a path, until bundle_settle. */
void member_drop(Member *member);

/* Sorts the members by path, and leaves only the folders that are empty. It refuses a submission
 * that has a path through a link or a file, or two different files of one path. Of two such
 * documents it just keeps one. */
bool bundle_settle(Bundle *bundle);

/* In a settled bundle: the member with this path, or NULL. */
Member *bundle_find(const Bundle *bundle, const char *path);

/* The contents of a member, until member_unmap. They are empty if the bundle fails over this. */
Span member_map(Bundle *bundle, const Member *member);
void member_unmap(const Member *member, Span contents);

/* Of a settled bundle: all that it has, whatever its files' times and run bits were. */
Digest bundle_digest(const Bundle *bundle);

/* The same without its documents, and without the name of a file that is then alone. So it is equal
 * for ann.py with a report and for bob.py, if those two files have the same lines. It is empty if
 * there are only documents. */
Digest bundle_digest_program(Bundle *bundle);
