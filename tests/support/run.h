/* tests/support/run.h: the real programs, run as a user would run them, in the scratch folder.
 *
 * The first word of a command is one of our programs ("bulls"), a fake ("fakes/liar"), or else a
 * program in PATH or a full path. A child that is still there when the test ends is killed. */
#pragma once

#include "base/buffer.h"
#include "os/process/process.h"
#include "tests/support/scratch.h"

#include <jansson.h>

/* The words of a command, as an array that ends with NULL. */
#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

/* How long a test waits for something that should happen at once. */
enum { PATIENCE_SECONDS = 120 };

typedef struct {
    int status; /* the exit status, or 128 plus the signal that ended it */
    const char *out;
    const char *err;
} Outcome;

/* Runs a command to its end, with `input` on a pipe. */
Outcome run(const char *const *argv, const char *input);

/* Runs a command that must exit with 0 and print one JSON value. */
json_t *run_json(const char *const *argv);

/* `text` must be one JSON value. */
json_t *json_parse(const char *text);

/* The value at a path such as "solvers.0.total". It must be there. */
json_t *json_at(json_t *json, const char *path);
double json_number_at(json_t *json, const char *path);

/* A program that a test talks to while it runs. */
typedef struct {
    Process process;
    Buffer out;
    Buffer err;
    size_t awaited; /* how much of `out` child_await has passed */
} Child;

Child *child_start(const char *const *argv);
void child_send(Child *child, const char *text);

/* Waits until stdout shows `text`, and returns what is new up to the end of that text. */
const char *child_await(Child *child, const char *text);

/* Waits until `text` is anywhere in stderr. */
void child_await_errors(Child *child, const char *text);

/* Sends the signal unless it is 0, closes the input, and waits for the end. */
Outcome child_finish(Child *child, int signal_number);

/* The full path of a program or fake that was built, and of a file in the source tree. */
const char *built_path(const char *name);
const char *source_path(const char *name);

/* Under valgrind, a sanitizer or coverage: work is slow, and the server needs --no-sandbox. */
bool is_instrumented(void);
bool is_under_valgrind(void);
