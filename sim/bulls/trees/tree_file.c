#include "sim/bulls/trees/tree_file.h"

#include "os/file/file.h"
#include "os/file/line_reader.h"

#include <string.h>

bool tree_file_check_options(const char *path, const RunOptions *run, Error *error)
{
    return !path || strcmp(path, "-") != 0 || !run->json ||
           error_set(
               error,
               "--tree - and --json cannot share the standard output: use --out for the JSON");
}

bool tree_file_write(const char *path, const Tree *tree, BullsRules rules, Error *error)
{
    Replacement file;
    if (!replacement_open(&file, path, error)) {
        return false;
    }
    const BullsText alphabet = bulls_alphabet(rules);
    const int64_t secrets = bulls_secret_count(rules);
    for (int rank = 0; rank < secrets && !ferror(file.stream); rank++) {
        const BullsCode secret = bulls_secret_at(rules, rank);
        char line[TREE_LINE_SIZE];
        if (tree_play(tree, &secret, line) == 0) {
            replacement_abandon(&file);
            return error_set(error, "the strategy does not find the secret %s",
                             bulls_code_text(rules, &secret).text);
        }
        for (char *symbol = line; *symbol != '\0'; symbol++) {
            if (*symbol != ',') {
                *symbol = alphabet.text[*symbol - '0'];
            }
        }
        fprintf(file.stream, "%s\n", line);
    }
    return replacement_commit(&file, error);
}

bool tree_file_verify(const char *path, Verifier *verifier, Error *error)
{
    LineReader reader = {.descriptor = STDIN_FILENO, .name = path};
    if (strcmp(path, "-") != 0 && !line_reader_open(&reader, path, error)) {
        return false;
    }
    Span line;
    LineStatus status = line_reader_next(&reader, &line, error);
    while (status == LINE_READ && verifier_add_line(verifier, line, error)) {
        status = line_reader_next(&reader, &line, error);
    }
    line_reader_close(&reader);
    if (status == LINE_TOO_LONG || status == LINE_FAILED) {
        return false;
    }
    return (status == LINE_END && verifier_finish(verifier, error)) ||
           error_set(error, "%s: %s", path, error->text);
}
