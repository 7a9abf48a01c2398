/* tests/fuzz/fuzz.h: what the fuzz targets share. The sanitizers catch memory errors, and each
 * target also states what must hold for any input at all. */
#pragma once

#include "os/file/file.h"

#include <stdint.h>

/* libFuzzer calls this, in each target's file, with one input after another. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Unlike assert, it stays in whatever the flags. */
#define REQUIRE(condition) fuzz_require((condition), #condition, __FILE__, __LINE__)

void fuzz_require(bool holds, const char *condition, const char *file, int line);

/* Whether it is safe to show on a terminal. */
bool fuzz_is_printable(const char *text);

/* A copy that ends where its allocation ends, so that reading one byte too far is caught. It is
 * valid until the next call. */
Span fuzz_isolate(Span text);

enum { FUZZ_FILE_SLOTS = 3 };

/* A file in memory that holds just `contents`, until the next call with the same slot. */
Path fuzz_file(int slot, Span contents);
