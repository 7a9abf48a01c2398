/* Bots in a tournament. Each is a real program, run by the real command. */
#include "os/cpu/cores.h"
#include "subhunt/match.h"
#include "tests/support/expect.h"
#include "tests/support/server.h"
#include "tests/support/tournament.h"

#include <math.h>
#include <signal.h>

static const char *entry(const char *name, const char *command)
{
    return scratch_text("--bot=%s=%s", name, command);
}

/* In how many games of a pair bad_bot shows its vice, with --seed 1, as the pair's second player.
 */
static int vicious_games(int pair, int pairs, int rounds)
{
    int count = 0;
    for (int round = 0; round < rounds; round++) {
        const int index = round * pairs + pair;
        const Match match = {.seed = rng_derive(1, (uint64_t)index)};
        count += (int)(match_seat_seed(&match, round % 2 == 0 ? SEAT_SECOND : SEAT_FIRST) % 2);
    }
    cr_assert(count > 0 && count < rounds, "the test needs games of both kinds");
    return count;
}

#define AGAINST_RANDOM "--gauntlet", "random", "--players", "none", "--seed", "1", "--json"

Test(bots, the_examples_play_the_same_games_for_any_jobs_with_one_copy_each)
{
    for (int jobs = 1; jobs <= 2; jobs++) {
        const char *counted =
            scratch_text("echo >>starts%d; %s", jobs, example_command("subhunt_bot"));
        json_t *json = run_json(
            TOURNAMENT(entry("c", counted), entry("py", example_command("subhunt_bot.py")),
                       "--players", "random", "--games", "10", "--seed", "1", PATIENT, "--json",
                       "--jobs", scratch_text("%d", jobs), "--out", scratch_text("j%d", jobs)));
        cr_expect_eq(json_array_size(json_at(json, "forfeits")), 0);
        cr_expect_str_eq(json_text_at(json, "ratings.2.name"), "random");
        cr_expect_eq(occurrences(scratch_read(scratch_text("starts%d", jobs)), "\n"), jobs);
    }
    expect_same_run("j1", "j2");
}

