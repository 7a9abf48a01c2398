/* entries/unpack.h: reads the members of an archive or a folder, one by one, with libarchive. */
#pragma once

#include "entries/bundle.h"
#include "os/file/file.h"

#include <locale.h>

typedef struct {
    struct archive *archive;
    struct archive_entry *header;
    size_t root_length; /* of a folder's own path, which its members' paths lack; else 0 */
    locale_t locale;    /* libarchive gives names in the thread's locale, so that is UTF-8 now */
    locale_t usual_locale;
    Error error; /* empty, or why it could not be opened or read to its end */

    /* The member that unpacker_next has come to: */
    Path path;      /* as path_clean left it; empty for the folder or file that was opened */
    Error bad_path; /* empty, or why path_clean refused it */
    MemberKind kind;
    int64_t size; /* as its header claims */
} Unpacker;

/* unpacker_close must follow each of these three, on the same thread. The first reads a folder with
 * all that is in it, or a single file, and follows `path` itself but no other link. */
void unpacker_open_disk(Unpacker *unpacker, const char *path);
void unpacker_open_archive(Unpacker *unpacker, int descriptor);
void unpacker_open_bytes(Unpacker *unpacker, Span archive);

/* False at the end, or with an error. */
bool unpacker_next(Unpacker *unpacker);

/* Whether a member has to be decompressed even to be passed over, as in a .tar.gz. */
bool unpacker_is_solid(const Unpacker *unpacker);

/* Adds the member under `path`, unless that is litter or empty. Only then is a folder on a disk
 * entered. It is charged in any case, and a bad one gets the submission refused. */
bool unpacker_take(Unpacker *unpacker, Bundle *bundle, const char *path);

/* Takes every member, under its own path. `name` is the archive's, for the message. */
bool unpacker_take_all(Unpacker *unpacker, Bundle *bundle, const char *name);

void unpacker_close(Unpacker *unpacker);
