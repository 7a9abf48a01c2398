/* subhuntd against the bare floor and its peers, and under a crowd of idle clients. A ratio is
 * taken within its round, and the table shows the median of the rounds. */
#include "bench/compare/comparison.h"
#include "bench/speed/crowd.h"
#include "bench/speed/sections.h"

#include <math.h>

/* The numbers of clients. */
enum { FEW = 64, SEVERAL = 256, MANY = 1000, CROWD = 10000 };

/* Of the forking subhuntd, unless another server is named. Where several servers have a quantity,
 * they follow each other as in ServerKind. */
typedef enum {
    SHORT_FORK,
    SHORT_FLOOR,
    SHORT_TCPSERVER,
    SHORT_SOCAT,
    TURNS_1,
    TURNS_4,
    TURNS_16,
    TURNS_FEW,
    TURNS_FEW_FLOOR,
    TURNS_SEVERAL,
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
} ServerQuantity;

#define ALONE QUANTITY_COUNT

typedef struct {
    ServerQuantity quantity;
    ServerQuantity divisor; /* or ALONE */
    Figure figure;
} FigureRow;

/* Versions of clang-format disagree about a macro that is an initialiser. */
/* clang-format off */
#define PLAIN(quantity, key, what, unit) {quantity, ALONE, {key, what, 0, unit, NO_TARGET, 0}}
#define RATIO(quantity, divisor, key, what, bound, target) \
    {quantity, divisor, {key, what, 0, "times", bound, target}}
/* clang-format on */

static const FigureRow rows[] = {
    PLAIN(SHORT_FORK, "short_per_s", "Short connections, 64 clients", "a second"),
    PLAIN(SHORT_FLOOR, "short_floor_per_s", "Short connections, the floor", "a second"),
    PLAIN(SHORT_TCPSERVER, "short_tcpserver_per_s", "Short connections, tcpserver", "a second"),
    PLAIN(SHORT_SOCAT, "short_socat_per_s", "Short connections, socat", "a second"),
    RATIO(SHORT_FORK, SHORT_FLOOR, "short_v_floor", "Short connections v the floor", AT_LEAST,
          0.85),
    RATIO(SHORT_FORK, SHORT_TCPSERVER, "short_v_tcpserver", "Short connections v tcpserver",
          AT_LEAST, 1.8),
    RATIO(SHORT_FORK, SHORT_SOCAT, "short_v_socat", "Short connections v socat", NO_TARGET, 0),
    PLAIN(TURNS_1, "turns_1_per_s", "Turns, 1 client", "a second"),
    PLAIN(TURNS_4, "turns_4_per_s", "Turns, 4 clients", "a second"),
    PLAIN(TURNS_16, "turns_16_per_s", "Turns, 16 clients", "a second"),
    PLAIN(TURNS_FEW, "turns_64_per_s", "Turns, 64 clients", "a second"),
    PLAIN(TURNS_SEVERAL, "turns_256_per_s", "Turns, 256 clients", "a second"),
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
    {SEATING_CROWD, ALONE, {"seat_10000_s", "10,000 clients all in a game", 0, "s", AT_MOST, 5}},
    RATIO(SEATING_CROWD, SEATING_MANY, "tenfold_time", "Time at ten times the clients", NO_TARGET,
          0),
    PLAIN(MIB_MANY, "memory_1000_mib", "Memory for 1,000 clients", "MiB"),
    PLAIN(MIB_CROWD, "memory_10000_mib", "Memory for 10,000 clients", "MiB"),
    RATIO(MIB_CROWD, MIB_MANY, "tenfold_memory", "Memory at ten times the clients", NO_TARGET, 0),
    RATIO(SHORT_IN_CROWD, SHORT_ALONE, "short_in_crowd", "Short connections, 10,000 held v none",
          AT_LEAST, 0.6),
};

/* One comparison, of the servers from SERVER_FORK to `last`. */
typedef struct {
    ServerQuantity quantity; /* that of the first server */
    WorkloadKind workload;
    int clients;
    ServerKind last;
} RateRow;