Test(bots, one_that_does_not_start_stops_the_run_and_spares_the_old_one)
{
    run_json(TOURNAMENT("--players", "classic,random", "--games", "2", "--json", "--out", "out"));
    const char *games = scratch_read("out/games.csv");
    const char *const cases[][3] = {
        {"./absent", "100000", "./absent: No such file"},
        {"echo Welcome; cat", "100000", "said 'Welcome'"},
        {"sleep 100", "100", "gave no answer within 100 ms"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i += row_step()) {
        const Outcome outcome =
            run(TOURNAMENT(entry("mine", cases[i][0]), "--start-time", cases[i][1], "--move-time",
                           "1", "--out", "out", "--overwrite"),
                NULL);
        cr_expect_eq(outcome.status, 1);
        cr_expect_str_eq(outcome.out, "");
        expect_contains(outcome.err, "the bot mine did not start");
        expect_contains(outcome.err, cases[i][2]);
        cr_expect_eq(occurrences(outcome.err, "flush"), i == 2);
    }
    cr_expect_str_eq(scratch_read("out/games.csv"), games);
}

Test(bots, a_start_gets_longer_than_a_move_and_a_failed_restart_forfeits)
{
    json_t *json = run_json(TOURNAMENT(
        "--bot=slow=mkdir once && sleep 0.3 && echo NEW && cat >/dev/null", AGAINST_RANDOM,
        "--games", "3", "--jobs", "1", "--move-time", "50", "--start-time", "100000"));
    cr_expect_str_eq(json_text_at(json, "forfeits.0.reason"), "start");
    cr_expect_eq(json_number_at(json, "forfeits.0.games"), 2);
    cr_expect_str_eq(json_text_at(json, "forfeits.1.detail"), "gave no answer within 50 ms");
}

Test(bots, each_vice_forfeits_its_own_games_with_the_reason_and_no_others)
{
    const char *const cases[][3] = {
        {"crash", "crash", "signal 11 (Segmentation fault); its last words on stderr: about to"},
        {"exit", "crash", "exited with status 3"},
        {"say 'FIRE 7 0'", "illegal", "said 'FIRE 7 0': that is off the board"},
        {"say NEW", "illegal", "a game is going on"},
        {"say \"$(printf 'h\\033\\200i')\"", "malformed", "said 'h??i': unknown word"},
        {"endless x", "malformed", "more than 1024 bytes"},
        {"say quit", "quit", "said QUIT"},
    };
    enum { COUNT = COUNT_OF(cases) };
    const char *bots[COUNT];
    for (int i = 0; i < COUNT; i++) {
        bots[i] = entry(scratch_text("bot%d", i), bad_bot_command(cases[i][0]));
    }
    json_t *json =
        run_json(TOURNAMENT(AGAINST_RANDOM, PATIENT, "--games", "10", "--out", "out", bots[0],
                            bots[1], bots[2], bots[3], bots[4], bots[5], bots[6]));
    cr_assert_eq(json_array_size(json_at(json, "forfeits")), COUNT);
    int forfeits = 0;
    for (int i = 0; i < COUNT; i++) {
        json_t *forfeit = json_at(json, scratch_text("forfeits.%d", i));
        const int count = vicious_games(i, COUNT, 10);
        cr_expect_str_eq(json_text_at(forfeit, "reason"), cases[i][1]);
        expect_contains(json_text_at(forfeit, "detail"), cases[i][2]);
        cr_expect_eq(json_number_at(forfeit, "games"), count);
        cr_expect_eq(json_number_at(json, scratch_text("pairs.%d.forfeits_b", i)), count);
        cr_expect_eq(json_number_at(json, scratch_text("pairs.%d.forfeits_a", i)), 0);
        forfeits += count;
    }
    cr_expect_eq(occurrences(scratch_read("out/games.csv"), ",forfeit,"), forfeits);
    expect_contains(scratch_read("out/index.html"), "(crash). In game");
    const char *number = scratch_text("%.0f", json_number_at(json, "forfeits.1.first_game"));
    expect_contains(run(ARGV("hunch-sim", "replay", "out", number), NULL).out,
                    "bot1 forfeits (crash): it exited with status 3");
}

Test(bots, a_late_answer_or_a_stream_of_blank_lines_is_a_timeout_and_spoils_no_later_game)
{
    /* A bot that exits instead loses the same games at the same turn. */
    const char *const vices[] = {"exit", "late", "endless '\n'"};
    Child *runs[COUNT_OF(vices)];
    for (size_t i = 0; i < COUNT_OF(vices); i++) {
        runs[i] =
            child_start(TOURNAMENT(AGAINST_RANDOM, entry("bot", bad_bot_command(vices[i])),
                                   "--games", "9", "--jobs", "1", "--out", scratch_text("%zu", i)));
    }
    for (size_t i = 0; i < COUNT_OF(vices); i++) {
        cr_expect_eq(child_finish(runs[i], 0).status, 0);
        cr_expect_eq(occurrences(scratch_read(scratch_text("%zu/games.csv", i)), ",timeout\n"),
                     i == 0 ? 0 : vicious_games(0, 1, 9));
        cr_expect_str_eq(scratch_read(scratch_text("%zu/tournament_shots.csv", i)),
                         scratch_read("0/tournament_shots.csv"));
    }
}

Test(bots, a_flood_of_stderr_costs_no_game_and_the_log_is_bounded)
{
    json_t *json = run_json(TOURNAMENT(AGAINST_RANDOM, entry("loud", bad_bot_command("flood")),
                                       PATIENT, "--size", "3", "--games", "240", "--out", "out"));
    cr_expect_eq(json_array_size(json_at(json, "forfeits")), 0);
    const char *log = scratch_read("out/games.2.log");
    expect_contains(log, "[loud, game ");
    expect_contains(log, "thinking very hard");
    cr_expect_eq(occurrences(log, "[the log is full"), 1);
    cr_expect_lt(strlen(log), 1100000);
}

Test(bots, one_that_ends_after_each_game_is_restarted_with_a_warning_and_its_children_are_killed)
{
    Channel *lifeline = lifeline_open();
    const char *command =
        scratch_text("exec 9>lifeline; sleep 300 >/dev/null & %s", bad_bot_command("once"));
    const Outcome outcome =
        run(TOURNAMENT(AGAINST_RANDOM, entry("brief", command), PATIENT, "--games", "4"), NULL);
    cr_expect_eq(outcome.status, 0);
    expect_contains(outcome.out, "\"forfeits\": []");
    cr_expect_eq(occurrences(outcome.err, "brief did not say NEW"), 1, "%s", outcome.err);
    expect_lifeline_closes(lifeline);
}

Test(bots, descendants_that_left_the_group_end_after_ctrl_c_and_after_sigkill)
{
    const char *command =
        scratch_text("exec 9>lifeline; (setsid sleep 300 &); timeout 300 sh -c '%s'; true",
                     bad_bot_command("hang"));
    const int signals[] = {SIGKILL, SIGINT};
    for (size_t i = 0; i < COUNT_OF(signals); i += row_step()) {
        Channel *lifeline = lifeline_open();
        Child *child = child_start(TOURNAMENT(AGAINST_RANDOM, entry("deep", command), PATIENT));
        Span sign;
        cr_assert_eq(channel_read(lifeline, clock_after(PATIENCE_SECONDS), &sign), CHANNEL_OK);
        child_finish(child, signals[i]);
        expect_lifeline_closes(lifeline);
    }
}

/* A run whose bot lowers the referee's limit on open files whenever it starts. */
static Outcome run_with_limit(const char *limit)
{
    const char *command =
        scratch_text("prlimit --pid $(cut -d' ' -f4 /proc/$PPID/stat) --nofile=%s; %s", limit,
                     bad_bot_command("exit"));
    return run(
        TOURNAMENT(AGAINST_RANDOM, entry("mine", command), PATIENT, "--games", "10", "--jobs", "1"),
        NULL);
}

Test(bots, a_lowered_soft_limit_is_raised_and_a_hard_one_stops_the_run_without_a_forfeit)
{
    if (is_under_valgrind()) {
        cr_skip_test("valgrind shows a program a limit of its own");
    }
    json_t *json = json_parse(run_with_limit("8:").out);
    cr_expect_eq(json_array_size(json_at(json, "forfeits")), 1);
    cr_expect_eq(json_number_at(json, "forfeits.0.games"), vicious_games(0, 1, 10));

    const Outcome outcome = run_with_limit("8:8");
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "ulimit -Hn");
    expect_lacks(outcome.out, "\"start\"");
}

