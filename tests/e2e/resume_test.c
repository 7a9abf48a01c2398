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
    shell("rm -rf old; cp -R \"$HUNCH_SOURCE/tests/fixtures/1.0.0/stored/crashed\" old");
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

Test(resume, an_sprt_with_a_bot_ends_alike_wherever_a_kill_fell)
{
    run_json(TOURNAMENT(scratch_text("--bot=c=%s", example_command("subhunt_bot")), "--players",
                        "classic", "--sprt", "0,100.5", "--seed", "1", PATIENT, "--json", "--out",
                        "whole"));
    const char *const cuts[] = {
        "truncate -s 30 games.csv; : >games.moves",
        "sed -i '5,$d' games.csv; sed -i '5,$d' games.moves",
        "sed -i '5,$d' games.csv; sed -i '5,$d' games.moves; truncate -s -9 games.moves",
        "sed -i '5,$d' games.csv; sed -i '4,$d' games.moves; printf 4 >>games.moves",
        "sed -i '5,$d' games.csv; sed -i '4,$d' games.moves; truncate -s -1 games.csv games.moves",
        "truncate -s -2 games.csv",
        "truncate -s -9 games.moves",
        "true",
    };
    for (size_t i = 0; i < COUNT_OF(cuts); i += row_step()) {
        shell(scratch_text("rm -rf cut; mkdir cut; cp whole/games.* cut; cd cut; %s", cuts[i]));
        json_t *json = run_json(TOURNAMENT("--resume", "--out", "cut", "--json"));
        cr_expect_str_eq(json_text_at(json, "sprt.verdict"), "H1");
        expect_same_run("whole", "cut");
    }
}

static const char *fingerprint(void)
{
    return run(ARGV("sh", "-c",
                    "find old -name 'games*' -type f -size -99 | sort | xargs cksum; ls -l "
                    "old/games*"),
               NULL)
        .out;
}

