/* A tournament's folder: stopping, resuming, overwriting and replaying. */
#include "tests/support/expect.h"
#include "tests/support/tournament.h"

#include <signal.h>

static void shell(const char *command)
{
    const Outcome outcome = run(ARGV("sh", "-c", command), NULL);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
}

static void expect_refusal(const char *const *argv, const char *message)
{
    const Outcome outcome = run(argv, NULL);
    cr_expect_eq(outcome.status, 1, "%s", message);
    cr_expect_str_eq(outcome.out, "");
    expect_contains(outcome.err, message);
}

/* A run that format 1 wrote: two rounds of a bot, classic and random. Never regenerate it. */
static void copy_fixture(void)
{
    shell("rm -rf old; cp -R \"$HUNCH_SOURCE/tests/fixtures/tournament-1\" old");
}

Test(resume, ctrl_c_or_kill_9_in_mid_game_counts_no_game_leaves_no_bot_and_loses_nothing)
{
    const char *bot =
        scratch_text("--bot=mine=exec 9>lifeline; sleep 300 & %s", bad_bot_command("$(cat vice)"));
#define SETTINGS bot, "--players", "classic,random", "--games", "8", "--seed", "9", PATIENT
    scratch_write("vice", "none");
    run_json(TOURNAMENT(SETTINGS, "--json", "--out", "whole"));

    const int signals[] = {SIGINT, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const char *folder = scratch_text("cut%zu", i);
        scratch_write("vice", "hang");
        Channel *lifeline = lifeline_open();
        Child *child = child_start(TOURNAMENT(SETTINGS, "--jobs", "1", "--out", folder));
        Span sign;
        cr_assert_eq(channel_read(lifeline, clock_after(PATIENCE_SECONDS), &sign), CHANNEL_OK);
        expect_refusal(TOURNAMENT("--resume", "--out", folder), "another tournament is writing");

        const Outcome outcome = child_finish(child, signals[i]);
        expect_lifeline_closes(lifeline);
        const char *games = scratch_read(scratch_text("%s/games.csv", folder));
        expect_lacks(games, ",forfeit,");
        cr_expect_gt(occurrences(games, "\n"), 1);
        if (signals[i] == SIGINT) {
            cr_expect_eq(outcome.status, 1);
            expect_contains(outcome.out, "(unfinished)");
            expect_contains(outcome.err, "--resume goes on");
        }
        scratch_write("vice", "none");
        run_json(TOURNAMENT(SETTINGS, "--resume", "--jobs", "3", "--json", "--out", folder));
        expect_same_run("whole", folder);
    }
}

Test(resume, a_full_disk_tears_a_line_and_a_run_without_a_seed_goes_on_from_there)
{
    /* 900 blocks are more games than the heat maps watch. */
    const Outcome outcome =
        run(ARGV("sh", "-c", "ulimit -f 900; exec \"$0\" \"$@\"", built_path("hunch-sim"),
                 "tournament", "--players", "classic,random", "--size", "3", "--win", "1",
                 "--games", "14000", "--out", "cut"),
            NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "cannot write cut/games.csv");
    cr_expect_gt(occurrences(scratch_read("cut/games.csv"), "\n"), 10001);

    json_t *json = run_json(TOURNAMENT("--resume", "--out", "cut", "--json"));
    cr_expect(json_is_true(json_at(json, "complete")));
    run_json(TOURNAMENT("--players", "classic,random", "--size", "3", "--win", "1", "--games",
                        "14000", "--seed", scratch_text("%.0f", json_number_at(json, "seed")),
                        "--json", "--out", "whole"));
    expect_same_run("whole", "cut");
}

Test(resume, an_sprt_with_a_bot_ends_alike_wherever_either_file_was_cut)
{
    run_json(TOURNAMENT(scratch_text("--bot=c=%s", example_command("subhunt_bot")), "--players",
                        "classic", "--sprt", "0,100.5", "--seed", "1", PATIENT, "--json", "--out",
                        "whole"));
    const char *const cuts[] = {"truncate -s 30 cut/games.csv", "truncate -s 200 cut/games.csv",
                                "truncate -s -1 cut/games.moves", "true"};
    for (size_t i = 0; i < COUNT_OF(cuts); i += row_step()) {
        shell(scratch_text("rm -rf cut; mkdir cut; cp whole/games.* cut; %s", cuts[i]));
        json_t *json = run_json(TOURNAMENT("--resume", "--out", "cut", "--json"));
        cr_expect_str_eq(json_text_at(json, "sprt.verdict"), "H1");
        expect_same_run("whole", "cut");
    }
}

