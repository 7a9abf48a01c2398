#include "bench/compare/class.h"

#include "bench/compare/class_rows.h"
#include "entries/entries.h"

#include <string.h>

static const Gradebook gradebook = {"servers", class_row_is_sound};

typedef struct {
    const Comparison *given;
    const ClassChoice *choice;
    Report *report;
    EntryList entries;
    Comparison *single; /* of the server that is being measured */
    json_t *yardstick_row;
    json_t *rows; /* of the entries, and then of the other servers; bare until they are measured */
    size_t done;
} ClassRun;

static json_t *bare_row(const Entry *entry, const char *source)
{
    return gradebook_row(&(Student){entry->student, entry->id, entry->late, entry->contents.hex,
                                    entry->submission, source});
}

/* Rows are kept by name, so the two would take each other's place in later runs. */
static bool check_name(const EntryList *entries, const char *name, Error *error)
{
    for (size_t i = 0; i < entries->count; i++) {
        if (strcmp(entries->items[i].spec.name, name) == 0) {
            return error_set(error, "an entry is called %s too; rename one, or leave it out", name);
        }
    }
    return true;
}

static bool take_class(ClassRun *run, Error *error)
{
    const RunOptions *options = run->report->options;
    const Intake intake = {.role = ROLE_SERVER,
                           .out = options->out,
                           .confinement = run->choice->confinement,
                           .jobs = options->jobs};
    if (!catalog_is_installed(catalog_server(SERVER_FORK), error) ||
        !gradebook_check(&gradebook, run->report, error) ||
        !entries_take_class(&intake, run->choice->path, &run->entries, error)) {
        return false;
    }
    for (size_t i = 0; i < run->entries.count; i++) {
        json_array_append_new(run->rows, bare_row(&run->entries.items[i], run->choice->path));
    }
    for (int i = 0; i < run->given->server_count; i++) {
        const char *name = run->given->servers[i].program->name;
        if (!check_name(&run->entries, name, error)) {
            return false;
        }
        json_array_append_new(run->rows, gradebook_row(&(Student){.name = name}));
    }
    return gradebook_admit(&gradebook, run->report, run->rows, error);
}

/* False after Ctrl-C. */
static bool measure(ClassRun *run, const ServerProgram *program, json_t *row)
{
    Comparison *single = run->single;
    memset(single, 0, sizeof *single);
    single->plan = run->given->plan;
    single->counts = run->given->counts;
    single->repeats = run->given->repeats;
    single->brisk = true;
    single->servers[single->server_count++].program = program;
    Progress progress = progress_start(run->report->options->quiet);
    if (!comparison_run(single, &progress)) {
        return false;
    }
    class_row_fill(row, single, json_object_get(run->yardstick_row, "results"));
    return true;
}

static bool measure_yardstick(ClassRun *run, Error *error)
{
    ServerProgram program = *catalog_server(SERVER_FORK);
    program.name = CLASS_YARDSTICK;
    if (!measure(run, &program, run->yardstick_row)) {
        return error_set(error, "interrupted");
    }
    const LoadVerdict *verdict = &run->single->verdict;
    return verdict->count == 0 || error_set(error, "the yardstick failed, so no entry was run: %s",
                                            verdict->reasons[0].text);
}

static bool measure_next(ClassRun *run)
{
    json_t *row = json_array_get(run->rows, run->done);
    if (run->done >= run->entries.count) {
        return measure(run, run->given->servers[run->done - run->entries.count].program, row);
    }
    const Entry *entry = &run->entries.items[run->done];
    if (entry->problem.text[0] != '\0') {
        class_row_set_absent(row, entry->problem.text, &entry->build_errors);
        return true;
    }
    const Launch launch = {.spec = &entry->spec, .confinement = run->choice->confinement};
    return measure(run, &(ServerProgram){.name = entry->spec.name, .entry = &launch}, row);
}

/* A class takes minutes, so a log too should show how far it is. */
static void tell_progress(const ClassRun *run)
{
    const json_t *row = json_array_get(run->rows, run->done);
    if (!run->report->options->quiet) {
        fprintf(stderr, "%zu/%zu %s: %s\n", run->done + 1, json_array_size(run->rows),
                gradebook_text(row, "name"), gradebook_text(row, "status"));
    }
}

/* Only this run's rows count. Each is named in the report, so the verdict only counts them. */
static LoadVerdict judge(const ClassRun *run, size_t unmeasured)
{
    LoadVerdict verdict = {0};
    size_t failed = 0;
    for (size_t i = 0; i < run->done; i++) {
        const char *status = gradebook_text(json_array_get(run->rows, i), "status");
        failed += strcmp(status, CLASS_MEASURED) != 0;
    }
    if (unmeasured > 0) {
        verdict_add(&verdict, "interrupted; servers left unmeasured: %zu", unmeasured);
    }
    if (failed > 0) {
        verdict_add(&verdict, "%zu of the %zu servers of this run failed, or could not be run",
                    failed, run->done);
    }
    return verdict;
}

static ExitStatus finish(ClassRun *run, json_t *skipped, const LoadWarnings *warnings)
{
    Report *report = run->report;
    const size_t unmeasured = json_array_size(run->rows) - run->done;
    while (json_array_remove(run->rows, run->done) == 0) {
    }
    Error error;
    report_title(report, "A class's servers under load");
    json_t *all = gradebook_merge(&gradebook, report, run->rows, unmeasured == 0, &error);
    if (!all) {
        report_discard(report);
        return program_fail(&error);
    }
    comparison_describe_method(run->given, skipped, report);
    if (run->given->repeats == 1) {
        report_say(report, "One run each cannot tell close scores apart: try --repeats 3.");
    }
    if (json_array_size(all) > run->done) {
        report_say(report, "Rows kept from earlier runs: %zu.", json_array_size(all) - run->done);
    }
    json_t *results = class_report(report, &run->given->plan, run->yardstick_row, all);
    json_t *given_warnings = json_array();
    warnings_give(warnings, report, given_warnings);
    json_t *summary = comparison_summary(run->given, skipped, results, given_warnings);
    json_object_set(summary, "yardstick", run->yardstick_row);
    json_object_set_new(summary, "servers", all);
    const LoadVerdict verdict = judge(run, unmeasured);
    return verdict_report(&verdict, report, summary);
}

static ExitStatus run_class(ClassRun *run, json_t *skipped)
{
    Error error;
    error_out_of_memory(&error);
    if (!run->single || !take_class(run, &error) || !measure_yardstick(run, &error)) {
        return program_fail(&error);
    }
    const LoadWarnings warnings = comparison_own_warnings(run->single);
    for (; run->done < json_array_size(run->rows) && measure_next(run); run->done++) {
        tell_progress(run);
    }
    return finish(run, skipped, &warnings);
}

ExitStatus class_compare(const Comparison *given, const ClassChoice *choice, json_t *skipped,
                         Report *report)
{
    ClassRun run = {.given = given,
                    .choice = choice,
                    .report = report,
                    .single = malloc(sizeof *run.single),
                    .yardstick_row = gradebook_row(&(Student){.name = CLASS_YARDSTICK}),
                    .rows = json_array()};
    const ExitStatus status = run_class(&run, skipped);
    json_decref(run.rows);
    json_decref(run.yardstick_row);
    free(run.single);
    free(run.entries.items);
    return status;
}
