#include "os/file/file_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_lock_is_held(const char *path, int descriptor)
{
    struct stat named;
    struct stat opened;
    return lstat(path, &named) == 0 && fstat(descriptor, &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

/* Any other failure means that the file system has no locks. */
static bool lock(int descriptor, FileLockMode mode)
{
    return flock(descriptor, LOCK_EX | (mode == FILE_LOCK_TRY ? LOCK_NB : 0)) == 0 ||
           (errno != EWOULDBLOCK && errno != EINTR);
}

/* Only the holder of a file may remove or rename it. So whoever has the lock, and then finds the
 * file still under its name, is alone with it. */
int file_lock_take(const char *path, FileLockMode mode)
{
    for (;;) {
        int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
        const bool is_new = descriptor >= 0;
        if (!is_new && errno == EEXIST) {
            descriptor = open(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
            if (descriptor < 0 && errno == ENOENT) {
                continue;
            }
        }
        if (descriptor < 0) {
            return -1;
        }
        const bool locked = lock(descriptor, mode);
        const bool held = locked && file_lock_is_held(path, descriptor);
        if (held && is_new) {
            return descriptor;
        }
        const bool failed = !locked || (held && unlink(path) != 0);
        const int cause = errno;
        close(descriptor);
        if (failed) {
            errno = cause;
            return -1;
        }
    }
}

void file_lock_release(const char *path, int descriptor)
{
    if (file_lock_is_held(path, descriptor)) {
        unlink(path);
    }
    /* Closing alone would leave the lock with a child that has inherited the descriptor. */
    flock(descriptor, LOCK_UN);
    close(descriptor);
}
