#include "apps/subhuntd/children.h"

#include "apps/subhuntd/sandbox.h"
#include "apps/subhuntd/signals.h"
#include "cli/seed.h"
#include "os/cpu/rseq.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const Nanoseconds sweep_delay = 50 * MILLISECOND;

bool children_open(Children *children, ClientEntry *room, Error *error)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return error_from_errno(error, "cannot make a pipe");
    }
    /* The children's end blocks, so that no note is lost. The parent is never long in coming. */
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    children->parent = getpid();
    children->notes_in = ends[0];
    children->notes_out = ends[1];
    children->pipe_capacity = (size_t)fcntl(ends[0], F_GETPIPE_SZ);
    children->next_sweep = NO_DEADLINE;
    client_table_open(&children->table, room, seed_secret());
    rseq_unregister();
    return true;
}

/* A copy of all that a child needs, since it does not inherit the parent's state. Both descriptors
 * are above the standard streams. */
typedef struct {
    const ServerSettings *settings; /* borrowed */
    Session *session;               /* borrowed room, which the parent never touches */
    pid_t parent;
    uint64_t number; /* of the connection */
    int socket;
    int notes; /* the pipe to the parent */
} ChildPlan;

/* The child's descriptors take the lowest numbers, so that one call can close all the rest. */
enum { CLIENT = STDIN_FILENO, NOTES = STDOUT_FILENO };

static void send_note(void *context, const Note *note)
{
    Note stamped = *note;
    stamped.sender = *(const pid_t *)context;
    /* A write this small is never split, nor mixed with another child's. */
    TEMP_FAILURE_RETRY(write(NOTES, &stamped, sizeof stamped));
}

static bool set_up_child(const ChildPlan *plan)
{
    /* The parent may have died before the request was made. */
    if (prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL) != 0 || getppid() != plan->parent) {
        return false;
    }
    if (dup2(plan->socket, CLIENT) < 0 || dup2(plan->notes, NOTES) < 0) {
        return false;
    }
    /* Stderr may be the owner's terminal. Only a memory checker has any use for it here. */
    const bool sandbox = plan->settings->sandbox;
    closefrom(sandbox ? STDERR_FILENO : STDERR_FILENO + 1);
    signals_resume_in_child();
    return !sandbox || server_sandbox_seal_child();
}

static _Noreturn void run_child(const ChildPlan *plan)
{
    if (!set_up_child(plan)) {
        _exit(STATUS_FAILED);
    }
    pid_t self = getpid();
    const SessionPlan session = {plan->number, CLIENT, CLIENT, {send_note, &self}};
    const Ending ending = session_serve(plan->session, plan->settings, &session);
    send_note(&self, &(Note){.kind = NOTE_FAREWELL, .ending = ending});
    if (plan->settings->sandbox) {
        _exit(STATUS_DONE);
    }
    exit(STATUS_DONE); /* which lets a leak checker or a coverage counter report */
}

const char *children_start(Children *children, const Connection *connection)
{
    const ServerSettings *settings = children->settings;
    if (children->table.count >= settings->max_clients) {
        return "max-clients";
    }
    if (settings->max_per_address > 0 &&
        client_table_count_from(&children->table, &connection->info.peer) >=
            settings->max_per_address) {
        return "max-per-ip";
    }
    const ChildPlan plan = {.settings = settings,
                            .session = children->session,
                            .parent = children->parent,
                            .number = connection->info.number,
                            .socket = connection->socket,
                            .notes = children->notes_out};
    const pid_t pid = settings->sandbox ? server_sandbox_fork() : fork();
    if (pid == 0) {
        run_child(&plan);
    }
    if (pid < 0) {
        return errno == EAGAIN ? "processes" : errno == ENOMEM ? "memory" : "descriptors";
    }
    close(connection->socket);
    client_table_add(&children->table, pid, &connection->info);
    return NULL;
}

static void handle_note(Children *children, const Note *note)
{
    ClientEntry *client = client_table_find(&children->table, note->sender);
    if (!client) {
        return;
    }
    if (note->kind == NOTE_GAME) {
        activity_log_game(children->activity, &client->info, &note->game);
    } else if (note->kind == NOTE_FAREWELL && note->ending > ENDING_NONE &&
               note->ending <= ENDING_SHUTDOWN) {
        client_table_mark_leaving(&children->table, client, (Ending)note->ending);
    }
}

void children_read_notes(Children *children)
{
    /* This gets all that the pipe holds now, but children who keep writing cannot keep us here. */
    for (size_t total = 0; total < children->pipe_capacity; total += sizeof children->notes) {
        const ssize_t size = read(children->notes_in, children->notes, sizeof children->notes);
        for (ssize_t i = 0; i < size / (ssize_t)sizeof(Note); i++) {
            handle_note(children, &children->notes[i]);
        }
        if (size < (ssize_t)sizeof children->notes) {
            return;
        }
    }
}

static void record_exit(Children *children, ClientEntry *client, int status)
{
    if (status == 0 && client->ending != ENDING_NONE) {
        activity_log_disconnect(children->activity, &client->info, client->ending, NULL);
    } else {
        const ShortText cause = WIFSIGNALED(status) ? short_text("signal-%d", WTERMSIG(status))
                                                    : short_text("exit-%d", WEXITSTATUS(status));
        activity_log_disconnect(children->activity, &client->info, ENDING_CRASHED, cause.text);
    }
    client_table_remove(&children->table, client);
}

static void reap_leaving(Children *children)
{
    for (ClientEntry *client = LIST_FIRST(&children->table.leaving), *next = NULL; client;
         client = next) {
        next = LIST_NEXT(client, among_leaving);
        int status = 0;
        if (waitpid(client->pid, &status, WNOHANG) > 0) {
            record_exit(children, client, status);
        }
    }
}

void children_reap(Children *children)
{
    reap_leaving(children);
    /* Signals coalesce, so this one may also have stood for a child that crashed. */
    if (children->next_sweep == NO_DEADLINE) {
        children->next_sweep = clock_now() + sweep_delay;
    }
}

void children_sweep(Children *children)
{
    children->next_sweep = NO_DEADLINE;
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        children_read_notes(children);
        /* A process can also be ours by inheritance, or because we are a container's first. */
        ClientEntry *client = client_table_find(&children->table, pid);
        if (client) {
            record_exit(children, client, status);
        }
        reap_leaving(children); /* or each of them would cost a walk too */
    }
}

void children_signal_all(const Children *children, int signal_number)
{
    /* A child stays in the table until it is reaped, so its id cannot be anyone else's. */
    for (size_t i = 0; i < children->table.used; i++) {
        const pid_t pid = children->table.clients[i].pid;
        if (pid > 0 && children->settings->sandbox) {
            server_sandbox_kill(pid, signal_number);
        } else if (pid > 0) {
            kill(pid, signal_number);
        }
    }
}
