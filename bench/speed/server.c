/* subhuntd against the bare floor and its peers, and under a crowd of idle clients.
 *
 * A round measures everything once, with the two sides of each ratio next to each other. A ratio is
 * taken within its round, and the table shows the median of the rounds. */
#include "base/rng.h"
#include "bench/compare/spread.h"
#include "bench/compare/trial.h"
#include "bench/servers/census.h"
#include "bench/speed/sections.h"

#include <math.h>

enum { FEW = 64, MANY = 1000, CROWD = 10000, KIB_PER_MIB = 1024, CROWD_SECONDS = 5 };
static const double run_seconds = 0.7;
static const double warmup_seconds = 0.15;
static const double warmup_per_client = 0.0006;
static const double nearly_all = 0.9;

/* What a round measures. */
typedef enum {
    SHORT_FLOOR,
    SHORT_FORK,
    SHORT_TCPSERVER,
    SHORT_SOCAT,
    TURNS_1,
    TURNS_4,
    TURNS_16,
    TURNS_FEW,
    TURNS_FEW_FLOOR,
    TURNS_256,
    TURNS_MANY,
    TURNS_MANY_FLOOR,
    GENERATOR_SHARE,
    KIB_FORK,
    KIB_FLOOR,
    KIB_TCPSERVER,
    KIB_SOCAT,
    MACHINE_KIB_FORK,
    MACHINE_KIB_FLOOR,
    SEATING_MANY,
    SEATING_CROWD,
    MIB_MANY,
    MIB_CROWD,
    SHORT_ALONE,
    SHORT_IN_CROWD,
    QUANTITY_COUNT,
} Quantity;

#define ALONE QUANTITY_COUNT

typedef struct {
    Quantity quantity;
    Quantity divisor; /* or ALONE */
    Figure figure;
} Row;

#define PLAIN(quantity, key, what, unit)                                                           \
    {                                                                                              \
        quantity, ALONE,                                                                           \
        {                                                                                          \
            key, what, 0, unit, NO_TARGET, 0                                                       \
        }                                                                                          \
    }
#define RATIO(quantity, divisor, key, what, bound, target)                                         \
    {                                                                                              \
        quantity, divisor,                                                                         \
        {                                                                                          \
            key, what, 0, "times", bound, target                                                   \
        }                                                                                          \
    }

