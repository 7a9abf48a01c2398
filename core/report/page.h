/* report/page.h: index.html, the one page for everything that has been run into a folder.
 *
 * Each run is a part (part.h). FOLDER/.parts/order has their names in the order in which they were
 * run. */
#pragma once

#include "report/part.h"

/* Makes the folder, and checks that it can be written and holds no index.html of the user's own. */
bool page_prepare(const char *folder, Error *error);

/* Waits until no other command is finishing in the folder. It returns a descriptor, whose closing
 * lets the next one in, or -1. */
int page_lock(const char *folder, Error *error);

/* Appends a part's name, subject and finding, as they stand under its title. */
void page_add_summary(Buffer *html, const char *name, const PartRecord *record);

/* Everything is borrowed. */
typedef struct {
    const char *name;
    const PartRecord *record;
    Span section;
    Span earlier_files; /* those that the record does not name too are removed */
} PagePart;

/* Writes `files`, the part and the page, or else changes nothing. It adds to `files`, whose names
 * may have folders in them. The folder must be locked. */
bool page_publish(const char *folder, const PagePart *part, FileSet *files, Error *error);