static const RateRow short_connections = {SHORT_FORK, WORKLOAD_CHURN, FEW, SERVER_SOCAT};
static const RateRow curve[] = {
    {TURNS_1, WORKLOAD_PLAY, 1, SERVER_FORK},
    {TURNS_4, WORKLOAD_PLAY, 4, SERVER_FORK},
    {TURNS_16, WORKLOAD_PLAY, 16, SERVER_FORK},
    {TURNS_FEW, WORKLOAD_PLAY, FEW, SERVER_FLOOR},
    {TURNS_SEVERAL, WORKLOAD_PLAY, SEVERAL, SERVER_FORK},
    {TURNS_MANY, WORKLOAD_PLAY, MANY, SERVER_FLOOR},
};

typedef struct {
    Speed *speed;
    Samples samples[QUANTITY_COUNT]; /* one for each round */
    int64_t errors;
    Comparison comparison; /* the latest */
} ServerBench;

/* Even the work of checking is left out, so that the floor and subhuntd get just the same. */
static LoadPlan plan_for(const Speed *speed, WorkloadKind workload, int clients)
{
    LoadPlan plan = plan_default();
    plan.workload = workload;
    plan.clients = clients;
    plan.jobs = speed->run->jobs;
    plan.seed = speed->run->seed.value;
    plan.duration = 1;
    plan.warmup = 0.15 + 0.0006 * clients;
    plan.unchecked = true;
    trial_equalize(&plan);
    return plan;
}

static bool is_missing_peer(ServerKind kind)
{
    Error ignored;
    return catalog_server(kind)->package && !catalog_is_installed(catalog_server(kind), &ignored);
}

static void measure_rates(ServerBench *bench, const RateRow *row)
{
    Speed *speed = bench->speed;
    if (!speed->ok) {
        return;
    }
    Comparison *comparison = &bench->comparison;
    *comparison = (Comparison){.plan = plan_for(speed, row->workload, row->clients),
                               .counts = {{row->clients}, 1},
                               .repeats = speed->rounds,
                               .rates_only = true};
    Samples *targets[SERVER_KINDS] = {0};
    for (ServerKind kind = SERVER_FORK; kind <= row->last; kind++) {
        if (!is_missing_peer(kind)) {
            targets[comparison->server_count] = &bench->samples[row->quantity + kind - SERVER_FORK];
            comparison->servers[comparison->server_count++].program = catalog_server(kind);
        }
    }
    Progress progress = progress_start(speed->run->quiet);
    speed_require(speed, comparison_run(comparison, &progress), "interrupted");
    int64_t errors = 0;
    for (int i = 0; i < SERVER_KINDS && targets[i]; i++) {
        const ComparedServer *server = &comparison->servers[i];
        const ComparisonEntry *entry = &server->entries[0];
        speed_require(speed, !server->dropped_out, comparison->verdict.reasons[0].text);
        *targets[i] =
            entry->samples[row->workload == WORKLOAD_CHURN ? METRIC_CONNECTIONS : METRIC_TURNS];
        errors += entry->errors;
    }
    bench->errors += MAX(errors, comparison->verdict.count);
    if (row->quantity == TURNS_FEW) {
        bench->samples[GENERATOR_SHARE] = comparison->servers[0].entries[0].generator_percent;
    }
}

static void measure_memory(ServerBench *bench, ServerKind kind)
{
    Speed *speed = bench->speed;
    const LoadPlan plan = plan_for(speed, WORKLOAD_IDLE, MANY);
    LoadResult *result = &bench->comparison.latest;
    ServerMemory memory;
    if (!speed->ok || is_missing_peer(kind)) {
        return;
    }
    speed->ok = trial_memory(catalog_server(kind), &plan, result, &memory, &speed->error);
    bench->errors += result_errors(result) + result->failures[FAILURE_LOCAL];
    spread_add(&bench->samples[KIB_FORK + kind - SERVER_FORK], memory.per_client);
    if (kind == SERVER_FORK) {
        spread_add(&bench->samples[MACHINE_KIB_FORK], memory.machine_per_client);
        spread_add(&bench->samples[MIB_MANY], memory.total / KIB_PER_MIB);
        spread_add(&bench->samples[SEATING_MANY], result->all_in_game_seconds);
    } else if (kind == SERVER_FLOOR) {
        spread_add(&bench->samples[MACHINE_KIB_FLOOR], memory.machine_per_client);
    }
}

