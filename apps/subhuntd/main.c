/* subhuntd: the Submarine Hunter server. */
#include "apps/subhuntd/settings.h"
#include "os/channel.h"
#include "os/interrupt.h"
#include "wire/referee.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static void serve(const ServerSettings *settings, uint64_t number, int input, int output)
{
    const RefereeSettings games = {settings->opponent, subhunt_default_rules(),
                                   rng_derive(settings->seed, number)};
    Referee referee;
    Channel channel;
    WireLine answer;
    channel_open(&channel, input, output);
    referee_open(&referee, &games, &answer);
    while (channel_write(&channel, (Span){answer.text, answer.length}, NO_DEADLINE) == CHANNEL_OK &&
           referee.state != REFEREE_CLOSED) {
        Span request;
        const ChannelStatus status =
            channel_read(&channel, clock_now() + settings->idle_time, &request);
        if (status == CHANNEL_CLOSED) {
            return;
        }
        if (status == CHANNEL_OK) {
            referee_answer(&referee, request, &answer);
        } else if (status == CHANNEL_TOO_LONG) {
            referee_dismiss(&referee, FAULT_LIMIT, &answer);
        } else {
            referee_dismiss(&referee, status == CHANNEL_TIMEOUT ? FAULT_TIMEOUT : FAULT_SHUTDOWN,
                            &answer);
        }
    }
}

static void accept_clients(const ServerSettings *settings, int listener)
{
    signal(SIGCHLD, SIG_IGN);
    for (uint64_t number = 1; !interrupt_seen();) {
        const int client = accept(listener, NULL, NULL);
        if (client < 0) {
            continue;
        }
        if (settings->mode == SERVE_ITERATIVE) {
            serve(settings, number, client, client);
        } else if (fork() == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            close(listener);
            serve(settings, number, client, client);
            _exit(0);
        }
        close(client);
        number++;
    }
}

int main(int argc, char **argv)
{
    ServerSettings settings;
    ExitStatus status = STATUS_DONE;
    if (!server_settings_parse(&settings, argc, argv, &status)) {
        return program_finish(status);
    }
    interrupt_ignore_write_signals();
    interrupt_catch();
    if (settings.mode == SERVE_STDIO) {
        serve(&settings, 1, STDIN_FILENO, STDOUT_FILENO);
        return STATUS_DONE;
    }
    Error error;
    const int listener = address_listen(&settings.address, &error);
    if (listener < 0) {
        return program_fail(&error);
    }
    printf("listening on %s\n", address_format(&settings.address).text);
    fflush(stdout);
    accept_clients(&settings, listener);
    return STATUS_DONE;
}
