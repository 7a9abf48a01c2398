/* A folder of entries, and a league that goes on. The sandbox has tests of its own. */
#include "tests/support/expect.h"
#include "tests/support/tournament.h"

#include <signal.h>
#include <stdlib.h>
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
    shell("mkdir in in/ann; echo 'int main(void) { return <b>; }' >in/typo.c; echo notes "
          ">in/README.md;"
          "printf '#!/bin/sh\\necho oops >&2; echo 1 error >&2; exit 3\\n' >in/dies; chmod +x "
          "in/dies");
    submit("in/ann/run", "echo FIRE 1 1");
    submit("in/<b>.sh", "echo FIRE 0 0");
    submit("in/random.sh", "echo FIRE 0 0");
    submit("in/wild", "echo FIRE 9 9");
    json_t *json = run_json(
        LEAGUE("out", "--bots=in", "--players=random,level1", "--games=12", QUICK, "--jobs=3"));
    cr_expect_eq(json_array_size(json_at(json, "ratings")), 4);
    const char *const causes[][2] = {{"typo", "does not build"},
                                     {"typo", "return <b>;"},
                                     {"dies", "oops | 1 error"},
                                     {"random", "taken by a built-in player"},
                                     {"wild", "20 games in a row"}};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        expect_contains(json_text_at(named(json, "absent", causes[i][0]), "reason"), causes[i][1]);
    }
    const char *log = json_text_at(named(json, "absent", "dies"), "log");
    expect_contains(scratch_read(scratch_text("out/%s", log)), "oops");
    expect_contains(scratch_read("out/games.7.log"), "return <b>;");
    expect_contains(scratch_read("out/tournament_entrant7.html"), "return &lt;b&gt;;");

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
    expect_contains(scratch_read("cut/tournament_feedback/typo/feedback.html"),
                    "return &lt;b&gt;;");
    expect_contains(scratch_read("cut/tournament_entrant7.html"), "return &lt;b&gt;;");
    cr_expect_eq(occurrences(scratch_read("cut/games.times"), "\n"),
                 occurrences(scratch_read("out/games.times"), "\n"));
}

static bool has_retired(json_t *json, const char *name)
{
    return json_is_true(json_at(named(json, "ratings", name), "retired"));
}

Test(league, an_extension_says_what_it_read_plays_what_is_missing_and_never_mixes_versions)
{
    shell("mkdir in in/bob; echo 'exit 1' >in/dan.sh");
    submit("in/ann", "echo FIRE 0 0");
    submit("in/bob/run", "echo FIRE 1 1");
    submit("in/cy", "echo FIRE 2 2");
    json_t *first = run_json(LEAGUE("out", "--bots=in", "--players=random", "--games=2", QUICK));
    const char *games = scratch_read("out/games.csv");

    /* What happens to the originals changes nothing until --extend, wherever the league lies. */
    submit("in/dan.sh", "echo FIRE 2 1");
    shell("echo >in/bob/.hidden; rm in/cy; cp -R out cut; sed -i '$d' cut/games.csv");
    run_json(LEAGUE("cut", "--resume"));
    expect_same_run("out", "cut");
    expect_refusal(LEAGUE("out", "--extend", "--games=1"), "can only raise it");
    expect_refusal(LEAGUE("out", "--extend", "--size=4"), "--size was 3");
    expect_refusal(LEAGUE("out", "--resume", "--retire=cy"), "needs --extend");
    expect_refusal(LEAGUE("out", "--extend", "--retire=zed"), "no entrant of that name");

    shell("mv in moved; rm -r out; mv cut out");
    expect_refusal(LEAGUE("out", "--resume", "--bots=moved"), "needs --extend");
    Outcome outcome = run(LEAGUE("out", "--extend", "--games=3", "--bots=moved"), NULL);
    expect_contains(outcome.err, "/in is no longer there");
    expect_contains(outcome.err, "/moved: 3 entries, 2 new");
    expect_contains(outcome.err, "bob#2 is a new version, and bob retires");
    json_t *json = json_parse(outcome.out);
    expect_prefix("out/games.csv", games);
    cr_expect_eq(json_number_at(json, "games"), 10 * 3 + 3 * 2);
    cr_expect_eq(json_array_size(json_at(json, "absent")), 0);
    cr_expect(has_retired(json, "bob") && !has_retired(json, "cy") && !has_retired(json, "dan"));
    cr_expect_eq(json_number_at(named(json, "ratings", "bob"), "rank"), 6);
    cr_expect_eq(json_number_at(named(json, "ratings", "bob"), "games"),
                 json_number_at(named(first, "ratings", "bob"), "games"));

    /* An old version never comes back by itself, and neither does one that was told to retire. */
    shell("rm moved/bob/.hidden");
    run_json(LEAGUE("out", "--extend", "--retire=ann", "--retire=random"));
    outcome = run(LEAGUE("out", "--extend"), NULL);
    expect_contains(outcome.err, "/moved: 3 entries, 0 new");
    json = json_parse(outcome.out);
    cr_expect_eq(json_number_at(json, "games"), 36);
    cr_expect(has_retired(json, "ann") && has_retired(json, "random") && has_retired(json, "bob"));
    cr_expect(has_retired(run_json(LEAGUE("out", "--extend", "--retire=bob")), "bob#2"));
}

