#include "bench/load/client.h"

#include <errno.h>
#include <math.h>

enum { CHUNK_SIZE = 2048, RETRY_MS = 100 };

static void on_readable(evutil_socket_t descriptor, short what, void *argument);

static void set_in_game(LoadClient *client, bool in_game, Nanoseconds now)
{
    if (client->in_game != in_game) {
        client->in_game = in_game;
        recorder_count_player(&client->group->recorder, in_game ? 1 : -1, now);
    }
}

static bool is_turn(const Request *request)
{
    return request->kind == REQUEST_PLAY || request->kind == REQUEST_SURRENDER;
}

typedef enum { WAIT_WHOLE, WAIT_CUT_SHORT } WaitEnding;

/* Records the wait for the reply that the dialogue was owed at `stage`. */
static void end_wait(LoadClient *client, DialogueStage stage, WaitEnding ending, Nanoseconds now)
{
    Recorder *recorder = &client->group->recorder;
    const Request *request = &client->dialogue.request;
    if (client->off_record || (stage != STAGE_UNGREETED && request->kind == REQUEST_QUIT)) {
        return;
    }
    const WaitKind kind = stage == STAGE_UNGREETED ? WAIT_GREETING
                          : is_turn(request)       ? WAIT_TURN
                                                   : WAIT_NEW_GAME;
    recorder_add_wait(recorder, kind, client->timed_from, now);
    if (kind == WAIT_GREETING && recorder_is_long(recorder, now - client->timed_from)) {
        recorder->result.dropped_connects += socket_has_retried(client->socket);
    }
    if (ending == WAIT_CUT_SHORT) {
        result_note_cut(&recorder->result, kind, now - client->timed_from);
    }
}

/* For a wait that was open at the end of the run. */
static WaitEnding ending_at_close(const LoadClient *client, Nanoseconds now)
{
    const bool is_long = recorder_is_long(&client->group->recorder, now - client->timed_from);
    return is_long ? WAIT_CUT_SHORT : WAIT_WHOLE;
}

static bool is_waiting(const LoadClient *client)
{
    return client->socket >= 0 && client->dialogue.reply_owed;
}

static void hang_up(LoadClient *client, Nanoseconds now)
{
    event_del(&client->timer);
    if (client->socket >= 0) {
        event_del(&client->readable);
        socket_reset(client->socket);
        client->socket = -1;
    }
    client->thinking = false;
    set_in_game(client, false, now);
}

/* Records what it is still waiting for, with the time waited so far. */
static void close_record(LoadClient *client, Nanoseconds now)
{
    if (is_waiting(client)) {
        end_wait(client, client->dialogue.stage, ending_at_close(client, now), now);
    }
    client->off_record = true;
}

void client_retire(LoadClient *client, Nanoseconds now)
{
    if (!client->active) {
        return;
    }
    Recorder *recorder = &client->group->recorder;
    LoadResult *result = &recorder->result;
    close_record(client, now);
    if (client->interval > 0) {
        /* The turns that were never sent are the slowest of all, and must not go missing. */
        const Nanoseconds overdue = recorder->end - client->next_due;
        result->due_turns +=
            histogram_add_countdown(&result->waits[WAIT_TURN], overdue, client->interval);
        if (recorder_is_long(recorder, overdue)) {
            result_note_cut(result, WAIT_TURN, (overdue - 1) % client->interval + 1);
        }
    }
    const Nanoseconds stay = recorder->end - client_arrival(client);
    result->served += client->served;
    result->unserved += !client->served && recorder_is_long(recorder, stay);
    hang_up(client, now);
    client->active = false;
    client->group->active--;
}

/* A client may have stood in a queue behind those who play. Whether the server has stopped
 * accepting is then left to the probe, which the first of them makes. */
static bool may_have_queued(const LoadClient *client)
{
    const Recorder *recorder = &client->group->recorder;
    return client->dialogue.stage == STAGE_UNGREETED && !client->probing &&
           (recorder->gauges->in_game > 0 || recorder->gauges->probed);
}

static void fail(LoadClient *client, const Failure *failure)
{
    const Nanoseconds now = clock_now();
    Recorder *recorder = &client->group->recorder;
    /* The probe is one more than was asked for, and a server that says so is alive. */
    if (!client->probing || failure->kind != FAILURE_BUSY) {
        recorder_add_failure(recorder, failure, now);
    }
    if (failure->kind == FAILURE_TIMEOUT && now >= recorder->end && !may_have_queued(client)) {
        stalls_merge(&recorder->result.stalls,
                     &(Stalls){1, now - client->timed_from, failure->error});
    }
    /* A quick refusal is no latency, but a lost turn and a long silence are. A wrong reply ends
     * its wait as a right one does. */
    if (is_waiting(client) &&
        (failure->kind == FAILURE_TIMEOUT || client->dialogue.stage == STAGE_IN_GAME)) {
        end_wait(client, client->dialogue.stage,
                 failure->kind == FAILURE_PROTOCOL ? WAIT_WHOLE : WAIT_CUT_SHORT, now);
    }
    hang_up(client, now);
    if (now >= recorder->end) {
        client_retire(client, now);
    } else {
        timer_set(&client->timer, RETRY_MS * MILLISECOND);
    }
}

