/* A folder of entries, and a league that goes on. The sandbox has tests of its own. */
#include "tests/support/expect.h"
#include "tests/support/tournament.h"

#include <signal.h>
#include <sys/stat.h>

#define LEAGUE(...) TOURNAMENT("--no-sandbox", "--json", "--out", __VA_ARGS__)

/* Games of a few turns. */
#define QUICK "--size=3", "--win=1", "--seed=1", PATIENT

static void shell(const char *command)
{
    const Outcome outcome = run(ARGV("sh", "-c", command), NULL);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
}

/* An entry that gives `answer` at each turn. */
static void submit(const char *path, const char *answer)
{
    scratch_write(path,
                  scratch_text("#!/bin/sh\nwhile read -r word rest; do case $word in\n"
                               "HELLO|OVER) echo NEW;; START|TURN) %s;; *) exit;; esac\ndone\n",
                               answer));
    cr_assert_eq(chmod(scratch_path(path), S_IRWXU), 0);
}

static json_t *named(json_t *json, const char *list, const char *name)
{
    json_t *items = json_at(json, list);
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (strcmp(json_text_at(json_array_get(items, i), "name"), name) == 0) {
            return json_array_get(items, i);
        }
    }
    cr_assert_fail("no %s in %s", name, list);
    return NULL;
}

static void expect_refusal(const char *const *argv, const char *message)
{
    const Outcome outcome = run(argv, NULL);
    cr_expect_neq(outcome.status, 0, "%s", message);
    expect_contains(outcome.err, message);
}

static void expect_prefix(const char *path, const char *prefix)
{
    cr_expect(strncmp(scratch_read(path), prefix, strlen(prefix)) == 0, "%s lost games", path);
}

Test(league, broken_entries_are_set_aside_with_their_cause_and_the_rest_play_on)
{
    shell("mkdir in in/ann; echo 'print(1)' >in/plain.py; echo notes >in/README.md;"
          "printf '#!/bin/sh\\necho oops >&2; exit 3\\n' >in/dies; chmod +x in/dies");
    submit("in/ann/run", "echo FIRE 1 1");
    submit("in/<b>.sh", "echo FIRE 0 0");
    submit("in/random.sh", "echo FIRE 0 0");
    submit("in/wild", "echo FIRE 9 9");
    json_t *json = run_json(
        LEAGUE("out", "--bots=in", "--players=random,level1", "--games=12", QUICK, "--jobs=3"));
    cr_expect_eq(json_array_size(json_at(json, "ratings")), 4);
    const char *const causes[][2] = {{"plain", "not executable"},
                                     {"dies", "exited with status 3"},
                                     {"random", "taken by a built-in player"},
                                     {"wild", "20 games in a row"}};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        expect_contains(json_text_at(named(json, "absent", causes[i][0]), "reason"), causes[i][1]);
    }
    const char *log = json_text_at(named(json, "absent", "dies"), "log");
    expect_contains(scratch_read(scratch_text("out/%s", log)), "oops");

    /* The games of wild are stored, and count for nobody. */
    cr_expect_eq(occurrences(scratch_read("out/games.csv"), ",illegal\n"), 20);
    cr_expect_eq(json_number_at(named(json, "ratings", "random"), "games"), 3 * 12);
    json_t *ann = named(json, "ratings", "ann");
    cr_expect_gt(json_number_at(ann, "think_ms.mean"), 0);
    cr_expect_geq(json_number_at(ann, "think_ms.max"), json_number_at(ann, "think_ms.mean"));
    expect_contains(json_text_at(ann, "plays_like"), "level1");
    cr_expect(json_is_null(json_at(named(json, "ratings", "random"), "think_ms")));
    cr_expect_eq(occurrences(scratch_read("out/tournament_entrants.csv"), "\n"), 1 + 8);
    expect_contains(scratch_read("out/index.html"), "tournament_entrant3.html\">&lt;b&gt;</a>");
    expect_contains(scratch_read("out/index.html"), scratch_text("href=\"%s\"", log));
    const char *page = scratch_read("out/tournament_entrant3.html");
    expect_contains(page, "data-frames");
    expect_lacks(page, "<b>.sh");

    /* Cut in mid-row and in the middle of wild's forfeits, it ends alike on one job. */
    shell("cp -R out cut; cd cut; n=$(grep -n illegal games.csv | sed -n '5s/:.*//p');"
          "sed -i \"$n,\\$d\" games.csv; printf '%s,wi' $((n - 1)) >>games.csv;"
          "awk -v n=$n '$1 < n' ../out/games.moves >games.moves");
    run_json(LEAGUE("cut", "--resume", "--jobs=1"));
    expect_same_run("out", "cut");
    cr_expect_eq(occurrences(scratch_read("cut/games.times"), "\n"),
                 occurrences(scratch_read("out/games.times"), "\n"));
}

