/* entries/frozen.h: the copies that are run, each named by the hash of what was handed in.
 *
 * OUT/entries/HASH/ has `files.tar` and `command`, or else `failure`: a line about the machine, the
 * problem, and the first errors. The folder gets its name only once it is whole, and a success is
 * never changed. */
#pragma once

#include "entries/build.h"

/* Without an output folder the copies are nameless files, which last as long as this process. */
typedef struct {
    Path folder; /* OUT/entries, as an absolute path; or empty */
    Path lock_path;
    int lock;
    ShortText machine; /* what a failure depends on, besides the entry */
} Freezer;

/* Waits for any other process that is freezing into the same folder. `out` may be NULL. After a
 * success freezer_close must follow. */
bool freezer_open(Freezer *freezer, const char *out, bool sandboxed, Error *error);
void freezer_close(Freezer *freezer);

/* Whether this has been built before. A failure is forgotten once the machine has other programs or
 * headers, since what the build lacked may be there now. `files` is set only for a success. */
bool freezer_recall(const Freezer *freezer, const Digest *hash, Build *build, Path *files);

/* Stores what came of a build. Threads may call it at once, for different hashes. */
bool freezer_store(const Freezer *freezer, const Digest *hash, const Build *build, Bundle *bundle,
                   Path *files, Error *error);

/* Fills `command` and `files` from an earlier success, for a run that goes on. */
bool frozen_find(const char *out, const Digest *hash, BotSpec *spec, Error *error);