static void fail_from_errno(LoadClient *client)
{
    Failure failure;
    failure_from_errno(&failure, errno, client->dialogue.stage == STAGE_UNGREETED);
    fail(client, &failure);
}

/* The greeting shows that it worked, so nothing waits for the connection itself. TCP_NODELAY would
 * change nothing: a request is one small write, and the last one has been acknowledged. */
static void start_connection(LoadClient *client)
{
    ClientGroup *group = client->group;
    const Address *address = &group->recorder.plan->address;
    client->asked_at = client->timed_from = clock_now();
    if (client->asked_at >= group->recorder.end) {
        if (atomic_exchange(&group->recorder.gauges->probed, true)) {
            client_retire(client, client->asked_at);
            return;
        }
        client->probing = client->off_record = true;
    }
    dialogue_begin(&client->dialogue);
    client->framer.state = FRAMER_TEXT;
    client->framer.length = 0;
    client->socket = plan_socket(group->recorder.plan);
    event_assign(&client->readable, group->events, client->socket, EV_READ | EV_PERSIST,
                 on_readable, client);
    if (client->socket < 0 ||
        (connect(client->socket, &address->any, address_length(address)) != 0 &&
         errno != EINPROGRESS) ||
        event_add(&client->readable, NULL) != 0) {
        fail_from_errno(client);
    }
}

/* A client that has kept to its timetable may still take a turn that fell due just before the end.
 */
static bool is_leaving(const LoadClient *client, Nanoseconds now)
{
    const Nanoseconds end = client->group->recorder.end;
    const bool one_turn_left = client->dialogue.stage == STAGE_IN_GAME && client->next_due < end &&
                               client->next_due + client->interval >= end;
    return now >= end && !one_turn_left;
}

/* Anything from none to twice the mean. A client arrives as if in the middle of a pause, of which
 * the rest is distributed like the lesser of two. So the rate is steady from the start. */
static Nanoseconds draw_pause(LoadClient *client)
{
    double share = rng_unit(&client->pauses);
    if (client->next_due == 0) {
        share = fmin(share, rng_unit(&client->pauses));
    }
    return (Nanoseconds)(2 * share * client->group->recorder.plan->think_ms * (double)MILLISECOND);
}

/* Sends the next request, unless it is not yet time for one. */
static void proceed(LoadClient *client, Nanoseconds now)
{
    Recorder *recorder = &client->group->recorder;
    const bool leaving = is_leaving(client, now);
    client->asked_at = client->timed_from = now;
    if (client->dialogue.stage == STAGE_IN_GAME && !leaving) {
        if (recorder->plan->workload == WORKLOAD_IDLE) {
            return;
        }
        if (recorder->plan->think_ms > 0 && !client->thinking) {
            client->next_due = now + draw_pause(client);
            client->thinking = true;
        }
        if (now < client->next_due) {
            timer_set(&client->timer, client->next_due - now);
            return;
        }
        client->thinking = false;
        if (client->interval > 0) {
            recorder->result.due_turns += now >= recorder->measured_from;
            client->timed_from = client->next_due;
            client->next_due += client->interval;
        }
    }
    WireLine line;
    dialogue_request(&client->dialogue, leaving, &line);
    if (send(client->socket, line.text, line.length, MSG_NOSIGNAL) != (ssize_t)line.length) {
        fail_from_errno(client);
    }
}

static bool receive_line(LoadClient *client, Span line, Nanoseconds now, Failure *failure)
{
    Recorder *recorder = &client->group->recorder;
    Dialogue *dialogue = &client->dialogue;
    const DialogueStage before = dialogue->stage;
    const bool owed = dialogue->reply_owed;
    if (!dialogue_receive(dialogue, line, failure)) {
        return false;
    }
    if (!owed) {
        return true;
    }
    /* The others' leaving at the end lets a queue through, which is too late to count. */
    const bool late = now >= recorder->end;
    end_wait(client, before,
             late && before != STAGE_IN_GAME ? ending_at_close(client, now) : WAIT_WHOLE, now);
    if (late) {
        recorder->result.overtime = now - recorder->end;
    }
    client->served |= before == STAGE_GREETED && !late;
    if (before == STAGE_UNGREETED) {
        if (late) {
            recorder->gauges->late_greeting_at = now;
        }
        recorder_add_connection(recorder, now);
    } else if (is_turn(&dialogue->request)) {
        recorder_add_turn(recorder, client->timed_from, now);
    }
    if (dialogue->stage == STAGE_GAME_OVER) {
        recorder_add_game(recorder, now);
    }
    set_in_game(client, dialogue->stage == STAGE_IN_GAME, now);
    return true;
}

