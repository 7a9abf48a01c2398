/* bots/bot_process.h: one running copy of a bot: its processes, lines to it and from it, the tail
 * of its stderr, and its turn on the processor. It knows nothing of games.
 *
 * A thread and all of its bots are held to one core, so they take nothing from another job. On
 * that core only the bot that we wait for has a right to run. Pausing the others at every move
 * would cost more than a quick move does, so they are paused only when an answer is slow. */
#pragma once

#include "base/buffer.h"
#include "bots/launch.h"
#include "os/cpu/core_claim.h"
#include "os/net/channel.h"

/* The log keeps at least this much of its end, and never much more than twice that. */
enum { BOT_LOG_TAIL = 8192 };

typedef struct BotProcess BotProcess;

/* The core that the bots of one thread share. A zeroed one is ready. It is claimed while any of
 * them runs, so it needs no closing, but it must outlive them. */
typedef struct {
    BotProcess *running; /* the first of a list */
    CoreClaim claim;
    int wary_answers; /* how many more get the core to themselves from the start */
} BotCore;

/* A zeroed BotProcess is stopped. It must not be moved while it runs, nor passed to another
 * thread. */
struct BotProcess {
    bool running;
    bool paused;
    Process process;
    Channel channel;
    Buffer log; /* it outlasts restarts; the owner clears and frees it */
    BotCore *core;
    BotProcess *next; /* on that core */
};

/* All three of its streams are pipes, whatever the launch says. On failure errno holds the
 * cause. */
bool bot_process_start(BotProcess *copy, BotCore *core, Launch launch, Error *error);

/* It never waits. False if the bot has left a pipeful unread. */
bool bot_process_send(BotProcess *copy, Span bytes);

/* Waits for a line, and meanwhile keeps the bot's stderr from filling up. Before it times out, the
 * bot has had the core to itself for all of `allowed`. */
ChannelStatus bot_process_receive(BotProcess *copy, Nanoseconds allowed, Span *line);

/* Closes the bot's input, gives it until `deadline` to end, and ends all its descendants.
 * Returns its status from waitpid if it ended by itself, and otherwise -1. */
int bot_process_stop(BotProcess *copy, Nanoseconds deadline);
