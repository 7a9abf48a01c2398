#include "tests/fuzz/fuzz.h"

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

Path fuzz_file(int slot, Span contents)
{
    static int files[FUZZ_FILE_SLOTS];
    if (files[slot] == 0) {
        files[slot] = memfd_create("input", 0);
    }
    REQUIRE(ftruncate(files[slot], 0) == 0);
    REQUIRE(pwrite(files[slot], contents.data, contents.length, 0) == (ssize_t)contents.length);
    Path path;
    Error error;
    REQUIRE(path_format(&path, &error, "/proc/self/fd/%d", files[slot]));
    return path;
}