Test(resume, files_that_disagree_by_more_than_a_torn_record_are_left_alone)
{
    const char *const cases[][2] = {
        {"sed -i '2,$d' games.moves", "games.moves lacks the moves of game 2, which is line 3"},
        {"sed -i '$d' games.moves", "lacks the moves of game 5"},
        {"truncate -s 9 games.moves", "lacks the moves of game 1"},
        {"rm games.moves", "cannot read old/games.moves"},
        {"rm games.csv", "cannot open old/games.csv"},
        {": >games.csv", "games.csv ends after game 0, but old/games.moves goes on"},
        {"sed -i '4,$d' games.csv", "ends after game 2, but"},
        {"tail -n 1 games.csv >row; cat row >>games.csv", "line 8 has game 6 where game 7 belongs"},
        {"sed -i '$d' games.csv; printf note >>games.csv", "line 7 has been changed"},
        {"truncate -s 2G games.csv", "games.csv: line 8 is longer than 65535 bytes"},
        {"truncate -s 2G games.moves", "games.moves: line 5 is longer than 65535 bytes"},
        {"truncate -s -2 games.csv", "the bot mine"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i += row_step()) {
        copy_fixture();
        shell(scratch_text("cd old; %s", cases[i][0]));
        const char *before = fingerprint();
        expect_refusal(TOURNAMENT("--resume", "--out", "old"), cases[i][1]);
        cr_expect_str_eq(fingerprint(), before, "%s", cases[i][0]);
    }
}

Test(resume, other_line_ends_a_bom_blank_lines_and_a_spreadsheets_spelling_read_like_the_original)
{
    run_json(TOURNAMENT(scratch_text("--bot=c=%s", example_command("subhunt_bot")), "--players",
                        "classic,random", "--games", "2", PATIENT, "--json", "--out", "whole"));
    const char *replay = run(ARGV("hunch-sim", "replay", "whole", "5", "--brief"), NULL).out;
    const char *const filters[] = {
        "tr '\\n' '\\r'",     "sed 's/$/ \\r/'", "sed '1s/^/\\xef\\xbb\\xbf/'",
        "sed '1s/^/\\n/; G'", "head -c -1",      "sed '/^[0-9g][^ ]*,/{s/[^,]*/\"&\"/g; s/,/;/g}'"};
    for (size_t i = 0; i < COUNT_OF(filters); i += row_step()) {
        shell(scratch_text(
            "filter() { %s; }; rm -rf cut; mkdir cut; filter <whole/games.json >cut/games.json;"
            "head -n 5 whole/games.csv | filter >cut/games.csv; head -n 3 whole/games.moves | "
            "filter >cut/games.moves",
            filters[i]));
        const Outcome outcome = run(TOURNAMENT("--resume", "--out", "cut"), NULL);
        expect_contains(outcome.err, "going on after game 4");
        cr_expect_str_eq(scratch_read("cut/games.csv"), scratch_read("whole/games.csv"));
        cr_expect_str_eq(scratch_read("cut/tournament_hides.csv"),
                         scratch_read("whole/tournament_hides.csv"));
        cr_expect_str_eq(run(ARGV("hunch-sim", "replay", "cut", "5", "--brief"), NULL).out, replay);
    }
}

Test(resume, a_bot_of_an_earlier_release_that_forfeited_every_game_keeps_its_place)
{
    copy_fixture();
    shell(
        "cd old; sed -i 's/\"games\": 2/\"games\": 10/' games.json; sed -i '2,$d' games.csv;"
        ": >games.moves; printf '#!/bin/sh\\nread l; echo NEW; read l' >../mine; chmod +x ../mine");
    json_t *json = run_json(TOURNAMENT("--extend", "--games=12", "--out=old", "--json"));
    cr_expect_eq(json_number_at(json, "ratings.2.forfeits"), 24);
    json = run_json(TOURNAMENT("--resume", "--bot=mine=./mine", "--out=old", "--json"));
    cr_expect_eq(json_number_at(json, "ratings.2.forfeits"), 24);
}

Test(resume, a_replay_replaces_only_the_page_of_the_same_game)
{
    copy_fixture();
    for (int i = 0; i < 2; i++) {
        run_json(ARGV("hunch-sim", "replay", "old", "1", "--html=page", "--json"));
    }
    expect_refusal(ARGV("hunch-sim", "replay", "old", "2", "--html=page"), "--overwrite");
    expect_contains(scratch_read("page"), "Game 1:");
    run_json(ARGV("hunch-sim", "replay", "old", "2", "--html=page", "--overwrite", "--json"));
    expect_contains(scratch_read("page"), "Game 2:");
}

Test(resume, an_overwrite_that_is_refused_leaves_the_old_run)
{
    copy_fixture();
    const char *before = fingerprint();
    const char *bot = scratch_text("--bot=m=%s # caf\xe9", example_command("subhunt_bot"));
    expect_refusal(TOURNAMENT(bot, "--overwrite", "--out", "old"), "must be UTF-8");
    expect_refusal(TOURNAMENT("--bot=m=false", "--overwrite", "--out", "old"), "the bot m");
    cr_expect_eq(run(TOURNAMENT("--bot=caf\xe9=true", "--overwrite", "--out", "old"), NULL).status,
                 2);
    if (!is_instrumented()) {
        expect_refusal(ARGV("sh", "-c", "ulimit -f 0; exec \"$0\" tournament --overwrite --out old",
                            built_path("hunch-sim")),
                       "File too large");
    }
    cr_expect_str_eq(fingerprint(), before);
}

Test(resume, closed_standard_streams_put_nothing_into_the_files)
{
    const char *bot = scratch_text("--bot=c=%s", example_command("subhunt_bot"));
    run_json(TOURNAMENT(bot, "--players=random", "--games=2", "--seed=1", PATIENT, "--json",
                        "--out=open"));
    /* valgrind needs its standard error. */
    run(ARGV("sh", "-c", is_under_valgrind() ? "exec \"$@\" >&-" : "exec \"$@\" >&- 2>&-", "sh",
             built_path("hunch-sim"), "tournament", bot, "--players=random", "--games=2",
             "--seed=1", PATIENT, "--out=closed"),
        NULL);
    expect_same_run("open", "closed");
}

Test(resume, a_bot_runs_where_it_first_ran_or_else_must_be_named_again)
{
    scratch_write("good", scratch_text("#!/bin/sh\nexec %s\n", example_command("subhunt_bot")));
    scratch_write("bot", "#!/bin/sh\n: >impostor\n");
    shell("chmod +x good bot; mkdir 'caf\xe9'; cp good 'caf\xe9/bot'");
    run_json(ARGV("sh", "-c", "cd 'caf\xe9'; exec \"$@\"", "sh", built_path("hunch-sim"),
                  "tournament", "--bot=m=./bot", "--players=random", "--games=2", PATIENT, "--json",
                  "--out=../whole"));
    const char *cut = "rm -rf cut; cp -R whole cut; sed -i '$d' cut/games.csv";
    shell(cut);
    run_json(TOURNAMENT("--bot=m=./bot", "--resume", "--out=cut", "--json"));
    expect_same_run("whole", "cut");

    shell(scratch_text("%s; rm -r 'caf\xe9'", cut));
    expect_refusal(TOURNAMENT("--resume", "--out=cut"), "give each --bot again");
    cr_expect_not(scratch_exists("impostor"));
    shell("cp good bot");
    run_json(TOURNAMENT("--bot=m=./bot", "--resume", "--out=cut", "--json"));
    expect_same_run("whole", "cut");
    const char *settings = scratch_read("cut/games.json");
    cr_expect_str_eq(json_text_at(json_parse(settings), "folder"), scratch_folder());

    /* Release 1.0.0 stored no folder. */
    shell("sed -i '$d' cut/games.csv; sed -i '/\"folder\"/d; s/^  ],$/  ]/' cut/games.json");
    expect_contains(run(TOURNAMENT("--resume", "--out=cut"), NULL).err,
                    "does not say where the bots first ran");
    cr_expect_str_eq(scratch_read("cut/games.json"), settings);
}

Test(resume, ctrl_c_during_the_check_of_the_stored_games_says_so)
{
    /* The moves come through a pipe, so the check waits for them until the signal has been sent. */
    copy_fixture();
    shell("mv old/games.moves moves; mkfifo old/games.moves");
    Child *child = child_start(TOURNAMENT("--resume", "--out=old"));
    shell(scratch_text("exec >old/games.moves; kill -INT %d; cat moves; true", child->process.pid));
    const Outcome outcome = child_finish(child, 0);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "interrupted while checking the stored games");
}