Test(bots, each_job_holds_its_bots_to_a_core_of_its_own_however_openmp_is_bound)
{
    const int jobs = MIN(cores_allowed(), cores_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
    const char *const settings[] = {"OMP_PROC_BIND=false", "OMP_PROC_BIND=true",
                                    "OMP_PLACES=threads"};
    for (size_t i = 0; i < COUNT_OF(settings); i += row_step()) {
        const char *command = scratch_text(
            "grep Cpus_allowed_list /proc/self/status >>cores%zu; %s", i, bad_bot_command(""));
        run_json(ARGV("env", "-u", "OMP_NUM_THREADS", settings[i], built_path("hunch-sim"),
                      "tournament", AGAINST_RANDOM, entry("mine", command), PATIENT, "--games",
                      scratch_text("%d", 2 * jobs)));
        const char *distinct = run(ARGV("sort", "-u", scratch_text("cores%zu", i)), NULL).out;
        cr_expect_eq(occurrences(distinct, "\n"), jobs, "%s", distinct);
        cr_expect_null(strpbrk(distinct, ",-"), "%s", distinct);
    }
}

Test(bots, a_bot_that_thinks_has_its_foe_paused)
{
    /* It answers only once it has seen that, and then surrenders. */
    const char *watcher =
        "while read line; do case $line in"
        "  HELLO*|OVER*) echo NEW ;;"
        "  START*) until grep -q 'State:.[Tt]' /proc/$(cat foe)/status; do sleep 0.02; done;"
        "          echo SURRENDER ;;"
        "esac; done";
    const char *foe = scratch_text("echo $$ >foe; %s", bad_bot_command(""));
    json_t *json =
        run_json(TOURNAMENT(entry("watcher", watcher), entry("foe", foe), "--players", "none",
                            "--games", "2", "--jobs", "1", "--move-time", "20000", "--json"));
    cr_expect_eq(json_array_size(json_at(json, "forfeits")), 0);
    cr_expect_eq(json_number_at(json, "pairs.0.losses"), 2);
}

Test(bots, odd_names_stay_text_and_clean_sweeps_keep_the_ratings_finite)
{
    static const char quitter[] = "echo NEW; while read l; do case $l in START*) echo SURRENDER;; "
                                  "OVER*) echo NEW;; esac; done";
    const Outcome outcome = run(TOURNAMENT(entry("it's_<b>", quitter), entry("@SUM(1)", quitter),
                                           entry("`touch ran`,\"%s\"", quitter), "--players",
                                           "classic", "--games", "4", PATIENT, "--out", "out"),
                                NULL);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    expect_lacks(outcome.out, "nan");
    expect_lacks(outcome.out, "inf");
    cr_expect_not(scratch_exists("out/ran"));
    const char *games = scratch_read("out/games.csv");
    expect_contains(games, "\n1,it's_<b>,'@SUM(1),loss,surrender,0,0,0,\n");
    expect_contains(games, ",\"`touch ran`,\"\"%s\"\"\",");
    expect_contains(scratch_read("out/index.html"), "it&#39;s_&lt;b&gt;");
    expect_lacks(scratch_read("out/index.html"), "<b>");
    expect_contains(scratch_read("out/tournament_cross.svg"), "`touch ran`");

    json_t *json = run_json(TOURNAMENT("--resume", "--out", "out", "--json"));
    cr_expect_str_eq(json_text_at(json, "ratings.0.name"), "classic");
    cr_expect(
        isfinite(json_number_at(json, "ratings.0.elo") + json_number_at(json, "ratings.0.error")));
    cr_expect(json_is_null(json_at(json, "pairs.2.elo")));
    cr_expect(json_is_true(json_at(json, "ratings_tempered")));
}

Test(bots, an_example_plays_against_the_server_through_socat)
{
    const TestServer server = server_start(ARGV("--quiet"));
    scratch_write("bot.sh", example_command("subhunt_bot.py"));
    Child *socat = child_start(
        ARGV("socat", "-v", scratch_text("TCP:%s,nodelay", server.address), "EXEC:sh bot.sh"));
    child_await_errors(socat, "OVER result=");
    expect_lacks(buffer_string(&socat->err), "ERROR");
    process_end(&socat->process);
    cr_expect_eq(child_finish(server.child, SIGTERM).status, 0);
}