Test(resume, other_settings_are_refused_by_name_and_change_nothing)
{
    copy_fixture();
    const char *games = scratch_read("old/games.csv");
    const char *const cases[][2] = {
        {"--seed=8", "--seed was 7, and is now 8"},
        {"--games=3", "--games was 2, and is now 3"},
        {"--size=4", "--size was 5"},
        {"--move-time=5", "--move-time was 1000"},
        {"--gauntlet=classic", "--gauntlet was false"},
        {"--players=classic", "--players was [{\"name\": \"mine\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i += row_step()) {
        expect_refusal(TOURNAMENT("--resume", "--out", "old", cases[i][0]), cases[i][1]);
    }
    expect_refusal(TOURNAMENT("--resume", "--out", "absent"), "there is no tournament to open");
    /* The players may be given again without the bots, which then come from the folder. */
    run_json(TOURNAMENT("--resume", "--out", "old", "--players=classic,random", "--json"));
    expect_refusal(TOURNAMENT("--out", "old"), "old/games.csv holds an earlier run");
    cr_expect_str_eq(scratch_read("old/games.csv"), games);
}

Test(resume, a_label_keeps_both_runs_and_overwrite_leaves_nothing_of_the_old_one)
{
    copy_fixture();
    run_json(TOURNAMENT("--players", "classic,random", "--games", "1", "--json", "--out", "old",
                        "--label", "more"));
    cr_expect_eq(occurrences(scratch_read("old/games.csv"), "\n"), 7);
    expect_contains(run(ARGV("hunch-sim", "replay", "old", "1", "--label", "more"), NULL).out,
                    "Game 1: classic (A) against random (B).");
    run_json(TOURNAMENT("--players", "classic,random", "--games", "1", "--json", "--out", "old",
                        "--overwrite"));
    cr_expect_eq(occurrences(scratch_read("old/games.csv"), "\n"), 2);
    cr_expect_not(scratch_exists("old/games.moves"));
}

Test(resume, a_folder_of_format_1_still_opens_and_replays_without_its_bot)
{
    copy_fixture();
    json_t *json = run_json(TOURNAMENT("--resume", "--out", "old", "--json"));
    cr_expect_eq(json_number_at(json, "games"), 6);
    cr_expect_str_eq(json_text_at(json, "forfeits.0.detail"), "exited with status 3");

    const Outcome bot_game = run(ARGV("hunch-sim", "replay", "old", "1"), NULL);
    expect_contains(bot_game.out,
                    "Turn 2: B fires at 3,3 and misses. A is at 0,0 and B at 1,3. Hits: 0 to 0.\n"
                    "     0  1  2  3  4\n"
                    "  0  A  .  .  .  .\n"
                    "  1  .  .  .  .  .\n"
                    "  2  .  .  .  .  .\n"
                    "  3  .  B  . [.] .\n");
    expect_contains(bot_game.out, "mine wins, with 2 hits to 0, after 43 turns.");
    json = run_json(ARGV("hunch-sim", "replay", "old", "3", "--json"));
    cr_expect_str_eq(json_text_at(json, "first"), "classic");
    cr_expect_eq(json_array_size(json_at(json, "turns")), 13);
    expect_refusal(ARGV("hunch-sim", "replay", "old", "7"), "no game 7: old/games.csv holds 6");
    cr_expect_eq(run(ARGV("hunch-sim", "replay", "old", "0"), NULL).status, 2);
}

Test(resume, a_mismatch_or_damage_is_named_instead_of_showing_another_game)
{
    const struct {
        const char *edit, *file, *game, *message;
    } cases[] = {
        {"s/\"version\": 1/\"version\": 0/", "json", "3", "version 0 of classic, but this"},
        {"s/\"player\": \"random\"/\"player\": \"gone\"/", "json", "3", "played by gone"},
        {"s/\"format\": 1/\"format\": 2/", "json", "1", "has format 2"},
        {"s/\"size\": 5/\"size\": 500/", "json", "1", "does not hold the settings"},
        {"s/\"seed\": 7/\"seed\": 8/", "json", "3", "does not play out as it is recorded"},
        {"3d", "csv", "3", "line 3 is not a row for game 2"},
        {"1d", "moves", "1", "lacks the moves of game 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i += row_step()) {
        copy_fixture();
        shell(scratch_text("sed -i '%s' old/games.%s", cases[i].edit, cases[i].file));
        const char *games = scratch_read("old/games.csv");
        expect_refusal(ARGV("hunch-sim", "replay", "old", cases[i].game), cases[i].message);
        expect_refusal(TOURNAMENT("--resume", "--out", "old"), cases[i].message);
        cr_expect_str_eq(scratch_read("old/games.csv"), games);
    }
}
