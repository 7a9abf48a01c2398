#include "entries/entries.h"

#include "entries/layout.h"
#include "entries/roll.h"
#include "os/cpu/side_by_side.h"
#include "os/descriptors.h"
#include "os/interrupt.h"
#include "os/sandbox/sandbox.h"

#include <string.h>

/* Entry i comes from submission i. A failure of ours is kept in the bundle that it befell. */
typedef struct {
    const Intake *intake;
    SubmissionList submissions;
    EntryList *entries;
    size_t built_by[CLASS_MAX_ENTRIES]; /* for each entry, the one whose build it gets */
    Freezer freezer;
} Arrivals;

static void unwrap(void *context, size_t index)
{
    const Arrivals *arrivals = context;
    Submission *submission = &arrivals->submissions.items[index];
    Bundle *bundle = &submission->bundle;
    Entry *entry = &arrivals->entries->items[index];
    if (submission->upload.kind == UPLOAD_CANVAS) {
        layout_restore_canvas_names(bundle);
    }
    if (!layout_unwrap(bundle)) {
        entry->problem = bundle->problem;
        bundle_close(bundle);
        return;
    }
    const Digest all = bundle_digest(bundle);
    entry->contents = bundle_digest_program(bundle);
    Hasher hasher;
    digest_begin(&hasher);
    digest_add_string(&hasher, role_name(arrivals->intake->role));
    digest_add_string(&hasher, all.hex);
    entry->hash = digest_end(&hasher);
}

/* Entries with the same files share one build, which is that of the first. */
static void share_builds(Arrivals *arrivals)
{
    const Entry *entries = arrivals->entries->items;
    for (size_t i = 0; i < arrivals->entries->count; i++) {
        size_t first = 0;
        while (first < i && (*entries[i].problem.text || *entries[first].problem.text ||
                             !digest_equals(&entries[first].hash, &entries[i].hash))) {
            first++;
        }
        arrivals->built_by[i] = first;
    }
}

static void freeze(void *context, size_t index)
{
    const Arrivals *arrivals = context;
    const Intake *intake = arrivals->intake;
    Bundle *bundle = &arrivals->submissions.items[index].bundle;
    Entry *entry = &arrivals->entries->items[index];
    if (arrivals->built_by[index] != index || entry->problem.text[0] != '\0' || interrupt_seen()) {
        return;
    }
    Build build;
    Error trouble;
    if (!freezer_recall(&arrivals->freezer, &entry->hash, &build, &entry->spec.files) &&
        build_entry(bundle, intake->role, intake->confinement, &build) &&
        !freezer_store(&arrivals->freezer, &entry->hash, &build, bundle, &entry->spec.files,
                       &trouble)) {
        bundle->problem = trouble;
        bundle->our_fault = true;
    }
    memcpy(entry->spec.command, build.command, sizeof build.command);
    entry->problem = build.problem;
    entry->build_errors = build.errors;
    bundle_close(bundle);
}

static bool check_no_trouble(const Arrivals *arrivals, Error *error)
{
    if (interrupt_seen()) {
        return error_set(error, "interrupted");
    }
    for (size_t i = 0; i < arrivals->submissions.count; i++) {
        const Bundle *bundle = &arrivals->submissions.items[i].bundle;
        if (bundle->our_fault) {
            return error_set(error, "%s", bundle->problem.text);
        }
    }
    return true;
}

static bool build_all(Arrivals *arrivals, bool sandboxed, Error *error)
{
    EntryList *entries = arrivals->entries;
    if (!freezer_open(&arrivals->freezer, arrivals->intake->out, sandboxed, error)) {
        return false;
    }
    share_builds(arrivals);
    side_by_side(freeze, arrivals, entries->count, arrivals->intake->jobs);
    freezer_close(&arrivals->freezer);
    for (size_t i = 0; i < entries->count; i++) {
        Entry *entry = &entries->items[i];
        const Entry built = entries->items[arrivals->built_by[i]];
        entry->problem = built.problem;
        entry->build_errors = built.build_errors;
        entry->spec.files = built.problem.text[0] == '\0' ? built.spec.files : (Path){""};
        memcpy(entry->spec.command, built.spec.command, sizeof built.spec.command);
    }
    return check_no_trouble(arrivals, error);
}

static bool unwrap_all(Arrivals *arrivals, Error *error)
{
    const size_t count = arrivals->submissions.count;
    *arrivals->entries = (EntryList){calloc(count, sizeof(Entry)), count, count};
    if (!arrivals->entries->items) {
        return error_out_of_memory(error);
    }
    side_by_side(unwrap, arrivals, count, arrivals->intake->jobs);
    roll_name_entries(&arrivals->submissions, arrivals->entries);
    return check_no_trouble(arrivals, error);
}

static bool check_out_of_sight(const char *path, Error *error)
{
    return !path || !sandbox_has(path) ||
           error_set(error,
                     "every entry could read %s, which lies among the system's programs; "
                     "put it elsewhere",
                     path);
}

static bool check_sandbox(const char *path, const char *out, Error *error)
{
    return sandbox_check(error) && (!out || folder_create(out, error)) &&
           check_out_of_sight(path, error) && check_out_of_sight(out, error);
}

typedef bool ReadSubmissions(SubmissionList *list, const char *path, const char *out, Error *error);

static bool take(const Intake *intake, ReadSubmissions *read, const char *path, EntryList *entries,
                 Error *error)
{
    const bool sandboxed = confinement_has_sandbox(intake->confinement, true);
    Arrivals arrivals = {.intake = intake, .entries = entries};
    descriptors_raise_limit();
    const bool ok = read(&arrivals.submissions, path, intake->out, error) &&
                    (!sandboxed || check_sandbox(path, intake->out, error)) &&
                    unwrap_all(&arrivals, error) && build_all(&arrivals, sandboxed, error);
    submissions_free(&arrivals.submissions);
    if (!ok) {
        free(entries->items);
        *entries = (EntryList){0};
    }
    return ok;
}

bool entries_take_class(const Intake *intake, const char *path, EntryList *entries, Error *error)
{
    return take(intake, submissions_read_class, path, entries, error);
}

bool entries_take_one(const Intake *intake, const char *path, Entry *entry, Error *error)
{
    EntryList entries = {0};
    if (!take(intake, submissions_read_one, path, &entries, error)) {
        return false;
    }
    *entry = entries.items[0];
    free(entries.items);
    return true;
}
