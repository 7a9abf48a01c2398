/* The check `forks`: a process that was not there before a client came holds that client's
 * connection. It does not matter whose child that is, or what program it runs. A count of processes
 * would not do, since a pool that replaces its workers has a new one for each client too. */
#include "bench/check/checks.h"
#include "bench/check/probe.h"
#include "bench/servers/sockets.h"

/* The pause lets a pool fill up again, so that its newest worker too is older than the client. */
enum { CLIENTS = 5, PAUSE_MS = 30 };

typedef enum { NO_NEW_PROCESS, NEW_BYSTANDER, NEW_HOLDER } ForkSign;

static bool is_among(const ServerProcesses *processes, pid_t pid)
{
    for (int i = 0; i < processes->count; i++) {
        if (processes->items[i].pid == pid) {
            return true;
        }
    }
    return false;
}

/* One whose first thread has ended shows as a zombie, though the others run. */
static bool is_alive(const Descendant *process)
{
    const char state = descendant_state(process);
    return state != 0 && (state != 'Z' || process->threads > 1);
}

/* A process that hides its descriptors gets the benefit of the doubt. */
static bool may_hold(const Descendant *process, const Probe *probe)
{
    Address client;
    socklen_t length = sizeof client;
    return descendant_count_pipes(process) < 0 ||
           (getsockname(probe->channel.input, &client.any, &length) == 0 &&
            sockets_hold_connection(process, address_port(&probe->exam->server.address),
                                    address_port(&client)));
}

static ForkSign look_for_fork(const Probe *probe, const ServerProcesses *before)
{
    ServerProcesses now;
    server_list_processes(&probe->exam->server, &now);
    ForkSign sign = NO_NEW_PROCESS;
    for (int i = 0; i < now.count && sign != NEW_HOLDER; i++) {
        const Descendant *process = &now.items[i];
        if (!is_among(before, process->pid) && is_alive(process)) {
            sign = may_hold(process, probe) ? NEW_HOLDER : NEW_BYSTANDER;
        }
    }
    return sign;
}

/* A process that is just passing to a new parent may be missed, so it looks more than once. */
static ForkSign await_fork(const Probe *probe, const ServerProcesses *before)
{
    const Nanoseconds deadline = exam_brief_deadline(probe->exam);
    ForkSign sign = look_for_fork(probe, before);
    for (bool last = false; sign != NEW_HOLDER && !last;) {
        last = clock_now() >= deadline;
        clock_sleep(PAUSE_MS * MILLISECOND);
        sign = look_for_fork(probe, before);
    }
    return sign;
}

static bool gets_new_process(Probe *probe)
{
    Exam *exam = probe->exam;
    ServerProcesses before;
    clock_sleep(PAUSE_MS * MILLISECOND);
    server_list_processes(&exam->server, &before);
    if (before.count == SERVER_MAX_LISTED) {
        return exam_skip(exam, "it runs too many processes to tell which are new");
    }
    exam->blame = (Blame){.check = CHECK_RULES};
    if (!probe_join(probe) ||
        (!exam->cannot_play && !probe_be_in_game(probe, SUBHUNT_DEFAULT_SIZE))) {
        return false;
    }
    const ForkSign sign = await_fork(probe, &before);
    exam->blame = (Blame){.check = CHECK_FORKS,
                          .cause = "it does not call fork after each accept, but serves clients "
                                   "itself, in threads, or in a pool that was forked beforehand"};
    return sign == NEW_HOLDER ||
           exam_fail(exam, sign == NO_NEW_PROCESS
                               ? "a client was served, and no new process had been started for it"
                               : "a client was served by a process that was there before it came");
}

void check_forks(Exam *exam)
{
    bool sound = true;
    for (int i = 0; sound && i < CLIENTS; i++) {
        Probe probe = {.exam = exam};
        sound = gets_new_process(&probe);
        probe_leave(&probe);
    }
    exam_pass(exam, "each of %d clients was served by a new process", CLIENTS);
}
