/* bulls/optimal/snapshot.h: a search as bytes, from which another of this version can go on
 * exactly where it stood. What must outlast a version is in findings.h.
 *
 * They hold the best plans and bounds, the subproblems, and the largest sets of the table. Only the
 * table's part is ever cut short, and losing that loses no place in the search. */
#pragma once

#include "bulls/optimal/optimal.h"

typedef void SnapshotSink(void *context, Span bytes);

/* A watcher may call it, and the other threads then go on. False, with nothing written, if the list
 * of subproblems is incomplete for lack of memory. */
bool snapshot_write(OptimalSearch *search, SnapshotSink *sink, void *context);

/* Into a search of the same game that has not run. The caller must have made sure of that, and that
 * the bytes are as they were written. False for those of another version, or if memory ran out, and
 * then the search can only be closed. */
bool snapshot_read(OptimalSearch *search, Span bytes);