static const Row rows[] = {
    PLAIN(SHORT_FORK, "short_per_s", "Short connections, 64 clients", "a second"),
    PLAIN(SHORT_FLOOR, "short_floor_per_s", "Short connections, the floor", "a second"),
    PLAIN(SHORT_TCPSERVER, "short_tcpserver_per_s", "Short connections, tcpserver", "a second"),
    PLAIN(SHORT_SOCAT, "short_socat_per_s", "Short connections, socat", "a second"),
    RATIO(SHORT_FORK, SHORT_FLOOR, "short_v_floor", "Short connections v the floor", AT_LEAST, 0.8),
    RATIO(SHORT_FORK, SHORT_TCPSERVER, "short_v_tcpserver", "Short connections v tcpserver",
          AT_LEAST, 1.8),
    RATIO(SHORT_FORK, SHORT_SOCAT, "short_v_socat", "Short connections v socat", NO_TARGET, 0),
    PLAIN(TURNS_1, "turns_1_per_s", "Turns, 1 client", "a second"),
    PLAIN(TURNS_4, "turns_4_per_s", "Turns, 4 clients", "a second"),
    PLAIN(TURNS_16, "turns_16_per_s", "Turns, 16 clients", "a second"),
    PLAIN(TURNS_FEW, "turns_64_per_s", "Turns, 64 clients", "a second"),
    PLAIN(TURNS_256, "turns_256_per_s", "Turns, 256 clients", "a second"),
    PLAIN(TURNS_MANY, "turns_1000_per_s", "Turns, 1,000 clients", "a second"),
    RATIO(TURNS_FEW, TURNS_FEW_FLOOR, "turns_64_v_floor", "Turns v the floor, 64 clients", AT_LEAST,
          0.9),
    RATIO(TURNS_MANY, TURNS_MANY_FLOOR, "turns_1000_v_floor", "Turns v the floor, 1,000 clients",
          AT_LEAST, 0.9),
    PLAIN(GENERATOR_SHARE, "generator_percent", "The load generator's part, 64 clients",
          "% of CPU"),
    PLAIN(KIB_FORK, "client_kib", "Memory per idle client", "KiB"),
    PLAIN(KIB_FLOOR, "client_floor_kib", "Memory, the floor", "KiB"),
    PLAIN(KIB_TCPSERVER, "client_tcpserver_kib", "Memory, tcpserver", "KiB"),
    PLAIN(KIB_SOCAT, "client_socat_kib", "Memory, socat", "KiB"),
    RATIO(KIB_FORK, KIB_FLOOR, "memory_v_floor", "Memory v the floor", AT_MOST, 1.3),
    PLAIN(MACHINE_KIB_FORK, "client_machine_kib", "Memory with the kernel's and both sockets",
          "KiB"),
    PLAIN(MACHINE_KIB_FLOOR, "client_floor_machine_kib", "The same for the floor", "KiB"),
    PLAIN(SEATING_MANY, "seat_1000_s", "1,000 clients all in a game", "s"),
    {SEATING_CROWD,
     ALONE,
     {"seat_10000_s", "10,000 clients all in a game", 0, "s", AT_MOST, CROWD_SECONDS}},
    RATIO(SEATING_CROWD, SEATING_MANY, "tenfold_time", "Time at ten times the clients", NO_TARGET,
          0),
    PLAIN(MIB_MANY, "memory_1000_mib", "Memory for 1,000 clients", "MiB"),
    PLAIN(MIB_CROWD, "memory_10000_mib", "Memory for 10,000 clients", "MiB"),
    RATIO(MIB_CROWD, MIB_MANY, "tenfold_memory", "Memory at ten times the clients", NO_TARGET, 0),
    RATIO(SHORT_IN_CROWD, SHORT_ALONE, "short_in_crowd", "Short connections, 10,000 held v none",
          AT_LEAST, 0.6),
};

typedef struct {
    Quantity quantity;
    ServerKind kind;
    Workload workload;
    int clients;
} Race;

static const Race races[] = {
    {SHORT_FLOOR, SERVER_FLOOR, WORKLOAD_CHURN, FEW},
    {SHORT_FORK, SERVER_FORK, WORKLOAD_CHURN, FEW},
    {SHORT_TCPSERVER, SERVER_TCPSERVER, WORKLOAD_CHURN, FEW},
    {SHORT_SOCAT, SERVER_SOCAT, WORKLOAD_CHURN, FEW},
    {TURNS_1, SERVER_FORK, WORKLOAD_PLAY, 1},
    {TURNS_4, SERVER_FORK, WORKLOAD_PLAY, 4},
    {TURNS_16, SERVER_FORK, WORKLOAD_PLAY, 16},
    {TURNS_FEW, SERVER_FORK, WORKLOAD_PLAY, FEW},
    {TURNS_FEW_FLOOR, SERVER_FLOOR, WORKLOAD_PLAY, FEW},
    {TURNS_256, SERVER_FORK, WORKLOAD_PLAY, 256},
    {TURNS_MANY, SERVER_FORK, WORKLOAD_PLAY, MANY},
    {TURNS_MANY_FLOOR, SERVER_FLOOR, WORKLOAD_PLAY, MANY},
};

typedef struct {
    Speed *speed;
    Progress progress;
    int round;
    bool has_room_for_crowd;
    double values[QUANTITY_COUNT]; /* of this round */
    Samples samples[COUNT_OF(rows)];
    int64_t errors;
    LoadResult result;
} Bench;

static LoadPlan plan_for(const Bench *bench, Workload workload, int clients)
{
    LoadPlan plan = plan_default();
    plan.workload = workload;
    plan.clients = clients;
    plan.jobs = bench->speed->run->jobs;
    plan.seed = rng_derive(bench->speed->run->seed.value, (uint64_t)bench->round) >> 1;
    plan.duration = run_seconds;
    plan.warmup = warmup_seconds + warmup_per_client * clients;
    trial_level(&plan);
    return plan;
}

