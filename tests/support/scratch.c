#include "tests/support/scratch.h"

#include "os/file/file.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

typedef struct Deferred {
    void (*release)(void *);
    void *what;
    struct Deferred *next;
} Deferred;

static Deferred *deferred;
static char *folder;
static pid_t owner;

static void release_all(void)
{
    while (deferred && getpid() == owner) {
        Deferred *latest = deferred;
        deferred = latest->next;
        latest->release(latest->what);
        free(latest);
    }
}

void scratch_defer(void (*release)(void *), void *what)
{
    if (!deferred) {
        owner = getpid();
        atexit(release_all);
    }
    Deferred *entry = malloc(sizeof *entry);
    if (!entry) {
        abort();
    }
    *entry = (Deferred){release, what, deferred};
    deferred = entry;
}

const char *scratch_text(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    cr_assert_geq(length, 0);
    scratch_defer(free, text);
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

static void remove_folder(void *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void)
{
    if (!folder) {
        const char *base = getenv("TMPDIR");
        folder = mkdtemp((char *)scratch_text("%s/hunch's test XXXXXX", base ? base : "/tmp"));
        cr_assert_not_null(folder, "cannot make a scratch folder");
        scratch_defer(remove_folder, folder);
    }
    return folder;
}

const char *scratch_path(const char *name)
{
    return scratch_text("%s/%s", scratch_folder(), name);
}

void scratch_write(const char *name, const char *contents)
{
    FILE *stream = fopen(scratch_path(name), "we");
    cr_assert_not_null(stream, "cannot write %s", name);
    fputs(contents, stream);
    cr_assert_eq(fclose(stream), 0);
}

const char *scratch_read(const char *name)
{
    Buffer contents = {0};
    Error error;
    const bool read = file_read(scratch_path(name), &contents, &error);
    scratch_defer(free, contents.data);
    cr_assert(read, "%s", error.text);
    return buffer_string(&contents);
}

bool scratch_exists(const char *name)
{
    return access(scratch_path(name), F_OK) == 0;
}
