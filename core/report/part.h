/* report/part.h: what an output folder remembers of the latest run of each part.
 *
 * FOLDER/.parts/NAME.json is this record, NAME.html the part's section of the page, and NAME.files
 * the files that it wrote. Releases up to 1.1.0 wrote no record. */
#pragma once

#include "os/file/file.h"

typedef enum {
    PART_EMPTY,      /* it failed before it had any result, and keeps none */
    PART_UNFINISHED, /* it was interrupted or it failed, but has or keeps some result */
    PART_FINISHED,
} PartState;

/* The texts are plain and printable. A zeroed record is empty. */
typedef struct {
    PartState state;
    Buffer title;
    Buffer subject;
    Buffer finding;
    Buffer failures; /* each followed by a line end */
    Buffer command;  /* as it would be typed; empty for a part of 1.0.0 */
    Buffer place;    /* the working folder, without the start that it shares with FOLDER */
    Buffer files;    /* each followed by a line end */
} PartRecord;

/* A part that nothing is known of comes back as finished, with empty texts. */
void part_load(const char *folder, const char *name, PartRecord *record);

/* Adds the files that part_load reads. */
void part_store(const PartRecord *record, const char *name, FileSet *files);

void part_free(PartRecord *record);