Test(league, an_extension_plays_what_is_missing_and_never_mixes_versions)
{
    shell("mkdir in; echo 'exit 1' >in/dan.sh");
    submit("in/ann", "echo FIRE 0 0");
    submit("in/bob", "echo FIRE 1 1");
    submit("in/cy", "echo FIRE 2 2");
    json_t *first = run_json(LEAGUE("out", "--bots=in", "--players=random", "--games=2", QUICK));
    const char *games = scratch_read("out/games.csv");

    submit("in/bob", "echo FIRE 1 2");
    submit("in/dan.sh", "echo FIRE 2 1");
    shell("rm in/cy; cp -R out cut; sed -i '$d' cut/games.csv");
    expect_refusal(LEAGUE("cut", "--resume"), "in/bob has changed since it entered; --extend");
    expect_refusal(LEAGUE("out", "--extend", "--games=1"), "can only raise it");
    expect_refusal(LEAGUE("out", "--extend", "--size=4"), "--size was 3");

    shell("mv in moved");
    json_t *json = run_json(LEAGUE("out", "--extend", "--games=3", "--bots=moved"));
    expect_prefix("out/games.csv", games);
    /* Of the four that play, ann and random have met twice. */
    cr_expect_eq(json_number_at(json, "games"), 6 * 2 + 6 * 3 - 2);
    cr_expect_eq(json_array_size(json_at(json, "absent")), 0);
    const struct {
        const char *name;
        int games;
        bool retired;
    } entrants[] = {{"ann", 13, false},
                    {"bob", 6, true},
                    {"cy", 6, true},
                    {"bob#2", 9, false},
                    {"dan", 9, false}};
    for (size_t i = 0; i < COUNT_OF(entrants); i++) {
        json_t *rating = named(json, "ratings", entrants[i].name);
        cr_expect_eq(json_number_at(rating, "games"), entrants[i].games, "%s", entrants[i].name);
        cr_expect_eq(json_is_true(json_at(rating, "retired")), entrants[i].retired);
    }
    cr_expect_eq(json_number_at(named(json, "ratings", "cy"), "think_ms.mean"),
                 json_number_at(named(first, "ratings", "cy"), "think_ms.mean"));
    cr_expect_gt(json_number_at(named(json, "ratings", "bob"), "rank"), 4);
    cr_expect_gt(json_number_at(named(json, "ratings", "cy"), "rank"), 4);

    /* A namesake that comes first in the folder changes nothing, and cy returns as itself. */
    submit("moved/dan.js", "echo FIRE 0 1");
    submit("moved/cy", "echo FIRE 2 2");
    shell("rm moved/ann; : >moved/zoe.zip");
    const Outcome outcome = run(LEAGUE("out", "--extend"), NULL);
    expect_contains(outcome.err, "ann has changed or is gone, and retires");
    json = json_parse(outcome.out);
    cr_expect_eq(json_number_at(json, "games"), 28 + 1 + 2 * 3);
    cr_expect(json_is_false(json_at(named(json, "ratings", "cy"), "retired")));
    expect_contains(json_text_at(named(json, "absent", "dan"), "reason"),
                    "dan.js is taken by dan.sh");
    expect_contains(json_text_at(named(json, "absent", "zoe"), "reason"), "is an archive");
    expect_lacks(outcome.out, "dan#2");
}

Test(league, a_folder_that_has_moved_keeps_its_place_among_the_others)
{
    shell("mkdir in late");
    submit("in/ann", "echo FIRE 0 0");
    submit("in/bea", "echo FIRE 1 1");
    submit("late/bea", "echo FIRE 1 2");
    run_json(LEAGUE("out", "--bots=in", "--players=random", "--games=1", QUICK));
    run_json(LEAGUE("out", "--extend", "--bots=late"));
    shell("mv in moved");
    json_t *json = run_json(LEAGUE("out", "--extend", "--bots=moved"));
    cr_expect(json_is_true(json_at(named(json, "ratings", "bea"), "retired")));
    cr_expect(json_is_false(json_at(named(json, "ratings", "bea#2"), "retired")));

    const char *games = scratch_read("out/games.csv");
    run_json(LEAGUE("out", "--extend"));
    cr_expect_str_eq(scratch_read("out/games.csv"), games);

    submit("moved/bea", "echo FIRE 2 2");
    submit("late/ann", "echo FIRE 0 1");
    Outcome outcome = run(LEAGUE("out", "--extend"), NULL);
    expect_contains(outcome.err, "moved/bea is left out: ");
    expect_contains(outcome.out, "ann#2");
    expect_lacks(outcome.out, "bea#3");

    /* Two that have moved may be named in any order. */
    shell("mv moved first; mv late second");
    expect_refusal(LEAGUE("out", "--extend"), "late is gone. Give --bots with its new place");
    outcome = run(LEAGUE("out", "--extend", "--bots=second"), NULL);
    expect_lacks(outcome.err, "retires");
    json = run_json(LEAGUE("out", "--extend", "--bots=first"));
    cr_expect(json_is_false(json_at(named(json, "ratings", "ann#2"), "retired")));

    shell("rm second/*");
    json = run_json(LEAGUE("out", "--extend"));
    cr_expect(json_is_false(json_at(named(json, "ratings", "ann"), "retired")));
}

