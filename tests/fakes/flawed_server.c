/* flawed_server FLAW: a server on a free loopback port that serves one client at a time with the
 * real referee, but for one flaw. It says "turn" on stdout at its first turn. */
#include "os/net/address.h"
#include "os/net/channel.h"
#include "os/program.h"
#include "subhunt/roster.h"
#include "wire/referee.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { FLAWED_TURN = 3, STALL_MS = 400, SLOW_MS = 4, RARE_TURNS = 500 };

typedef struct {
    const char *flaw;
    long turns; /* of all clients so far */
    Channel channel;
    Referee referee;
} Fake;

static bool has(const Fake *fake, const char *flaw)
{
    return strcmp(fake->flaw, flaw) == 0;
}

static void say(const Fake *fake, const char *text)
{
    channel_write(&fake->channel, span_of(text), NO_DEADLINE);
}

static void listen_in_silence(Fake *fake)
{
    for (Span line; channel_read(&fake->channel, NO_DEADLINE, &line) == CHANNEL_OK;) {
    }
}

/* May change the answer. False means that the connection is over. */
static bool spoil_turn(Fake *fake, WireLine *answer)
{
    if (++fake->turns == 1) {
        dprintf(STDOUT_FILENO, "turn\n");
    }
    if (has(fake, "slow")) {
        clock_sleep(SLOW_MS * MILLISECOND);
    }
    if (has(fake, "lies")) {
        Reply lie = fake->referee.reply;
        lie.foe_score++;
        reply_format(&lie, answer);
    }
    if (has(fake, "drops_rarely") && fake->turns % RARE_TURNS == 0) {
        return false;
    }
    if (fake->turns != FLAWED_TURN) {
        return true;
    }
    if (has(fake, "stalls")) {
        clock_sleep(STALL_MS * MILLISECOND);
    } else if (has(fake, "hangs")) {
        listen_in_silence(fake);
    } else if (has(fake, "rambles")) {
        dprintf(fake->channel.output, "%02000d", 0);
    }
    return !has(fake, "hangs") && !has(fake, "drops");
}

static void serve(Fake *fake, uint64_t number)
{
    if (has(fake, "mute") || (has(fake, "tires") && number > 0)) {
        listen_in_silence(fake);
        return;
    }
    if (has(fake, "busy") && number == 0) {
        say(fake, "ERROR code=busy no room\n");
        return;
    }
    const RefereeSettings settings = {&player_classic, subhunt_default_rules(), number};
    WireLine answer;
    referee_open(&fake->referee, &settings, &answer);
    say(fake, answer.text);
    for (Span line; fake->referee.state != REFEREE_CLOSED &&
                    channel_read(&fake->channel, NO_DEADLINE, &line) == CHANNEL_OK;) {
        referee_answer(&fake->referee, line, &answer);
        if (fake->referee.reply.kind == REPLY_TURN && !spoil_turn(fake, &answer)) {
            return;
        }
        say(fake, answer.text);
    }
}

int main(int argc, char **argv)
{
    program_start();
    Error error;
    Address address;
    address_parse("127.0.0.1", 0, &address, &error);
    const int listener = address_listen(&address, &error);
    if (argc != 2 || listener < 0) {
        return 1;
    }
    dprintf(STDOUT_FILENO, "listening on %s\n", address_format(&address).text);
    Fake fake = {.flaw = argv[1]};
    for (uint64_t number = 0;; number++) {
        const int client = accept(listener, NULL, NULL);
        channel_open(&fake.channel, client, client);
        serve(&fake, number);
        close(client);
    }
}
