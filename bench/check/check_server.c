/* hunch-bench check-server: tells the author of a server, or a teacher, what is wrong with it. */
#include "bench/check/checks.h"
#include "bench/check/marks.h"
#include "bench/commands.h"
#include "bench/servers/catalog.h"
#include "bots/entries.h"
#include "os/descriptors.h"
#include "os/interrupt.h"
#include "os/sandbox.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    RunOptions run;
    Endpoint endpoint;
    ShortText endpoint_name;
    ServerList servers;
    const char *entries;
    Confinement confinement;
    double patience;
} CheckOptions;

/* An entry as a server. Each member points to the one before it. */
typedef struct {
    BotSpec spec;
    Launch launch;
    ServerProgram program;
} EntryServer;

/* Jobs take the exams in order, and each is told as soon as it and those before it are finished. */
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

static void tell_finished(ExamQueue *queue)
{
    while (queue->told < queue->count && queue->servers[queue->told].exam.finished) {
        marks_tell(&queue->report, &queue->servers[queue->told++], queue->count == 1);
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
        exam->finished = !queue->side_by_side || !exam_was_late(exam);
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

/* A neighbour that spins can make any server late, so that counts only if it happens alone. */
static void run_unfinished_alone(ExamQueue *queue)
{
    while (queue->told < queue->count) {
        Exam *exam = &queue->servers[queue->told].exam;
        if (!queue->report.options->quiet && !interrupt_seen()) {
            program_warn("a wait for %s ran out beside other servers; checking it again alone",
                         exam->plan.name);
        }
        const ExamPlan plan = exam->plan;
        *exam = (Exam){.plan = plan, .finished = true};
        checks_run(exam, &queue->launching);
        tell_finished(queue);
    }
}

static Exam *add_exam(ExamQueue *queue, const CheckOptions *options, const char *name)
{
    MarkedServer *server = &queue->servers[queue->count++];
    server->student.name = name;
    Exam *exam = &server->exam;
    exam->plan.name = name;
    exam->plan.patience = options->patience;
    exam->plan.seed = options->run.seed.value;
    return exam;
}

static void add_entry(ExamQueue *queue, const CheckOptions *options, Entry *entry,
                      EntryServer *server)
{
    bot_spec_set_entry(&server->spec, entry->name, entry->path.text);
    server->launch = (Launch){.spec = &server->spec,
                              .confinement = options->confinement,
                              .hidden = {options->run.out, options->entries}};
    server->program = (ServerProgram){.name = entry->name, .entry = &server->launch};
    for (int i = 0; i < options->servers.count; i++) {
        if (strcmp(options->servers.programs[i].name, entry->name) == 0) {
            error_set(&entry->problem, "a --server has the same name");
        }
    }
    const bool can_start =
        entry->problem.text[0] == '\0' &&
        entry_can_start(entry->path.text, launch_has_sandbox(&server->launch), &entry->problem);
    Exam *exam = add_exam(queue, options, entry->name);
    exam->plan.program = &server->program;
    exam->plan.obstacle = can_start ? NULL : entry->problem.text;
}

static bool read_entries(const CheckOptions *options, EntryList *entries, Error *error)
{
    return !options->entries ||
           (entries_read(options->entries, options->run.out, entries, error) &&
            entries_check_any(entries, options->entries, error) &&
            (!confinement_has_sandbox(options->confinement, true) || sandbox_check(error)));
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
    if (!read_entries(options, &queue->entries, &error) || !list_exams(queue, options, &error) ||
        !marks_open(&queue->report, &options->run, &error)) {
        return program_fail(&error);
    }
    descriptors_raise_limit();
    report_title(&queue->report, "Checking %zu server%s, with seed %" PRIu64, queue->count,
                 text_plural((long long)queue->count), options->run.seed.value);
    fflush(stdout);
    run_side_by_side(queue, (size_t)options->run.jobs);
    run_unfinished_alone(queue);
    return marks_finish(&queue->report, queue->servers, queue->count);
}

ExitStatus check_server_command(int argc, char **argv)
{
    /* One at a time by default, since a server that spins would slow the others down. */
    CheckOptions given = {
        .run = {.jobs = 1, .jobs_help = "servers to check at once", .accumulates = true},
        .patience = CHECKS_DEFAULT_PATIENCE_SECONDS};
    const Option options[] = {
        server_list_option(&given.servers, "start this server and check it; may be repeated"),
        option_text("entries", "DIR", &given.entries,
                    "check each program in this folder, in a sandbox that has the network"),
        bot_no_sandbox_option(&given.confinement),
        endpoint_option(&given.endpoint, "check this server, which runs already"),
        option_double("timeout", "SECONDS", &given.patience, 0.1, 600,
                      "give up on a reply after this time"),
        {0},
    };
    const Command command = {
        .name = "hunch-bench check-server",
        .summary = "Put servers through every check, and say what is wrong with each. COMMAND is\n"
                   "run as by sh -c, and must listen on 127.0.0.1 at the port in the variable\n"
                   "PORT. With no server given, it checks subhuntd. The exit status is 1 if a\n"
                   "check fails.",
        .examples = "  hunch-bench check-server --server 'mine=./server $PORT'\n"
                    "  hunch-bench check-server --connect localhost:7749\n"
                    "  hunch-bench check-server --entries handins --out marks\n",
        .options = options,
    };
    run_options_parse(&given.run, &command, argc, argv);
    ExamQueue queue = {.lock = PTHREAD_MUTEX_INITIALIZER, .launching = PTHREAD_MUTEX_INITIALIZER};
    const ExitStatus status = check_servers(&queue, &given);
    free(queue.servers);
    free(queue.entry_servers);
    free(queue.entries.items);
    return status;
}