static void start_with_a_late_version(void)
{
    shell("mkdir in late");
    submit("in/ann", "echo FIRE 0 0");
    submit("in/bea", "echo FIRE 1 1");
    submit("late/ann", "echo FIRE 1 2");
    submit("late/cal", "echo FIRE 2 1");
    run_json(LEAGUE("out", "--bots=in", "--players=random", "--games=1", QUICK));
    run_json(LEAGUE("out", "--extend", "--bots=late"));
}

Test(league, a_folder_that_is_given_again_undoes_no_later_version)
{
    start_with_a_late_version();
    const char *const steps[][2] = {
        {"true", "--bots=in"},
        {"mv in moved", "--bots=moved"},
        {"true", "--bots=moved"},
        {"mv moved linked; ln -s linked moved", "--bots=linked"},
        {"rm moved linked/bea; mv linked last", "--bots=last"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        shell(steps[i][0]);
        json_t *json = run_json(LEAGUE("out", "--extend", steps[i][1]));
        cr_expect(json_is_false(json_at(named(json, "ratings", "ann#2"), "retired")), "%zu", i);
    }
    shell("cp -r last copy");
    expect_contains(run(LEAGUE("out", "--extend", "--bots=copy"), NULL).err,
                    "late/ann is left out: ");
}

Test(league, a_folder_that_has_moved_is_known_among_copies_and_newcomers)
{
    shell("mkdir in");
    submit("in/ann", "echo FIRE 0 0");
    submit("in/bea", "echo FIRE 1 1");
    run_json(LEAGUE("out", "--bots=in", "--players=random", "--games=1", QUICK));
    shell("cp -r in late");
    submit("late/ann", "echo FIRE 1 2");
    run_json(LEAGUE("out", "--extend", "--bots=late"));
    shell("mv in moved");
    submit("moved/cal", "echo FIRE 2 1");
    json_t *json = run_json(LEAGUE("out", "--extend", "--bots=moved"));
    cr_expect(json_is_false(json_at(named(json, "ratings", "ann#2"), "retired")));
    cr_expect(json_is_false(json_at(named(json, "ratings", "cal"), "retired")));
}

Test(league, one_old_file_does_not_make_a_new_folder_the_one_that_is_gone)
{
    start_with_a_late_version();
    shell("mkdir new; mv in/bea new; rm -r in; echo notes > in");
    submit("new/cal", "echo FIRE 2 2");
    json_t *json = run_json(LEAGUE("out", "--extend", "--bots=new"));
    cr_expect(json_is_false(json_at(named(json, "ratings", "cal#2"), "retired")));
}

Test(league, the_pages_of_an_unfinished_league_say_so)
{
    shell("mkdir in");
    submit("in/ann", "echo FIRE 0 0");
    submit("in/bob", "echo FIRE 1 1");
    submit("in/cy", "echo >\"$PWD/../began\"; sleep 100");
    Child *league =
        child_start(LEAGUE("out", "--bots=in", "--players=none", "--games=2", "--jobs=1", QUICK));
    shell("for i in $(seq 1000); do [ -e began ] || sleep 0.1; done");
    cr_expect_eq(child_finish(league, SIGINT).status, 1);
    expect_contains(scratch_read("out/index.html"), "Not ranked, for lack of games: cy.");
    expect_contains(scratch_read("out/tournament_entrant1.html"), "is unfinished");
    expect_contains(scratch_read("out/tournament_entrant3.html"), "is unfinished");
}

Test(league, a_folder_of_the_first_release_can_be_extended_and_still_replays)
{
    shell("cp -R \"$HUNCH_SOURCE/tests/fixtures/1.0.0/stored/finished\" old;"
          "cp \"$HUNCH_SOURCE/tests/fixtures/1.0.0/stored/bot.sh\" .");
    const char *games = scratch_read("old/games.csv");
    const char *const *replay = ARGV("hunch-sim", "replay", "old", "20", "--brief");
    const char *before = run(replay, NULL).out;
    expect_contains(before, "Game 20");
    json_t *json = run_json(TOURNAMENT("--extend", "--players=level2", "--out=old", "--json"));
    cr_expect_gt(json_number_at(named(json, "ratings", "level2"), "games"), 0);
    expect_prefix("old/games.csv", games);
    cr_expect_str_eq(run(replay, NULL).out, before);
    const char *last = scratch_text("%.0f", json_number_at(json, "games"));
    expect_contains(run(ARGV("hunch-sim", "replay", "old", last, "--brief"), NULL).out, "level2");
}

Test(league, a_large_class_needs_few_descriptors_and_gets_a_short_text)
{
    if (is_instrumented()) {
        cr_skip_test("it starts too many processes for valgrind and the sanitizers");
    }
    shell("mkdir in; for i in $(seq 24); do cp \"$HUNCH_BUILD/examples/subhunt_bot\" in/b$i; done");
    const Outcome outcome = run(
        ARGV("sh", "-c", "ulimit -n 80; exec \"$@\"", "sh", built_path("hunch-sim"), "tournament",
             "--bots=in", "--no-sandbox", "--players=none", "--games=1", "--jobs=1", QUICK),
        NULL);
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    expect_contains(outcome.out, ": 276 games");
    expect_lacks(outcome.out, "forfeited");
    cr_expect_lt(occurrences(outcome.out, "\n"), 24 + 12);
}

Test(league, an_entry_that_hangs_costs_twenty_games_and_may_leave_nobody_to_rank)
{
    shell("mkdir in");
    submit("in/mute", ":");
    json_t *json = run_json(LEAGUE("out", "--bots=in", "--players=random", "--move-time=1",
                                   "--start-time=100000", "--jobs=1"));
    cr_expect_eq(json_number_at(json, "games"), 20);
    cr_expect_eq(json_array_size(json_at(json, "ratings")), 0);
    expect_contains(json_text_at(json, "absent.0.reason"), "gave no answer within 1 ms");

    submit("ada", ":");
    expect_refusal(TOURNAMENT("--bot=a=ada"), "write ./ada");

    shell("chmod -x in/mute");
    const char *games = scratch_read("out/games.csv");
    expect_refusal(LEAGUE("out", "--bots=in", "--players=random", "--overwrite"),
                   "mute is set aside: mute is not executable");
    cr_expect_str_eq(scratch_read("out/games.csv"), games);
}

Test(league, the_page_is_no_surer_of_the_leading_entry_than_the_games_allow)
{
    shell("mkdir in");
    submit("in/ann", "echo FIRE 0 0");
    submit("in/bob", "echo FIRE 0 0");
    run_json(LEAGUE("out", "--bots=in", "--players=tracker", "--games=8", QUICK));
    const char *page = scratch_read("out/index.html");
    expect_contains(page, "tracker is first of 3 players");
    expect_contains(page, ", in place 2, but its 95% interval overlaps that of ");
}

Test(league, entries_that_were_all_handed_in_again_are_ranked_among_themselves)
{
    shell("mkdir in");
    submit("in/quitter", "echo SURRENDER");
    submit("in/shooter", "echo FIRE 0 0");
    run_json(LEAGUE("out", "--bots=in", "--players=none", "--games=6", QUICK));
    shell("echo >>in/quitter; echo >>in/shooter");
    json_t *json = run_json(LEAGUE("out", "--extend"));
    cr_expect_eq(json_number_at(json, "games"), 12);
    cr_expect_eq(json_array_size(json_at(json, "ratings")), 2);
    cr_expect_eq(json_number_at(named(json, "ratings", "quitter#2"), "rank"), 2);
    cr_expect_lt(json_number_at(named(json, "ratings", "quitter#2"), "elo"), 0);
    expect_contains(scratch_read("out/tournament_entrants.csv"),
                    "\n,quitter,entry,quitter,retired,,,6,0,6,");
}

Test(league, no_tied_entry_leads_and_the_last_of_the_broken_ones_keeps_its_forfeits)
{
    shell("mkdir tied broken");
    submit("tied/a", "echo SURRENDER");
    submit("tied/b", "echo SURRENDER");
    run_json(LEAGUE("out", "--bots=tied", "--players=ace", "--games=2", "--seed=1", PATIENT));
    expect_contains(scratch_read("out/index.html"), "The 2 leading entries share place 2.");

    submit("broken/a", "exit 3");
    submit("broken/b", "exit 3");
    json_t *json = run_json(LEAGUE("out", "--overwrite", "--bots=broken", "--players=none", QUICK));
    cr_expect_eq(json_number_at(named(json, "forfeits", "b"), "games"), 19);
}
