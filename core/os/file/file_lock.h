/* os/file/file_lock.h: a new, empty file that only one process at a time can hold.
 *
 * The kernel frees the lock when its holder dies, and the next taker removes the file that was
 * left. Nothing but the holder's descriptor is ever read or written, which suits an SMB share,
 * where a lock bars I/O through other descriptors. On a file system without locks the latest taker
 * wins, and file_lock_is_held tells the earlier one. */
#pragma once

#include <stdbool.h>

typedef enum { FILE_LOCK_WAIT, FILE_LOCK_TRY } FileLockMode;

/* Creates `path`, and returns a descriptor that is open for writing. On failure it returns -1, and
 * errno holds the cause: EWOULDBLOCK if another process holds the file. */
int file_lock_take(const char *path, FileLockMode mode);

/* Whether `path` is still the file that was taken. */
bool file_lock_is_held(const char *path, int descriptor);

/* Removes the file, unless it has been renamed, and closes the descriptor. */
void file_lock_release(const char *path, int descriptor);
