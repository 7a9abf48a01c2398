/* hunch-sim-mpi with several ranks on this machine, over shared memory. */
#include "tests/support/expect.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

#include <signal.h>
#include <stdlib.h>

#define MPI(ranks, ...)                                                                            \
    ARGV("sh", source_path("tests/mpi/local-mpirun.sh"), "-n", ranks, built_path("hunch-sim-mpi"), \
         __VA_ARGS__)

static void expect_success(const char *const *argv)
{
    const Outcome outcome = run(argv, NULL);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
}

static void expect_same(const char *name)
{
    const char *alone = scratch_read(scratch_text("alone/%s", name));
    cr_expect(occurrences(alone, "\n") > 50);
    cr_expect(strcmp(alone, scratch_read(scratch_text("ranks/%s", name))) == 0, "%s differs", name);
}

/* Each copy of the bot notes its rank and the id of the process that started its keeper. */
static const char *noting_bot(void)
{
    setenv("BOT", source_path("sim/examples/subhunt_bot.py"), 1);
    return "mine=cut -d' ' -f4 /proc/$PPID/stat >rank$OMPI_COMM_WORLD_RANK; exec python3 \"$BOT\"";
}

Test(mpi, a_tournament_gives_the_bytes_of_one_process_and_one_report)
{
    expect_success(ARGV("hunch-sim", "tournament", "--games", "3000", "--seed", "5", "--out",
                        "alone", "--jobs", "1"));
    json_t *json = run_json(MPI("4", "tournament", "--games", "3000", "--seed", "5", "--out",
                                "ranks", "--jobs", "2", "--json"));
    cr_expect_eq(json_number_at(json, "pairs.0.wins") + json_number_at(json, "pairs.0.losses") +
                     json_number_at(json, "pairs.0.draws"),
                 3000);
    expect_same("games.csv");
    expect_same("tournament_shots.csv");
}

Test(mpi, no_send_relies_on_buffering)
{
    expect_success(
        ARGV("hunch-sim", "tournament", "--games", "3000", "--seed", "5", "--out", "alone"));
    expect_success(ARGV("sh", source_path("tests/mpi/local-mpirun.sh"), "-n", "3",
                        built_path("fakes/unbuffered_sim"), "tournament", "--games", "3000",
                        "--seed", "5", "--out", "ranks", "--jobs", "2"));
    expect_same("games.csv");
}

Test(mpi, a_population_is_that_of_one_process)
{
    expect_success(ARGV("hunch-sim", "solve", "--digits", "3", "--population", "300", "--seed", "5",
                        "--out", "alone"));
    expect_success(
        MPI("3", "solve", "--digits", "3", "--population", "300", "--seed", "5", "--out", "ranks"));
    expect_same("solve_population.csv");
}

Test(mpi, a_proof_has_the_total_of_one_process_and_goes_on_with_other_ranks)
{
    json_t *json = run_json(MPI("3", "optimal", "--repeats", "guesses", "--jobs", "2", "--time",
                                "0.3", "--checkpoint", "saved", "--json"));
    cr_expect_leq(json_number_at(json, "lower_bound"), json_number_at(json, "total"));
    json = run_json(MPI("2", "optimal", "--repeats", "guesses", "--jobs", "1", "--checkpoint",
                        "saved", "--tree", "tree", "--json"));
    cr_expect(json_is_true(json_at(json, "resumed")) && json_is_true(json_at(json, "proven")));
    json_t *alone = run_json(ARGV("hunch-sim", "optimal", "--repeats", "guesses", "--json"));
    json_t *replayed = run_json(ARGV("hunch-sim", "verify", "tree", "--json"));
    cr_expect_eq(json_number_at(replayed, "total"), json_number_at(alone, "total"));

    json = run_json(ARGV("sh", source_path("tests/mpi/local-mpirun.sh"), "-n", "3",
                         built_path("fakes/unbuffered_sim"), "optimal", "--jobs", "1", "--json"));
    cr_expect(json_is_true(json_at(json, "proven")) && json_number_at(json, "total") == 26274);
}

