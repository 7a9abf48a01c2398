/* entries/digest.h: SHA-256, as text. */
#pragma once

#include "base/text.h"

#include <nettle/sha2.h>

/* In hexadecimal. A zeroed one is the digest of nothing, and is the empty string. */
typedef struct {
    char hex[2 * SHA256_DIGEST_SIZE + 1];
} Digest;

typedef struct {
    struct sha256_ctx state;
} Hasher;

void digest_begin(Hasher *hasher);
void digest_add(Hasher *hasher, Span bytes);

/* Adds a string with its NUL, so that no two lists of strings hash alike. */
void digest_add_string(Hasher *hasher, const char *string);

Digest digest_end(Hasher *hasher);

/* False unless `text` is what digest_end writes. */
bool digest_parse(const char *text, Digest *digest);

/* An empty digest equals nothing. */
bool digest_equals(const Digest *a, const Digest *b);
