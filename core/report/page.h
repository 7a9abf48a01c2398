/* report/page.h: index.html, the one page for everything that has been run into a folder.
 *
 * Each run is a part. FOLDER/.parts/NAME.html keeps its section, and NAME.files the files that it
 * wrote, so that running it again can remove those that are no longer made. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Makes the folder, and checks that it can be written. */
bool page_prepare(const char *folder, Error *error);

/* Stores a part and rebuilds the page. `files` has one name on each line. */
bool page_publish(const char *folder, const char *part, const Buffer *section, const Buffer *files,
                  Error *error);
