/* report/earlier.h: what becomes of a part's earlier result when the part is run again. A command
 * that accumulates (RunOptions) sees to that itself, and these let it do anything. */
#pragma once

#include "report/part.h"
#include "report/run_options.h"

/* A format for the part's name. */
#define EARLIER_FOLDER "%s_earlier"

/* Refuses to replace the result of other work, unless --overwrite was given. `own` needs its
 * command and its place. */
bool earlier_check_replaceable(const RunOptions *options, const char *part,
                               const PartRecord *earlier, const PartRecord *own, Error *error);

/* A run that did not finish must not cost the result of one that did. For such a run this adds that
 * result to `files` and to `own`, in EARLIER_FOLDER, and sets `kept`. */
bool earlier_keep(const RunOptions *options, const char *part, const PartRecord *earlier,
                  PartRecord *own, FileSet *files, bool *kept, Error *error);
