/* Whether the load generator keeps up with the fastest server, the epoll model. */
#include "bench/compare/spread.h"
#include "bench/compare/trial.h"
#include "bench/speed/sections.h"

#include <math.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { CLIENTS = 64, THINKERS = 10000, THINK_MS = 1000 };

static const double run_seconds = 0.5;

/* It looks at a reply's first letter only, and takes one read for one line. 1 if that ended a turn,
 * 0 if not, and -1 on failure. */
static int take_bare_reply(int socket)
{
    char reply[256];
    if (read(socket, reply, sizeof reply) <= 0) {
        return -1;
    }
    const char *request = reply[0] == 'H' || reply[0] == 'O' ? "NEW\n" : "FIRE 3 4\n";
    return write(socket, request, strlen(request)) < 0 ? -1 : reply[0] == 'T' || reply[0] == 'O';
}

/* Turns a second, or NAN. */
static double play_bare(int epoll)
{
    const Nanoseconds start = clock_now();
    int64_t turns = 0;
    while (clock_seconds_since(start) < run_seconds) {
        struct epoll_event events[CLIENTS];
        const int count = epoll_wait(epoll, events, CLIENTS, 100);
        for (int i = 0; i < count; i++) {
            const int taken = take_bare_reply(events[i].data.fd);
            if (taken < 0) {
                return NAN;
            }
            turns += taken;
        }
    }
    return (double)turns / clock_seconds_since(start);
}

/* The least that a client can do: it checks nothing, times nothing and never connects again. */
static double bare_rate(const Address *address)
{
    const int epoll = epoll_create1(EPOLL_CLOEXEC);
    int sockets[CLIENTS];
    bool connected = true;
    for (int i = 0; i < CLIENTS; i++) {
        sockets[i] = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        connected = connected && connect(sockets[i], &address->any, address_length(address)) == 0 &&
                    epoll_ctl(epoll, EPOLL_CTL_ADD, sockets[i],
                              &(struct epoll_event){EPOLLIN, {.fd = sockets[i]}}) == 0;
    }
    const double rate = connected ? play_bare(epoll) : NAN;
    for (int i = 0; i < CLIENTS; i++) {
        close(sockets[i]);
    }
    close(epoll);
    return rate;
}

typedef struct {
    Speed *speed;
    LoadPlan plan;
    Progress progress;
    int64_t errors;
    LoadResult result; /* of the latest run */
} GeneratorBench;

/* Turns a second. */
static double generator_rate(GeneratorBench *bench)
{
    Speed *speed = bench->speed;
    LoadResult *result = &bench->result;
    speed->ok =
        speed->ok && generator_run(&bench->plan, &bench->progress, "", result, &speed->error);
    bench->errors += result_errors(result) + result->failures[FAILURE_LOCAL] + result->unserved;
    return result_per_second(result, result->turns);
}

/* One thread each, in the order A B B A, which cancels a drift in the machine's speed. */
static void compare_with_bare(GeneratorBench *bench)
{
    Speed *speed = bench->speed;
    bench->plan.clients = CLIENTS;
    bench->plan.duration = run_seconds;
    Samples rates = {0};
    Samples ratios = {0};
    for (int round = 0; speed->ok && round < speed->rounds; round++) {
        double bare = bare_rate(&bench->plan.address);
        double ours = generator_rate(bench);
        ours += generator_rate(bench);
        bare += bare_rate(&bench->plan.address);
        spread_add(&rates, ours / 2);
        spread_add(&ratios, ours / bare);
    }
    speed_add_plain(speed, "epoll_turns_per_s", "Turns on the epoll model, all checked",
                    spread_of_samples(&rates).median, "a second");
    speed_add_rounds(
        speed,
        (Figure){"generator_v_bare", "The same v a bare epoll client", 0, "times", AT_LEAST, 0.85},
        &ratios);
}

static void hold_thinkers(GeneratorBench *bench)
{
    Speed *speed = bench->speed;
    LoadPlan *plan = &bench->plan;
    plan->clients = THINKERS;
    plan->think_ms = THINK_MS;
    plan->ramp = 1;
    plan->warmup = 2;
    plan->duration = 3;
    Error shortage;
    if (!generator_reserve(THINKERS, 1, &shortage)) {
        report_say(&speed->report, "Left out: %s.", shortage.text);
        return;
    }
    const double rate = generator_rate(bench);
    const double lag = result_microseconds(&bench->result, WAIT_LAG, P99) / MICROSECONDS_PER_MS;
    speed_add(speed, (Figure){"thinkers", "Clients that think for 1 s, in a game at once",
                              bench->result.peak_in_game, "clients", AT_LEAST, THINKERS});
    /* The pauses are random, which moves the rate by about 0.4%. */
    speed_add(speed, (Figure){"thinkers_v_offered", "Their turns v the offered rate",
                              rate / plan_offered_rate(plan), "times", AT_LEAST, 0.98});
    speed_add_plain(speed, "thinkers_lag_ms", "How late their pauses end, p99", lag, "ms");
}

void measure_generator(Speed *speed)
{
    Server server;
    speed->ok = server_launch(&server, &(ServerPlan){.program = catalog_server(SERVER_EPOLL)},
                              &speed->error);
    if (!speed->ok) {
        return;
    }
    GeneratorBench bench = {
        .speed = speed, .plan = plan_default(), .progress = progress_start(speed->run->quiet)};
    bench.plan.address = server.address;
    bench.plan.seed = speed->run->seed.value;
    compare_with_bare(&bench);
    hold_thinkers(&bench);
    server_stop(&server);
    speed_add(speed, (Figure){"errors", "Errors and unserved clients", (double)bench.errors, "",
                              AT_MOST, 0});
}