static bool receive_lines(LoadClient *client, Span input, Nanoseconds now, Failure *failure)
{
    if (input.length == 0) {
        return failure_set(failure, FAILURE_CLOSED, "the server hung up %s %s",
                           client->dialogue.reply_owed ? "before" : "after",
                           dialogue_awaited(&client->dialogue).text);
    }
    for (Span line; input.length > 0;) {
        const FrameStatus status = framer_next(&client->framer, &input, &line);
        if (status == FRAME_TOO_LONG) {
            return failure_set(failure, FAILURE_PROTOCOL, "a line is longer than %d bytes",
                               WIRE_LINE_LIMIT);
        }
        if (status == FRAME_LINE && !receive_line(client, line, now, failure)) {
            return false;
        }
    }
    return true;
}

static void on_readable(evutil_socket_t descriptor, short what, void *argument)
{
    (void)what;
    LoadClient *client = argument;
    char chunk[CHUNK_SIZE];
    const ssize_t count = recv(descriptor, chunk, sizeof chunk, 0);
    if (count < 0) {
        if (errno != EAGAIN && errno != EINTR) {
            fail_from_errno(client);
        }
        return;
    }
    const Nanoseconds now = clock_now();
    Failure failure;
    if (!receive_lines(client, (Span){chunk, (size_t)count}, now, &failure)) {
        fail(client, &failure);
    } else if (client->dialogue.stage == STAGE_QUIT) {
        hang_up(client, now);
        start_connection(client);
    } else if (!client->dialogue.reply_owed) {
        proceed(client, now);
    }
}

static void on_timer(evutil_socket_t descriptor, short what, void *argument)
{
    (void)descriptor;
    (void)what;
    LoadClient *client = argument;
    const Nanoseconds now = clock_now();
    if (client->socket < 0) {
        start_connection(client);
    } else if (!client->dialogue.reply_owed) {
        if (now >= client->next_due) {
            recorder_add_wait(&client->group->recorder, WAIT_LAG, client->next_due, now);
        }
        proceed(client, now);
    }
}

Nanoseconds client_arrival(const LoadClient *client)
{
    const Recorder *recorder = &client->group->recorder;
    const LoadPlan *plan = recorder->plan;
    return recorder->start + plan_nanoseconds(plan->ramp * client->number / plan->clients);
}

void client_prepare(LoadClient *client, ClientGroup *group, int number)
{
    const LoadPlan *plan = group->recorder.plan;
    *client = (LoadClient){
        .group = group,
        .number = number,
        .socket = -1,
        .pauses = rng_stream(plan->seed, (uint64_t)number + PLAN_MAX_CLIENTS),
        .dialogue = {.plan = plan, .rng = rng_stream(plan->seed, (uint64_t)number)},
    };
    evtimer_assign(&client->timer, group->events, on_timer, client);
}

void client_start(LoadClient *client)
{
    ClientGroup *group = client->group;
    const LoadPlan *plan = group->recorder.plan;
    if (plan->rate > 0) {
        /* The timetables interlock, so that the turns of all clients are evenly spaced. */
        client->interval = plan_nanoseconds(plan->clients / plan->rate);
        const Nanoseconds first =
            group->recorder.start + plan_nanoseconds(client->number / plan->rate);
        const Nanoseconds late_by = MAX(0, client_arrival(client) - first);
        client->next_due = first + roundup(late_by, client->interval);
    }
    client->active = true;
    group->active++;
    start_connection(client);
}

/* The moment from which the timeout runs. */
static Nanoseconds timeout_start(const LoadClient *client)
{
    const Recorder *recorder = &client->group->recorder;
    if (!recorder->plan->patient || client->dialogue.stage != STAGE_UNGREETED) {
        return client->asked_at;
    }
    const Nanoseconds late_greeting_at = recorder->gauges->late_greeting_at;
    return MAX(client->asked_at, MAX(recorder->end, late_greeting_at));
}

void client_check_timeout(LoadClient *client, Nanoseconds now)
{
    const Recorder *recorder = &client->group->recorder;
    const LoadPlan *plan = recorder->plan;
    if (!is_waiting(client)) {
        return;
    }
    if (plan->queues && client->dialogue.stage == STAGE_UNGREETED &&
        recorder->gauges->late_greeting_at > 0) {
        client_retire(client, now);
        return;
    }
    if (now - timeout_start(client) < plan_nanoseconds(plan->timeout)) {
        return;
    }
    /* If we were held up ourselves, the reply may have been lying here for long. */
    const Nanoseconds asked_at = client->asked_at;
    on_readable(client->socket, EV_READ, client);
    if (is_waiting(client) && client->asked_at == asked_at) {
        Failure failure;
        failure_set(&failure, FAILURE_TIMEOUT, "%s did not come within %g s",
                    dialogue_awaited(&client->dialogue).text, plan->timeout);
        fail(client, &failure);
    }
}

void client_drain(LoadClient *client, Nanoseconds now)
{
    if (!client->active) {
        return;
    }
    if (client->socket < 0) {
        event_del(&client->timer);
        start_connection(client);
    } else if (client->dialogue.stage == STAGE_UNGREETED) {
        close_record(client, now);
    } else if (!client->dialogue.reply_owed) {
        proceed(client, now);
    }
}
