/* What the sandbox costs a bot: at its start, and in play, where the keeper measures it. */
#include "os/sandbox/sandbox.h"
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"
#include "bots/bot_match.h"
#include "subhunt/roster.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 7, GAMES = 300 };

/* The best of the rounds so far. */
typedef struct {
    double start_ms;
    double moves_per_second;
} BotRates;

static double moves_per_second(Speed *speed, Bot *bot)
{
    const SubhuntRules rules = {SUBHUNT_DEFAULT_SIZE, SUBHUNT_DEFAULT_WIN,
                                SUBHUNT_TOURNAMENT_TURN_LIMIT};
    const SeatHolder seats[SEAT_COUNT] = {{.bot = bot}, {.player = &player_random}};
    const Nanoseconds start = clock_now();
    int moves = 0;
    for (int i = 0; speed->ok && i < GAMES; i++) {
        Match match;
        Forfeit forfeit;
        match_start(&match, rules, rng_derive(speed->run->seed.value, (uint64_t)i));
        bot_match_play(&match, seats, NULL, &forfeit);
        speed->ok = forfeit.cause == FORFEIT_NONE ||
                    error_set(&speed->error, "the example bot %s", forfeit.detail);
        moves += match.views[SEAT_FIRST].turns;
    }
    return moves / clock_seconds_since(start);
}

/* Returns the moves a second of this round. */
static double time_bot(Speed *speed, Launch launch, BotRates *best)
{
    Bot bot = {.launch = launch, .game = "subhunt", .times = bot_default_times()};
    const Nanoseconds start = clock_now();
    speed->ok = speed->ok && bot_open(&bot, &speed->error);
    best->start_ms = fmin(best->start_ms, (double)(clock_now() - start) / (double)MILLISECOND);
    const double rate = moves_per_second(speed, &bot);
    best->moves_per_second = fmax(best->moves_per_second, rate);
    bot_close(&bot);
    return rate;
}

/* The same program in the sandbox with an entry's limits, and with nothing that watches it. */
static void compare(Speed *speed)
{
    Path folder = speed->bot;
    BotSpec spec = {.name = "example"};
    text_append(spec.command, sizeof spec.command, "exec ./%s", strrchr(speed->bot.text, '/') + 1);
    *strrchr(folder.text, '/') = '\0';
    const Launch unwatched = {.spec = &spec, .folder = folder.text};
    Launch confined = unwatched;
    confined.confinement = (Confinement){SANDBOX_ON, BOT_ENTRY_MEMORY_MIB};
    BotRates inside = {INFINITY, 0};
    BotRates outside = {INFINITY, 0};
    Samples percents = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const double rate = time_bot(speed, confined, &inside);
        spread_add(&percents, 100 * rate / time_bot(speed, unwatched, &outside));
    }
    speed_add_plain(speed, "free_start_ms", "Starting the C example", outside.start_ms, "ms");
    speed_add_plain(speed, "start_ms", "The same in the sandbox", inside.start_ms, "ms");
    speed_add_plain(speed, "free_moves_per_s", "The C example against random, one core",
                    outside.moves_per_second, "moves/s");
    speed_add_plain(speed, "moves_per_s", "The same in the sandbox", inside.moves_per_second,
                    "moves/s");
    speed_add_rounds(
        speed,
        (Figure){"percent", "Sandboxed against unsandboxed, once started", 0, "%", AT_LEAST, 80},
        &percents);
}

/* On one core the keeper's work is taken from the bot's time, and so is not hidden. */
void measure_sandbox(Speed *speed)
{
    speed->ok = sandbox_check(&speed->error);
    timing_on_one_core(speed, compare);
}
