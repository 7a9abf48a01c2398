/* bots/entries.h: a folder of programs that people have handed in.
 *
 * An entry is an executable file, named without its extension, or a folder with an executable
 * `run`. Hidden files and notes are skipped. Anything else is listed with the reason why it cannot
 * start, so that nobody's work is dropped without a word. */
#pragma once

#include "bots/options.h"
#include "os/file.h"

#define ENTRY_PROGRAM "run"

enum { ENTRY_LIMIT = 256, ENTRY_MAX_MIB = 512, ENTRY_MAX_FILES = 50000 };

typedef struct {
    char name[BOT_NAME_SIZE]; /* printable */
    Path path;                /* absolute: the file, or the folder */
    uint64_t fingerprint;
    Error problem; /* empty, or why it cannot start: "bob.py is not executable; ..." */
} Entry;

typedef ARRAY(Entry) EntryList;

/* Fills a zeroed list in the order of the file names; the caller frees its items. Of entries whose
 * names differ at most in letter case, all but the first that can start have a problem. It fails,
 * with the list empty, for a folder with more than ENTRY_LIMIT. `out`, which may be
 * NULL, is our own output folder, and so no entry. */
bool entries_read(const char *folder, const char *out, EntryList *entries, Error *error);

/* Fails if that found none. */
bool entries_check_any(const EntryList *entries, const char *folder, Error *error);

/* One entry, wherever it lies. */
void entry_read(const char *path, Entry *entry);

/* Whether the entry's program looks as if it could start. If not, `problem` says why. */
bool entry_can_start(const char *path, bool sandboxed, Error *problem);

/* Changes with the contents, names and run bits of an entry's files, but for hidden ones and
 * __pycache__. It does not depend on where the entry lies or when it was saved. */
bool entry_fingerprint(const char *path, uint64_t *fingerprint, Error *error);
