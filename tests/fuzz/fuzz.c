#include "tests/fuzz/fuzz.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void fuzz_require(bool holds, const char *condition, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
        abort();
    }
}

bool fuzz_is_printable(const char *text)
{
    char printable[ERROR_TEXT_SIZE];
    text_copy_printable(printable, sizeof printable, text);
    return strcmp(printable, text) == 0;
}

Span fuzz_isolate(Span text)
{
    static char *copy;
    free(copy);
    copy = malloc(MAX(text.length, 1));
    if (!copy) {
        abort();
    }
    memcpy(copy, text.data, text.length);
    return (Span){copy, text.length};
}

const char *fuzz_file(const uint8_t *data, size_t size)
{
    static char path[32];
    static int file = -1;
    if (file < 0) {
        file = memfd_create("input", 0);
        text_append(path, sizeof path, "/proc/self/fd/%d", file);
    }
    REQUIRE(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    return path;
}