Test(league, a_download_keeps_its_ids_its_late_marks_and_its_copies_in_every_list)
{
    shell("mkdir in late");
    submit("in/lee_1001_555001_bot.sh", "echo FIRE 0 0");
    submit("late/lee_LATE_1002_555002_bot.sh", "echo FIRE 0 0");
    shell("echo 'exit 1' >in/max_1003_555003_bot.sh; tar -czf class.tgz in");
    run_json(LEAGUE("out", "--bots=class.tgz", "--players=random", "--games=1", QUICK));
    json_t *json = run_json(LEAGUE("out", "--extend", "--bots=late"));
    json_t *first = named(json, "ratings", "lee");
    cr_expect_str_eq(json_text_at(first, "id"), "1001");
    cr_expect(!has_retired(json, "lee") && json_is_null(json_at(first, "same_as")));
    json_t *second = named(json, "ratings", "lee (1002)");
    cr_expect(json_is_true(json_at(second, "late")));
    cr_expect_str_eq(json_text_at(second, "same_as"), "lee");
    cr_expect_str_eq(json_text_at(json, "absent.0.id"), "1003");
    cr_expect(json_is_null(json_at(named(json, "ratings", "random"), "id")));
    const char *const lists[] = {"entrants", "ratings", "ranking"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const char *list = scratch_read(scratch_text("out/tournament_%s.csv", lists[i]));
        expect_contains(list, ",id,late,same_as\n");
        expect_contains(list, ",1002,yes,lee\n");
    }
    expect_contains(scratch_read("out/tournament_absent.csv"), ",1003,no,\n");

    expect_refusal(LEAGUE("other", "--bots=in/lee_1001_555001_bot.sh"), "lee_1001_555001_bot.sh");
    expect_refusal(LEAGUE("other", "--bots=nowhere"), "cannot read --bots nowhere");
}

/* The lines that start its games, with the seeds and the cells that it was given. */
static const char *starts_of_spy(const char *folder)
{
    return run(ARGV("grep", "^START", scratch_text("%s/games.3.log", folder)), NULL).out;
}

Test(league, the_same_entries_repeat_a_first_run_and_nothing_else_foretells_a_game)
{
    shell("mkdir in");
    submit("in/ann", "echo FIRE 0 0");
    submit("in/spy", "echo $word $rest >&2; echo FIRE 1 1");
#define FIRST_RUN "--bots=in", "--players=random", "--games=2", QUICK
    run_json(LEAGUE("one", FIRST_RUN));
    run_json(LEAGUE("two", FIRST_RUN));
    expect_same_run("one", "two");
    const char *first_run = starts_of_spy("one");
    expect_contains(first_run, "seed=");

    run_json(LEAGUE("one", "--extend", "--games=3", "--seed=1"));
    run_json(LEAGUE("two", "--extend", "--games=3", "--seed=1"));
    cr_expect_str_neq(starts_of_spy("one"), starts_of_spy("two"));
    shell("cp -R one cut; sed -i '$d' cut/games.csv");
    run_json(LEAGUE("cut", "--resume"));
    expect_same_run("one", "cut");

    json_t *settings = json_parse(scratch_read("one/games.json"));
    const char *const secrets[] = {"secret-seeds.0.seed", "secret-seeds.1.seed", "players.1.hash"};
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        const char *secret = json_text_at(settings, secrets[i]);
        cr_expect_str_eq(run(ARGV("grep", "-rl", "--exclude-dir=entries", secret, "one"), NULL).out,
                         "one/games.json\n");
    }

    /* The spy is unchanged, and so is --seed. */
    shell("echo >>in/ann");
    run_json(LEAGUE("three", FIRST_RUN));
    cr_expect_str_neq(starts_of_spy("three"), first_run);
}

