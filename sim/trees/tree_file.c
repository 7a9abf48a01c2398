#include "sim/trees/tree_file.h"

#include "os/file.h"
#include "os/line_reader.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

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

static bool verify_lines(LineReader *reader, Verifier *verifier, Error *error)
{
    for (;;) {
        Span line;
        switch (line_reader_next(reader, &line)) {
        case LINE_READ:
            if (!verifier_add_line(verifier, line, error)) {
                return false;
            }
            break;
        case LINE_TOO_LONG:
            return error_set(error, "line %" PRId64 ": longer than %d bytes", reader->number,
                             LINE_READER_LIMIT - 1);
        case LINE_FAILED:
            return error_from_errno(error, "cannot read it");
        case LINE_END:
            return verifier_finish(verifier, error);
        }
    }
}

bool tree_file_verify(const char *path, Verifier *verifier, Error *error)
{
    const bool piped = strcmp(path, "-") == 0;
    LineReader reader = {.descriptor = piped ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC)};
    if (reader.descriptor < 0) {
        return error_from_errno(error, "cannot read %s", path);
    }
    const bool sound =
        verify_lines(&reader, verifier, error) || error_set(error, "%s: %s", path, error->text);
    if (!piped) {
        close(reader.descriptor);
    }
    return sound;
}
