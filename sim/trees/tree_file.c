#include "sim/trees/tree_file.h"

#include "os/file.h"

#include <string.h>

/* Room for the longest line with spaces around its commas. A file is read in constant memory. */
enum { LINE_LIMIT = 4096 };

bool tree_file_write(const char *path, const Tree *tree, BullsSize size, Error *error)
{
    Replacement file;
    if (!replacement_open(&file, path, error)) {
        return false;
    }
    const int secrets = bulls_secret_count(size);
    for (int rank = 0; rank < secrets && !ferror(file.stream); rank++) {
        const BullsCode secret = bulls_secret_at(size, rank);
        char line[TREE_LINE_SIZE];
        if (tree_play(tree, &secret, line) == 0) {
            replacement_abandon(&file);
            return error_set(error, "the strategy does not find the secret %s", secret.text);
        }
        fprintf(file.stream, "%s\n", line);
    }
    return replacement_commit(&file, error);
}

/* A line ends with LF, CRLF or a bare CR. */
static bool verify_stream(FILE *stream, Verifier *verifier, Error *error)
{
    char line[LINE_LIMIT];
    size_t length = 0;
    for (int byte = 0, previous = 0; byte != EOF; previous = byte) {
        byte = getc_unlocked(stream);
        if (byte == EOF && ferror(stream)) {
            return error_from_errno(error, "cannot read it");
        }
        if (byte == '\n' && previous == '\r') {
            continue;
        }
        if (byte == EOF || byte == '\n' || byte == '\r') {
            if (!verifier_add_line(verifier, (Span){line, length}, error)) {
                return false;
            }
            length = 0;
        } else if (length == sizeof line) {
            return error_set(error, "line %d: longer than %d bytes", verifier->line_number + 1,
                             LINE_LIMIT);
        } else {
            line[length++] = (char)byte;
        }
    }
    return verifier_finish(verifier, error);
}

bool tree_file_verify(const char *path, Verifier *verifier, Error *error)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!stream) {
        return error_from_errno(error, "cannot read %s", path);
    }
    const bool sound =
        verify_stream(stream, verifier, error) || error_set(error, "%s: %s", path, error->text);
    if (stream != stdin) {
        fclose(stream);
    }
    return sound;
}