Test(resume, running_out_of_descriptors_stops_the_run_and_costs_the_bot_nothing)
{
    if (is_instrumented()) {
        cr_skip_test("valgrind and the sanitizers need descriptors of their own");
    }
    /* It ends after its first game, so that it has to be started again. */
    scratch_write("bot", "read line; echo NEW; read line\n"
                         "[ -e limit ] && prlimit --pid $(cat pid) --nofile=$(cat limit)\n"
                         "echo SURRENDER; read line\n");
    const char *const limits[] = {"8", "4"};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        scratch_write("limit", limits[i]);
        const Outcome outcome =
            run(ARGV("sh", "-c", "echo $$ >pid; exec \"$@\"", "sh", built_path("hunch-sim"),
                     "tournament", "--bot=m=sh bot", "--players=random", "--games=3", "--jobs=1",
                     PATIENT, "--out", limits[i]),
                NULL);
        cr_expect_eq(outcome.status, 1);
        expect_contains(outcome.err, "the limit on open files");
        shell("rm limit");
        json_t *json = run_json(TOURNAMENT("--resume", "--json", "--out", limits[i]));
        cr_expect_eq(json_number_at(json, "games"), 3);
        cr_expect_eq(json_array_size(json_at(json, "forfeits")), 0);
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
        {"--players=classic",
         "were mine (a bot), classic, random; they are now mine (a bot), classic\n"},
        {"--bot=mine=./other", "the bot mine was './mine', and is now './other'"},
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

Test(resume, a_mismatch_or_damage_is_named_instead_of_showing_another_game)
{
    const struct {
        const char *edit, *file, *game, *message;
    } cases[] = {
        {"s/\"version\": 1/\"version\": 0/", "json", "3", "version 0 of classic, but this"},
        {"s/\"player\": \"random\"/\"player\": \"gone\"/", "json", "3", "played by gone"},
        {"s/\"format\": 1/\"format\": 4/", "json", "1", "has format 4"},
        {"s/\"size\": 5/\"size\": 500/", "json", "1", "\"size\" must be a whole number from"},
        {"/\"win\"/d", "json", "1", "\"win\" must be"},
        {"s/\"command\"/\"comand\"/", "json", "1", "entry 1 of \"players\": \"command\" or"},
        {"s/null/[1]/", "json", "1", "\"sprt\" must be"},
        {"s/\"seed\": 7/\"seed\": 8/", "json", "3", "does not play out as it is recorded"},
        {"3d", "csv", "3", "line 3 has game 3 where game 2 belongs"},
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
