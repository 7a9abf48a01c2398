/* hunch-bench check-server: tells the author of a server, or a teacher, what is wrong with it. */
#include "bench/check/checks.h"
#include "bench/check/marks.h"
#include "bench/check/weights.h"
#include "bench/commands.h"
#include "bench/servers/catalog.h"
#include "cli/connect_option.h"
#include "entries/entries.h"
#include "os/descriptors.h"
#include "os/interrupt.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    RunOptions run;
    Endpoint endpoint;
    ShortText endpoint_name;
    ServerList servers;
    const char *entries;
    const char *submission;
    Confinement confinement;
    double patience;
    bool assignment;
    CheckWeights weights;
} CheckOptions;

/* An entry as a server. The program points to the launch. */
typedef struct {
    Launch launch;
    ServerProgram program;
} EntryServer;

/* Jobs take the exams in order, and each is told as soon as it and those before it have run. One
 * that must be repeated is told after that, and holds up nobody. */
typedef struct {
    EntryList entries;
    EntryServer *entry_servers;
    Report report;
    MarkedServer *servers;
    size_t count;
    size_t taken;
    size_t told;
    bool side_by_side;
    pthread_mutex_t lock; /* of all the above */
    pthread_mutex_t launching;
} ExamQueue;

/* A neighbour that spins can make any server late, so that counts only if it happens alone. */
static bool must_be_repeated(const ExamQueue *queue, const Exam *exam)
{
    return queue->side_by_side && exam_was_late(exam);
}

static void tell_finished(ExamQueue *queue)
{
    while (queue->told < queue->count && queue->servers[queue->told].exam.has_run) {
        const MarkedServer *server = &queue->servers[queue->told++];
        if (!must_be_repeated(queue, &server->exam)) {
            marks_tell(&queue->report, server, queue->count == 1);
        }
    }
}