/* Counts the errors of the latest run, and gives its rate. */
static double take_rate(Bench *bench, Workload workload)
{
    const LoadResult *result = &bench->result;
    bench->errors += result_errors(result) + result->failures[FAILURE_LOCAL];
    return result_per_second(result, workload == WORKLOAD_CHURN ? result->games : result->turns);
}

static bool is_installed(ServerKind kind)
{
    Error ignored;
    return (kind != SERVER_TCPSERVER && kind != SERVER_SOCAT) ||
           server_is_available(kind, &ignored);
}

static bool run_races(Bench *bench)
{
    for (size_t i = 0; i < COUNT_OF(races); i++) {
        const Race *race = &races[bench->round % 2 ? COUNT_OF(races) - 1 - i : i];
        const LoadPlan plan = plan_for(bench, race->workload, race->clients);
        if (!is_installed(race->kind)) {
            continue;
        }
        if (!trial_run(race->kind, &plan, &bench->progress, "", &bench->result,
                       &bench->speed->error)) {
            return false;
        }
        bench->values[race->quantity] = take_rate(bench, race->workload);
        if (race->quantity == TURNS_FEW) {
            bench->values[GENERATOR_SHARE] =
                100.0 * bench->result.cpu_seconds / (plan.warmup + plan.duration) / plan.jobs;
        }
    }
    return true;
}

static bool weigh_servers(Bench *bench)
{
    const LoadPlan plan = plan_for(bench, WORKLOAD_IDLE, MANY);
    double *values = bench->values;
    for (ServerKind kind = SERVER_FORK; kind <= SERVER_SOCAT; kind++) {
        Footprint footprint;
        if (!is_installed(kind)) {
            continue;
        }
        if (!trial_footprint(kind, &plan, &bench->result, &footprint, &bench->speed->error)) {
            return false;
        }
        take_rate(bench, WORKLOAD_IDLE);
        values[KIB_FORK + kind - SERVER_FORK] = footprint.per_client;
        if (kind == SERVER_FORK) {
            values[MACHINE_KIB_FORK] = footprint.machine_per_client;
            values[MIB_MANY] = footprint.total / KIB_PER_MIB;
            values[SEATING_MANY] = bench->result.all_in_game_seconds;
        } else if (kind == SERVER_FLOOR) {
            values[MACHINE_KIB_FLOOR] = footprint.machine_per_client;
        }
    }
    return true;
}

static bool churn(Bench *bench, const Server *server, Quantity quantity)
{
    LoadPlan plan = plan_for(bench, WORKLOAD_CHURN, FEW);
    plan.address = server->address;
    plan.unchecked = false;
    const bool ran =
        generator_run(&plan, &bench->progress, "", &bench->result, &bench->speed->error);
    bench->values[quantity] = take_rate(bench, WORKLOAD_CHURN);
    return ran;
}

static bool face_crowd(Bench *bench, const Server *server)
{
    const LoadPlan plan = {.address = server->address, .clients = CROWD};
    Generator *crowd =
        churn(bench, server, SHORT_ALONE) ? trial_hold(&plan, &bench->speed->error) : NULL;
    if (!crowd) {
        return false;
    }
    bool ran = true;
    if (generator_await_players(crowd, CROWD)) {
        ran = churn(bench, server, SHORT_IN_CROWD);
        bench->values[MIB_CROWD] = census_of_group(server->process.pid).kib / KIB_PER_MIB;
    }
    generator_finish(crowd, &bench->result);
    take_rate(bench, WORKLOAD_IDLE);
    bench->errors += bench->result.unserved;
    bench->values[SEATING_CROWD] = bench->result.all_in_game_seconds;
    return ran;
}

