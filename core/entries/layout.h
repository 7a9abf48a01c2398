/* entries/layout.h: brings a submission to its bare files, however it was wrapped. */
#pragma once

#include "entries/bundle.h"

/* Of archives: within each other, and side by side at the top. */
enum { ENTRY_MAX_NESTING = 4, ENTRY_MAX_ARCHIVES = 16 };

/* Takes off the "-1" that Canvas adds to a second upload, which then replaces the first. */
void layout_restore_canvas_names(Bundle *bundle);

/* Takes off the folders around it, unpacks the archives at its top that its program does not name,
 * and settles it. It refuses a submission that has nothing but notes. */
bool layout_unwrap(Bundle *bundle);

/* The script at its top that says how to run it, `run` or `run.sh`, or NULL. */
const Member *layout_run_script(const Bundle *bundle);

/* Whether a member may be a program or its source. */
bool member_is_work(const Member *member);
