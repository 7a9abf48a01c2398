#include "entries/digest.h"

#include <nettle/base16.h>
#include <string.h>

void digest_begin(Hasher *hasher)
{
    sha256_init(&hasher->state);
}

void digest_add(Hasher *hasher, Span bytes)
{
    sha256_update(&hasher->state, bytes.length, (const uint8_t *)bytes.data);
}

void digest_add_string(Hasher *hasher, const char *string)
{
    digest_add(hasher, (Span){string, strlen(string) + 1});
}

Digest digest_end(Hasher *hasher)
{
    uint8_t bytes[SHA256_DIGEST_SIZE];
    sha256_digest(&hasher->state, sizeof bytes, bytes);
    Digest digest = {""};
    base16_encode_update(digest.hex, sizeof bytes, bytes);
    return digest;
}

bool digest_parse(const char *text, Digest *digest)
{
    return strspn(text, "0123456789abcdef") == sizeof digest->hex - 1 &&
           span_copy(span_of(text), digest->hex, sizeof digest->hex);
}

bool digest_equals(const Digest *a, const Digest *b)
{
    return a->hex[0] != '\0' && strcmp(a->hex, b->hex) == 0;
}