static void measure_crowd(ServerBench *bench)
{
    LoadPlan churn = plan_for(bench->speed, WORKLOAD_CHURN, FEW);
    churn.unchecked = false;
    const CrowdFigures crowd = crowd_measure(bench->speed, CROWD, churn);
    spread_add(&bench->samples[SHORT_ALONE], crowd.short_alone);
    spread_add(&bench->samples[SHORT_IN_CROWD], crowd.short_in_crowd);
    spread_add(&bench->samples[SEATING_CROWD], crowd.seating_seconds);
    spread_add(&bench->samples[MIB_CROWD], crowd.mib);
    bench->errors += crowd.errors;
}

static Samples samples_of(const ServerBench *bench, ServerQuantity quantity, ServerQuantity divisor)
{
    const Samples *samples = &bench->samples[quantity];
    if (divisor == ALONE) {
        return *samples;
    }
    Samples ratios = {0};
    for (int i = 0; i < MIN(samples->count, bench->samples[divisor].count); i++) {
        spread_add(&ratios, samples->values[i] / bench->samples[divisor].values[i]);
    }
    return ratios;
}

static void report_saturation(const ServerBench *bench)
{
    Speed *speed = bench->speed;
    Chart chart = {.title = "Where subhuntd saturates, with Submarine Hunter on 7 by 7",
                   .x = {.label = "clients", .logarithmic = true},
                   .y = {.label = "turns a second", .from_zero = true}};
    chart_add_series(&chart, "", SERIES_LINE_POINTS);
    double medians[COUNT_OF(curve)];
    double peak = NAN;
    for (size_t i = 0; i < COUNT_OF(curve); i++) {
        const SampleSpread rate = spread_of_samples(&bench->samples[curve[i].quantity]);
        chart_add_range(&chart, curve[i].clients, rate.median, rate.low, rate.high);
        medians[i] = rate.median;
        peak = fmax(peak, rate.median);
    }
    size_t knee = 0;
    while (medians[knee] < 0.9 * peak) {
        knee++;
    }
    speed_add_plain(speed, "peak_turns_per_s", "Turns at the peak", peak, "a second");
    speed_add_plain(speed, "saturation_clients", "Within 10% of the peak from", curve[knee].clients,
                    "clients");
    report_chart(&speed->report, "saturation", &chart);
}

static void report_rows(const ServerBench *bench)
{
    Speed *speed = bench->speed;
    static const Column columns[] = {
        {"key", "Figure"}, {"median", "Median"}, {"low", "Lowest"}, {"high", "Highest"}};
    Table spreads = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Samples samples = samples_of(bench, rows[i].quantity, rows[i].divisor);
        const SampleSpread spread = spread_of_samples(&samples);
        speed_add_rounds(speed, rows[i].figure, &samples);
        table_add_text(&spreads, rows[i].figure.key);
        table_add_double(&spreads, spread.median, 3);
        table_add_double(&spreads, spread.low, 3);
        table_add_double(&spreads, spread.high, 3);
    }
    report_data(&speed->report, "spread", &spreads);
    speed_add(speed, (Figure){"errors", "Errors in all runs, the 10,000 too", (double)bench->errors,
                              "errors", AT_MOST, 0});
}

void measure_server(Speed *speed)
{
    Error shortage;
    const bool with_crowd = generator_reserve(CROWD + 2 * FEW, speed->run->jobs, &shortage);
    if (!with_crowd) {
        report_say(&speed->report, "Left out: %s.", shortage.text);
    }
    report_say(&speed->report, "Medians of %d round%s, with the sandbox on and no log.",
               speed->rounds, text_plural(speed->rounds));
    ServerBench *bench = calloc(1, sizeof *bench);
    if (!bench) {
        speed->ok = error_out_of_memory(&speed->error);
        return;
    }
    bench->speed = speed;
    measure_rates(bench, &short_connections);
    for (size_t i = 0; i < COUNT_OF(curve); i++) {
        measure_rates(bench, &curve[i]);
    }
    /* The peers are slow to fill, and memory hardly varies, so they are measured once. */
    measure_memory(bench, SERVER_TCPSERVER);
    measure_memory(bench, SERVER_SOCAT);
    for (int round = 0; round < speed->rounds; round++) {
        measure_memory(bench, SERVER_FORK);
        measure_memory(bench, SERVER_FLOOR);
        if (with_crowd) {
            measure_crowd(bench);
        }
    }
    if (speed->ok) {
        report_rows(bench);
        report_saturation(bench);
    }
    free(bench);
}