/* The league says that its entries lie in the scratch folder's `place`. */
static void copy_league_of_1_1_0(const char *place)
{
    shell("cd \"$HUNCH_SOURCE/tests/fixtures/1.1.0/stored\"; cp -R league handins \"$OLDPWD\"");
    shell(scratch_text("sed -i \"s#/srv/class/handins#$PWD/%s#\" league/games.json", place));
}

Test(league, a_league_of_1_1_0_is_taken_over_with_the_entries_that_are_unchanged)
{
    copy_league_of_1_1_0("handins");
    const char *games = scratch_read("league/games.csv");
    shell("echo >>handins/ada.sh");
    json_t *json = run_json(LEAGUE("league", "--resume"));
    cr_expect(has_retired(json, "ada") && has_retired(json, "bob"));
    cr_expect_eq(json_number_at(named(json, "ratings", "ada"), "games"), 16);
    cr_expect_str_eq(json_text_at(json, "absent.0.name"), "dee");
    shell("rm -r handins");
    json = run_json(LEAGUE("league", "--extend", "--games=5"));
    cr_expect_eq(json_number_at(json, "games"), 36 + 3);
    cr_expect(!has_retired(json, "cy") && !has_retired(json, "bob#2"));
    expect_prefix("league/games.csv", games);
    run_json(ARGV("hunch-sim", "replay", "league", "30", "--json"));
}

Test(league, a_league_of_1_1_0_that_has_moved_waits_for_the_new_place_of_its_entries)
{
    copy_league_of_1_1_0("gone");
    cr_expect_not(has_retired(run_json(LEAGUE("league", "--resume")), "ada"));
    shell("sed -i '$d' league/games.csv");
    expect_refusal(LEAGUE("league", "--resume"), "--bots with their new place");
    shell("mkdir late");
    submit("late/ada.sh", "echo FIRE 0 0");
    const char *settings = scratch_read("league/games.json");
    expect_refusal(LEAGUE("league", "--extend", "--bots=late"), "--bots with their new place");
    cr_expect_str_eq(scratch_read("league/games.json"), settings);
    json_t *json = run_json(LEAGUE("league", "--extend", "--bots=handins"));
    cr_expect_eq(json_number_at(json, "games"), 36);
    cr_expect_eq(json_array_size(json_at(json, "ratings")), 5);
    cr_expect_not(has_retired(json, "ada"));
}