static bool run_round(Bench *bench)
{
    for (int i = 0; i < QUANTITY_COUNT; i++) {
        bench->values[i] = NAN;
    }
    bool ran = run_races(bench) && weigh_servers(bench);
    if (ran && bench->has_room_for_crowd) {
        Server server;
        const ServerPlan plan = {.kind = SERVER_FORK, .clients = CROWD + FEW};
        ran = server_launch(&server, &plan, &bench->speed->error);
        if (ran) {
            ran = face_crowd(bench, &server);
            server_stop(&server);
        }
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const double divisor = rows[i].divisor == ALONE ? 1.0 : bench->values[rows[i].divisor];
        samples_add(&bench->samples[i], bench->values[rows[i].quantity] / divisor);
    }
    return ran;
}

static Spread spread_of(const Bench *bench, Quantity quantity)
{
    size_t row = 0;
    while (rows[row].quantity != quantity || rows[row].divisor != ALONE) {
        row++;
    }
    return samples_spread(&bench->samples[row]);
}

static bool is_on_curve(const Race *race)
{
    return race->kind == SERVER_FORK && race->workload == WORKLOAD_PLAY;
}

static void report_saturation(const Bench *bench)
{
    Chart chart = {.title = "Where the forking server saturates",
                   .x = {.label = "clients", .logarithmic = true},
                   .y = {.label = "turns a second", .from_zero = true}};
    chart_add_series(&chart, "", SERIES_LINE_POINTS);
    double peak = NAN;
    for (size_t i = 0; i < COUNT_OF(races); i++) {
        if (is_on_curve(&races[i])) {
            const Spread rate = spread_of(bench, races[i].quantity);
            chart_add_range(&chart, races[i].clients, rate.median, rate.low, rate.high);
            peak = fmax(peak, rate.median);
        }
    }
    double clients = NAN;
    for (size_t i = 0; i < COUNT_OF(races); i++) {
        if (is_on_curve(&races[i]) &&
            spread_of(bench, races[i].quantity).median >= nearly_all * peak) {
            clients = fmin(clients, races[i].clients);
        }
    }
    speed_add(bench->speed, (Figure){.key = "peak_turns_per_s",
                                     .what = "Turns at the peak",
                                     .value = peak,
                                     .unit = "a second"});
    speed_add(bench->speed, (Figure){.key = "saturation_clients",
                                     .what = "Within 10% of the peak from",
                                     .value = clients,
                                     .unit = "clients"});
    report_chart(&bench->speed->report, "saturation", &chart);
}

static void report_rows(const Bench *bench)
{
    static const Column columns[] = {
        {"key", "Figure"}, {"median", "Median"}, {"low", "Lowest"}, {"high", "Highest"}};
    Table spreads = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Spread spread = samples_spread(&bench->samples[i]);
        Figure figure = rows[i].figure;
        figure.value = spread.median;
        speed_add(bench->speed, figure);
        table_add_text(&spreads, figure.key);
        table_add_double(&spreads, spread.median, 3);
        table_add_double(&spreads, spread.low, 3);
        table_add_double(&spreads, spread.high, 3);
    }
    speed_add(bench->speed, (Figure){.key = "errors",
                                     .what = "Errors in all runs, the 10,000 too",
                                     .value = (double)bench->errors,
                                     .unit = "errors",
                                     .bound = AT_MOST});
    report_data(&bench->speed->report, "spread", &spreads);
    report_saturation(bench);
}

bool measure_server(Speed *speed)
{
    Bench *bench = calloc(1, sizeof *bench);
    if (!bench) {
        return error_out_of_memory(&speed->error);
    }
    bench->speed = speed;
    bench->progress = progress_start(speed->run->quiet);
    bench->has_room_for_crowd = generator_reserve(CROWD + 2 * FEW, speed->run->jobs, &speed->error);
    if (!bench->has_room_for_crowd) {
        report_say(&speed->report, "Left out: %s.", speed->error.text);
    }
    report_say(&speed->report, "Medians of %d round%s, with the sandbox on and no log.",
               speed->rounds, text_plural(speed->rounds));
    bool ran = true;
    for (; ran && bench->round < speed->rounds; bench->round++) {
        ran = run_round(bench);
    }
    report_rows(bench);
    free(bench);
    return ran;
}