static void *run_exams(void *argument)
{
    ExamQueue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    while (queue->taken < queue->count) {
        Exam *exam = &queue->servers[queue->taken++].exam;
        pthread_mutex_unlock(&queue->lock);
        checks_run(exam, &queue->launching);
        pthread_mutex_lock(&queue->lock);
        exam->has_run = true;
        tell_finished(queue);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

/* A thread that cannot start only makes it slower. */
static void run_side_by_side(ExamQueue *queue, size_t jobs)
{
    pthread_t threads[RUN_MAX_JOBS];
    size_t started = 0;
    queue->side_by_side = MIN(jobs, queue->count) > 1;
    while (started + 1 < MIN(jobs, queue->count) &&
           pthread_create(&threads[started], NULL, run_exams, queue) == 0) {
        started++;
    }
    run_exams(queue);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}

static void repeat_alone(ExamQueue *queue)
{
    for (size_t i = 0; i < queue->count; i++) {
        Exam *exam = &queue->servers[i].exam;
        if (!must_be_repeated(queue, exam)) {
            continue;
        }
        if (!queue->report.options->quiet && !interrupt_seen()) {
            program_warn("a wait for %s ran out beside other servers; checking it again alone",
                         exam->plan.name);
        }
        const ExamPlan plan = exam->plan;
        *exam = (Exam){.plan = plan, .has_run = true};
        checks_run(exam, &queue->launching);
        marks_tell(&queue->report, &queue->servers[i], false);
    }
}

static Exam *add_exam(ExamQueue *queue, const CheckOptions *options, const char *name)
{
    MarkedServer *server = &queue->servers[queue->count++];
    server->student.name = name;
    Exam *exam = &server->exam;
    exam->plan.name = name;
    exam->plan.patience = options->patience;
    exam->plan.assignment = options->assignment;
    exam->plan.weights = options->weights;
    exam->plan.seed = options->run.seed.value;
    return exam;
}

static void add_entry(ExamQueue *queue, const CheckOptions *options, const Entry *entry,
                      EntryServer *server)
{
    server->launch = (Launch){.spec = &entry->spec, .confinement = options->confinement};
    server->program = (ServerProgram){.name = entry->spec.name, .entry = &server->launch};
    Exam *exam = add_exam(queue, options, entry->spec.name);
    exam->plan.program = &server->program;
    exam->plan.obstacle = entry->problem.text[0] != '\0' ? entry->problem.text : NULL;
    MarkedServer *marked = &queue->servers[queue->count - 1];
    marked->student =
        (Student){entry->student,    entry->id,
                  entry->late,       entry->contents.hex,
                  entry->submission, options->submission ? options->submission : options->entries};
    marked->build_errors = &entry->build_errors;
}

static bool take_entries(const CheckOptions *options, EntryList *entries, Error *error)
{
    const Intake intake = {.role = ROLE_SERVER,
                           .out = options->run.out,
                           .confinement = options->confinement,
                           .jobs = options->run.jobs};
    if (options->submission) {
        return (ARRAY_PUSH(entries, (Entry){0}) || error_out_of_memory(error)) &&
               entries_take_one(&intake, options->submission, entries->items, error);
    }
    return !options->entries || entries_take_class(&intake, options->entries, entries, error);
}

/* Marks are kept by name, so the two would take each other's place in later runs. */
static bool check_names(const ServerList *servers, const EntryList *entries, Error *error)
{
    for (size_t i = 0; i < entries->count; i++) {
        const char *name = entries->items[i].spec.name;
        for (int k = 0; k < servers->count; k++) {
            if (strcmp(servers->programs[k].name, name) == 0) {
                return error_set(error, "an entry is called %s too; give the --server another name",
                                 name);
            }
        }
    }
    return true;
}

static bool list_exams(ExamQueue *queue, CheckOptions *options, Error *error)
{
    const size_t most = 1 + (size_t)options->servers.count + queue->entries.count;
    queue->servers = calloc(most, sizeof *queue->servers);
    queue->entry_servers = calloc(most, sizeof *queue->entry_servers);
    if (!queue->servers || !queue->entry_servers) {
        return error_out_of_memory(error);
    }
    const Endpoint *endpoint = &options->endpoint;
    if (endpoint->host[0] != '\0') {
        options->endpoint_name = short_text(strchr(endpoint->host, ':') ? "[%s]:%d" : "%s:%d",
                                            endpoint->host, endpoint->port);
        add_exam(queue, options, options->endpoint_name.text)->plan.endpoint = *endpoint;
    }
    for (int i = 0; i < options->servers.count; i++) {
        const ServerProgram *program = &options->servers.programs[i];
        add_exam(queue, options, program->name)->plan.program = program;
    }
    for (size_t i = 0; i < queue->entries.count; i++) {
        add_entry(queue, options, &queue->entries.items[i], &queue->entry_servers[i]);
    }
    if (queue->count == 0) {
        add_exam(queue, options, "subhuntd")->plan.program = catalog_server(SERVER_FORK);
    }
    return true;
}

static ExitStatus check_servers(ExamQueue *queue, CheckOptions *options)
{
    Error error;
    if (!marks_open(&queue->report, &options->run, &error) ||
        !take_entries(options, &queue->entries, &error) ||
        !check_names(&options->servers, &queue->entries, &error) ||
        !list_exams(queue, options, &error) ||
        !marks_admit(&queue->report, queue->servers, queue->count, &error)) {
        return program_fail(&error);
    }
    descriptors_raise_limit();
    report_title(&queue->report, "Checking %zu server%s, with seed %" PRIu64, queue->count,
                 text_plural((long long)queue->count), options->run.seed.value);
    fflush(stdout);
    run_side_by_side(queue, (size_t)options->run.jobs);
    repeat_alone(queue);
    return marks_finish(&queue->report, queue->servers, queue->count);
}

ExitStatus check_server_command(int argc, char **argv)
{
    /* One at a time by default, since a server that spins would slow the others down. */
    CheckOptions given = {.run = {.jobs = 1,
                                  .jobs_help = "servers to check at once; by default 1",
                                  .accumulates = true},
                          .patience = CHECKS_DEFAULT_PATIENCE_SECONDS,
                          .weights = weights_default()};
    const Option options[] = {
        server_list_option(&given.servers, "start this server and check it; may be repeated"),
        option_text("entries", "PATH", &given.entries,
                    "build and check each submission in this folder or archive, in the sandbox"),
        bot_no_sandbox_option(&given.confinement),
        connect_option(&given.endpoint, "check this server, which runs already"),
        option_flag("assignment", &given.assignment,
                    "also check that it forks for each client, and that its foe reacts to hits"),
        weights_option(&given.weights),
        option_double("timeout", "SECONDS", &given.patience, 0.1, 600,
                      "give up on a reply after this time"),
        {0},
    };
    const Command command = {
        .name = "hunch-bench check-server",
        .operands = "[SUBMISSION]",
        .operand_count = ANY_OPERANDS,
        .summary =
            "Put servers through every check, and say what is wrong with each. SUBMISSION\n"
            "is one file, folder or archive, which is built and run just as --entries does.\n"
            "COMMAND is run as by sh -c, and must listen at the port in the variable PORT.\n"
            "With no server given, it checks subhuntd. Marks of other names in --out stay,\n"
            "unless --overwrite is given. The exit status is 1 if a check fails.",
        .examples = "  hunch-bench check-server mine.zip\n"
                    "  hunch-bench check-server --server 'mine=./server $PORT'\n"
                    "  hunch-bench check-server --connect localhost:7749\n"
                    "  hunch-bench check-server --entries class.zip --out marks\n",
        .options = options,
    };
    char **operands = run_options_parse(&given.run, &command, argc, argv);
    given.submission = operands[0];
    Error error;
    if (given.submission && (operands[1] || given.entries)) {
        error_set(&error, "give one SUBMISSION, or else a class's folder or archive as --entries");
        return program_misused(&error);
    }
    if (!weights_check(&given.weights, given.assignment, &error)) {
        return program_misused(&error);
    }
    ExamQueue queue = {.lock = PTHREAD_MUTEX_INITIALIZER, .launching = PTHREAD_MUTEX_INITIALIZER};
    const ExitStatus status = check_servers(&queue, &given);
    free(queue.servers);
    free(queue.entry_servers);
    free(queue.entries.items);
    return status;
}
