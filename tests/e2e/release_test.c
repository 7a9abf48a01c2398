/* What a release stored still opens, and its JSON and protocol still hold. The cases are data:
 * tests/fixtures/README.md describes them. */
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

/* The paths in JSON of timings and of words for people, of which only the type is promised. */
static const char unpinned[] = "*.@(seconds|games_per_s|text|advice|detail|absent.*.reason)";

/* One case that has been run. */
typedef struct {
    const char *name; /* RELEASE/FILE */
    const char *recorded;
    const char *printed;
} Output;

/* The last of 12 printed digits depends on the C library's logarithms. */
static const double ROUNDING = 1e-9;

static bool matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

static bool is_pinned(const Output *output, const char *path)
{
    return !matches("*.shape", output->name) && !matches(unpinned, path);
}

static bool value_holds(const json_t *then, const json_t *now, bool pinned)
{
    if (!pinned) {
        /* Null stands for an unknown value of any type. */
        return json_typeof(then) == json_typeof(now) || json_is_null(then) || json_is_null(now) ||
               (json_is_boolean(then) && json_is_boolean(now));
    }
    if (json_is_real(then) && json_is_real(now)) {
        const double value = json_real_value(then);
        return fabs(json_real_value(now) - value) <= ROUNDING * (1 + fabs(value));
    }
    return json_equal(then, now);
}

static json_t *entry_like(const json_t *entry, const char *key, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *other = json_array_get(list, i);
        if (json_equal(json_object_get(entry, key), json_object_get(other, key))) {
            return other;
        }
    }
    return NULL;
}

static const char *shown(const json_t *json)
{
    char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT);
    scratch_defer(free, text);
    return text ? text : "missing";
}

static void expect_kept(const Output *output, const char *path, json_t *then, json_t *now);

static void expect_list_kept(const Output *output, const char *path, json_t *then, json_t *now)
{
    /* check-bot may check more than it did, so its findings are looked up by their names. */
    const char *key = matches(".findings", path) ? "check" : NULL;
    size_t count = json_array_size(then);
    if (!is_pinned(output, path)) {
        count = count > 0 ? 1 : 0;
    } else if (!key && json_array_size(now) != count) {
        cr_expect_fail("%s: %s had %zu entries, and has %zu", output->name, path, count,
                       json_array_size(now));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        json_t *entry = json_array_get(then, i);
        expect_kept(output, scratch_text("%s.%zu", path, i), entry,
                    key ? entry_like(entry, key, now) : json_array_get(now, i));
    }
}

static void expect_kept(const Output *output, const char *path, json_t *then, json_t *now)
{
    if (json_is_object(then) && json_is_object(now)) {
        for (void *at = json_object_iter(then); at; at = json_object_iter_next(then, at)) {
            const char *key = json_object_iter_key(at);
            expect_kept(output, scratch_text("%s.%s", path, key), json_object_iter_value(at),
                        json_object_get(now, key));
        }
    } else if (json_is_array(then) && json_is_array(now)) {
        expect_list_kept(output, path, then, now);
    } else if (!now || !value_holds(then, now, is_pinned(output, path))) {
        cr_expect_fail("%s: %s was %.200s, and is %.200s", output->name, path, shown(then),
                       shown(now));
    }
}

static void expect_json_kept(const Output *output)
{
    expect_kept(output, "", json_parse(output->recorded), json_parse(output->printed));
}

static void expect_lines_kept(const Output *output, bool (*holds)(Span then, Span now))
{
    Span recorded = span_of(output->recorded);
    Span printed = span_of(output->printed);
    for (int line = 1; recorded.length > 0 || printed.length > 0; line++) {
        Span then;
        Span now;
        const bool ended = span_cut(recorded, '\n', &then, &recorded);
        const bool ends_alike = span_cut(printed, '\n', &now, &printed) == ended;
        if (!ends_alike || !holds(then, now)) {
            cr_expect_fail("%s: line %d was\n%.*s\nand is\n%.*s", output->name, line,
                           (int)then.length, then.data, (int)now.length, now.data);
            return;
        }
    }
}

static bool is_same_line(Span then, Span now)
{
    return then.length == now.length && memcmp(then.data, now.data, then.length) == 0;
}

/* The protocol lets a line gain keys at its end, and an error change its explanation. */
static bool is_same_reply(Span then, Span now)
{
    static const char error[] = "ERROR code=";
    if (strncmp(then.data, error, strlen(error)) == 0) {
        then.length = strlen(error) + strcspn(then.data + strlen(error), " \n");
    }
    if (now.length > then.length && now.data[then.length] == ' ') {
        now.length = then.length;
    }
    return is_same_line(then, now);
}

static void expect_data_kept(const Output *output)
{
    expect_lines_kept(output, is_same_line);
}

static void expect_replies_kept(const Output *output)
{
    expect_lines_kept(output, is_same_reply);
}

/* The copy is writable even if the source tree is not. */
static const char run_in_copy[] = "rm -rf copy && cp -R \"releases/$1/stored\" copy && "
                                  "chmod -R u+w copy && cd copy && "
                                  "PATH=$HUNCH_BUILD/bin:$PATH && eval \"$2\"";

static int check_release(const char *release, const char *names, void (*expect)(const Output *))
{
    int count = 0;
    Span rest = span_of(scratch_read(scratch_text("releases/%s/cases", release)));
    for (Span line; span_next_word(&rest, "\n", &line);) {
        Span word;
        span_cut(line, ' ', &word, &line);
        const char *file = scratch_text("%.*s", (int)word.length, word.data);
        if (file[0] == '#') {
            continue;
        }
        cr_assert(matches("*.@(json|shape|data|wire)", file), "no test reads %s", file);
        if (matches(names, file)) {
            const char *command = scratch_text("%.*s", (int)line.length, line.data);
            const Outcome outcome = run(ARGV("sh", "-c", run_in_copy, "sh", release, command), "");
            cr_assert_eq(outcome.status, 0, "%s/%s: exit status %d:\n%s", release, file,
                         outcome.status, outcome.err);
            expect(&(Output){scratch_text("%s/%s", release, file),
                             scratch_read(scratch_text("releases/%s/expected/%s", release, file)),
                             outcome.out});
            count++;
        }
    }
    return count;
}

/* Runs every release's cases whose names match. */
static void check_releases(const char *names, void (*expect)(const Output *))
{
    const Outcome found = run(ARGV("sh", "-c",
                                   "ln -s \"$HUNCH_SOURCE/tests/fixtures\" releases && "
                                   "cd releases && echo [0-9]*"),
                              NULL);
    int count = 0;
    Span rest = span_of(found.out);
    for (Span release; span_next_word(&rest, " \n", &release);) {
        count +=
            check_release(scratch_text("%.*s", (int)release.length, release.data), names, expect);
    }
    cr_expect_gt(count, 0, "no case is called %s", names);
}

Test(release, stored_files_and_seeded_commands_give_the_json_that_they_gave)
{
    check_releases("*.json", expect_json_kept);
}

Test(release, json_that_differs_from_run_to_run_keeps_its_keys_and_their_types)
{
    check_releases("*.shape", expect_json_kept);
}

Test(release, stored_data_is_written_as_it_was)
{
    check_releases("*.data", expect_data_kept);
}

Test(release, a_client_and_a_bot_are_sent_the_lines_that_they_were_sent)
{
    check_releases("*.wire", expect_replies_kept);
}
