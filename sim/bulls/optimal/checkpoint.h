/* sim/bulls/optimal/checkpoint.h: a search as a file, which one process holds at a time.
 *
 * The file has a line that names its format, a line of JSON with the search's findings, its
 * snapshot, and a checksum of all three. The snapshot is a cache: a search that cannot use it goes
 * on from the findings. */
#pragma once

#include "bulls/optimal/optimal.h"
#include "os/file/file.h"

typedef struct {
    const char *path; /* borrowed */
    Path lock_path;   /* a file of its own, since the checkpoint is replaced at each save */
    int lock;
} Checkpoint;

/* Refuses a file that another search holds. After a success checkpoint_close must follow. */
bool checkpoint_open(Checkpoint *checkpoint, const char *path, Error *error);
void checkpoint_close(Checkpoint *checkpoint);

/* Opens a search that goes on from the file, or a new one if the file is absent or empty. A file
 * that is no checkpoint of this game is refused, or with `overwrite` ignored. The file is never
 * changed here. */
OptimalSearch *checkpoint_load(const Checkpoint *checkpoint, const OptimalSettings *settings,
                               bool overwrite, bool *resumed, Error *error);

/* The file is replaced only by a complete one. */
bool checkpoint_save(const Checkpoint *checkpoint, OptimalSearch *search, Error *error);