Test(mpi, ranks_prove_the_least_worst_case)
{
    json_t *json = run_json(MPI("2", "optimal", "--objective=worst", "--symbols=6", "--repeats=all",
                                "--jobs=1", "--json"));
    cr_expect(json_is_true(json_at(json, "proven")) && json_number_at(json, "at_worst") == 539);
}

Test(mpi, a_run_that_lost_a_rank_resumes_with_any_number_of_ranks)
{
    expect_success(ARGV("hunch-sim", "tournament", "--players", "classic", "--bot", noting_bot(),
                        "--games", "3000", "--seed", "5", "--out", "alone"));
    Child *broken =
        child_start(MPI("3", "tournament", "--players", "classic", "--bot", noting_bot(), "--games",
                        "3000", "--seed", "5", "--out", "ranks"));
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    while (!scratch_exists("rank2") || !strchr(scratch_read("rank2"), '\n')) {
        cr_assert_lt(clock_now(), deadline, "rank 2 started no bot");
        clock_sleep(MILLISECOND);
    }
    const pid_t rank = (pid_t)strtol(scratch_read("rank2"), NULL, 10);
    cr_assert(rank > 1 && kill(rank, SIGKILL) == 0);
    cr_expect_neq(child_finish(broken, 0).status, 0);
    cr_expect_lt(occurrences(scratch_read("ranks/games.csv"), "\n"), 3000);

    expect_success(MPI("2", "tournament", "--resume", "--out", "ranks"));
    expect_same("games.csv");
}

Test(mpi, an_error_is_told_once_and_names_the_rank_that_had_it)
{
    Outcome outcome = run(MPI("3", "tournament", "--size", "2"), NULL);
    cr_expect_eq(outcome.status, 2);
    cr_expect_eq(occurrences(outcome.err, "--size '2'"), 1);

    noting_bot();
    outcome = run(MPI("2", "tournament", "--players", "classic", "--games", "100000", "--bot",
                      "local=[ $OMPI_COMM_WORLD_RANK = 0 ] && exec python3 \"$BOT\""),
                  NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "rank 1: ");
}

Test(mpi, a_league_and_its_extension_give_the_bytes_of_one_process)
{
    require_sandbox();
    expect_success(ARGV("sh", "-c",
                        "mkdir in; cp \"$HUNCH_BUILD/examples/subhunt_bot\" in/ann; cp in/ann late;"
                        "printf '#!/bin/sh\\nread l; echo NEW; read l' >in/bob; chmod +x in/bob"));
#define LEAGUE "tournament", "--bots=in", "--players=random", "--seed=5", "--move-time=100000"
    expect_success(ARGV("hunch-sim", LEAGUE, "--games=35", "--out=alone"));
    expect_success(MPI("3", LEAGUE, "--games=35", "--out=ranks", "--jobs=1"));
    expect_same("games.csv");
    expect_same("games.moves");

    /* An extension draws its own seed, so one process plays the same games again by --resume. */
    expect_success(ARGV("mv", "late", "in"));
    json_t *json =
        run_json(MPI("2", LEAGUE, "--games=40", "--extend", "--out=ranks", "--jobs=2", "--json"));
    cr_expect_eq(json_number_at(json, "games"), 20 + 3 * 40);
    cr_expect_str_eq(json_string_value(json_at(json, "absent.0.name")), "bob");
    expect_success(ARGV("sh", "-c", "rm -r in; cp -R ranks/entries ranks/games.json alone"));
    expect_success(ARGV("hunch-sim", "tournament", "--resume", "--out=alone"));
    expect_same("games.csv");
    expect_same("games.moves");
}

Test(mpi, a_league_without_a_folder_reaches_every_rank_of_this_machine)
{
    require_sandbox();
    expect_success(ARGV("sh", "-c", "mkdir in; cp \"$HUNCH_BUILD/examples/subhunt_bot\" in/ann"));
    json_t *alone = run_json(ARGV("hunch-sim", LEAGUE, "--games=60", "--json"));
    json_t *ranks = run_json(MPI("2", LEAGUE, "--games=60", "--jobs=1", "--json"));
    cr_expect(json_equal(json_at(alone, "pairs"), json_at(ranks, "pairs")));
    cr_expect_eq(json_array_size(json_at(ranks, "forfeits")), 0);
}