Test(league, the_pages_of_an_unfinished_league_say_so)
{
    shell("mkdir in");
    submit("in/ann", "echo FIRE 0 0");
    submit("in/bob", "echo FIRE 1 1");
    submit("in/cy", "echo >\"$BEGAN\"; sleep 100");
    setenv("BEGAN", scratch_path("began"), 1);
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

    shell("printf '#!/bin/sh\\nexit 3\\n' >in/mute");
    const char *games = scratch_read("out/games.csv");
    expect_refusal(LEAGUE("out", "--bots=in", "--players=random", "--overwrite"),
                   "mute is set aside: it did not start");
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
    cr_expect(strstr(page, ", in place 2, but its 95% interval overlaps that of ") ||
              strstr(page, "The 2 leading entries share place 2"));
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

Test(league, a_run_that_was_killed_during_the_builds_says_how_to_go_on)
{
    shell("mkdir -p in/ann; printf 'all:\\n\\tsleep 100\\n' >in/ann/Makefile");
    submit("in/ann/run", "echo FIRE 0 0");
    Child *league = child_start(LEAGUE("out", "--bots=in"));
    shell("for i in $(seq 1000); do [ -e out/games.csv ] || sleep 0.1; done");
    child_finish(league, SIGKILL);
    expect_refusal(LEAGUE("out", "--resume"), "give its command again");

    /* A killed extension leaves a folder like this one, in which nothing is missing. */
    run_json(LEAGUE("out", "--players=random,classic", "--games=1", QUICK));
    expect_contains(run(LEAGUE("out", "--resume"), NULL).err, "--extend");
}

#define MOODLE(name, id) name "_" #id "_assignsubmission_file"

static void hand_in(const char *folder, const char *answer)
{
    run(ARGV("mkdir", "-p", folder), NULL);
    submit(scratch_text("%s/run", folder), answer);
}

static const char *feedback_of(const char *folder)
{
    return scratch_read(scratch_text("out/tournament_feedback/%s/feedback.html", folder));
}

Test(league, each_student_has_one_row_and_one_page_that_names_no_other)
{
    static const char *const folders[] = {MOODLE("Annika", 1), MOODLE("Bobby", 2),
                                          MOODLE("Cyrus", 3), MOODLE("山田", 4)};
    static const char *const names[] = {"Annika", "Bobby", "Cyrus", "山田"};
    hand_in("in/" MOODLE("Annika", 1), "echo FIRE 0 0");
    hand_in("in/" MOODLE("Bobby", 2), "echo FIRE 0 0");
    hand_in("in/" MOODLE("Cyrus", 3), "echo Cyrus was here >&2; exit 3");
    hand_in("in/" MOODLE("山田", 4),
            "echo $rest by 山田 >&2; case $rest in *seed=1[0-3]*) exit 3;; *seed=1[4-8]*) echo "
            "FIRE 9 9;; *) echo FIRE 1 1;; esac");
    run_json(LEAGUE("out", "--bots=in", "--players=random", "--games=30", QUICK));
    hand_in("late/Annika", "echo FIRE 2 2");
    run_json(LEAGUE("out", "--extend", "--bots=late"));

    static const char read_marks[] =
        "import csv\n"
        "for row in csv.DictReader(open('out/tournament_marks.csv', encoding='utf-8-sig')):\n"
        "    print(row['name'], row['id'], row['same_as'], row['status'], row['entrant'],\n"
        "          row['rank'] in ('1', '2', '3'))\n";
    cr_expect_str_eq(run(ARGV("python3", "-X", "utf8", "-c", read_marks), NULL).out,
                     "Annika 1  active Annika#2 True\nBobby 2 Annika active Bobby True\n"
                     "Cyrus 3  absent Cyrus False\n山田 4  active 山田 True\n");
    const char *files = run(ARGV("find", "out/tournament_feedback", "-type", "f"), NULL).out;
    cr_expect_eq(occurrences(files, "\n"), COUNT_OF(folders), "%s", files);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *page = feedback_of(folders[i]);
        for (size_t k = 0; k < COUNT_OF(names); k++) {
            cr_expect_eq(strstr(page, names[k]) != NULL, i == k, "%s for %s", names[k], names[i]);
        }
        expect_contains(page, "data-frames");
        expect_lacks(page, "<a href");
    }
    cr_expect_str_eq(run(ARGV("grep", "-rl", "seed=[0-9]", "out/tournament_feedback"), NULL).out,
                     "");
    const char *page = feedback_of(folders[3]);
    cr_expect_eq(occurrences(page, "&lt; START "), 2, "a dialogue for each kind of forfeit");
    expect_contains(page, "forfeits (crash)");
    expect_contains(page, "by 山田\n</pre>");
    expect_contains(page, "check-bot --sandbox --size ");
    expect_contains(page, "forfeits (illegal)");
    expect_lacks(scratch_read("out/tournament_entrant3.html"), "Cyrus");
    expect_contains(scratch_read("out/index.html"), "href=\"games.csv\"");
}
