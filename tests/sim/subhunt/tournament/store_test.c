#include "sim/subhunt/tournament/seeds.h"
#include "sim/subhunt/tournament/store/settings_file.h"
#include "sim/subhunt/tournament/store/store.h"
#include "tests/sim/subhunt/tournament/pool.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define FIRST_ROW "1,\"it's; \"\"a\"\"\",'=b,win,score,0,0,3,\n"
#define ROWS ROWS_HEADER "\n" FIRST_ROW "2,'=b,\"it's; \"\"a\"\"\",loss,forfeit,0,0,3,crash\n"

static TournamentStore store;
static Reader reader;
static Error error;

/* Stores ROWS, with their moves. */
static Settings *store_two_games(void)
{
    Settings *settings = pool_settings("ee", ORDER_BLOCKS, 3);
    text_copy_printable(settings->entrants[0].spec.name, BOT_NAME_SIZE, "it's; \"a\"");
    text_copy_printable(settings->entrants[1].spec.name, BOT_NAME_SIZE, "=b");
    Standings *standings = pool_standings(settings);
    cr_assert(store_open(&store, scratch_folder(), NULL, settings, STORE_OVERWRITE, &error) &&
              store_begin(&store, &error));
    for (ForfeitCause cause = FORFEIT_NONE; cause <= FORFEIT_CRASH; cause += FORFEIT_CRASH) {
        const Game game = pool_game(standings, 0, 1, cause);
        standings_add(standings, &game);
        store_add(&store, &game);
    }
    cr_assert(store_flush(&store, &error));
    store_close(&store);
    return settings;
}

/* Reads games.csv as `rows`, and begins the store as --resume would. -1 if it is refused. */
static int64_t resume_from(const Settings *settings, const char *rows)
{
    scratch_write("games.csv", rows);
    cr_assert(store_open(&store, scratch_folder(), NULL, settings, STORE_RESUME, &error));
    ReadStatus status =
        reader_open(&reader, &store.files, settings, &error) ? READ_GAME : READ_FAILED;
    for (Game game; status == READ_GAME;) {
        status = reader_next(&reader, &game, &error);
    }
    static const StoredLines no_times;
    store_keep(&store, &reader, &no_times);
    reader_close(&reader);
    cr_assert(status == READ_FAILED || store_begin(&store, &error), "%s", error.text);
    store_close(&store);
    return status == READ_END ? reader.next_index : -1;
}

Test(store, rows_that_a_spreadsheet_saved_read_as_the_original_and_get_its_spelling_back)
{
    const Settings *settings = store_two_games();
    cr_expect_str_eq(scratch_read("games.csv"), ROWS);
    const char *const saved[] = {
        "\xef\xbb\xbfsep=;\r\ngame;first;second;result;reason;first_hits;second_hits;turns;"
        "forfeit\r\n"
        "1;\"it's; \"\"a\"\"\";=b;win;score;0;0,0;3,00;\r\n"
        "2;=b;\"it's; \"\"a\"\"\";loss;forfeit;0;0;3;crash\r\n;;;;;;;;\r\n",
        "\"game\",\"first\",\"second\",\"result\",\"reason\",\"first_hits\",\"second_hits\","
        "\"turns\",\"forfeit\",\n\"1\",\"it's; \"\"a\"\"\",\"'=b\",\"win\",\"score\",0,0,3,\"\",\n"
        "\"2\", \"'=b\", \"it's; \"\"a\"\"\", \"loss\", \"forfeit\", 0, 0, 3, \"crash\",",
        "Game\tFirst\tSecond\tResult\tReason\tfirst_hits\tsecond_hits\tturns\tforfeit\n"
        "1\t\"it's; \"\"a\"\"\"\t'=b\twin\tscore\t0\t0\t3\n"
        "2\t'=b\t\"it's; \"\"a\"\"\"\tloss\tforfeit\t0\t0\t3\tcrash\n",
    };
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        cr_expect_eq(resume_from(settings, saved[i]), 2, "%zu: %s", i, error.text);
        cr_expect_str_eq(scratch_read("games.csv"), ROWS);
    }
}

Test(store, rows_that_were_sorted_or_changed_are_refused_as_that_and_left_alone)
{
    const Settings *settings = store_two_games();
    const char *const cases[][2] = {
        {ROWS_HEADER "\n2,'=b,\"it's; \"\"a\"\"\",win,score,0,0,3,\n" FIRST_ROW, "sorted"},
        {FIRST_ROW ROWS_HEADER "\n", "sorted"},
        {ROWS_HEADER ",note\n" FIRST_ROW, "columns changed"},
        {ROWS "3,#NAME?,x,win,score,0,0,3,\n", "line 4 has been changed: '#NAME?' is no player"},
        {ROWS "3,'=b,\"it's; \"\"a\"\"\",won,score,0,0,3,\n", "'won' cannot be its result"},
        {ROWS "3,'=b,\"it's; \"\"a\"\"\",win,score,0,0,3,\n", "line 4 has been changed or added"},
        {ROWS "3,'=b,\"it's; \"\"a\"\"\",win,score,0,0,3,,nice\n", "columns of the header"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_eq(resume_from(settings, cases[i][0]), -1, "%zu", i);
        expect_contains(error.text, cases[i][1]);
        cr_expect_str_eq(scratch_read("games.csv"), cases[i][0]);
    }
}

Test(store, a_last_row_that_is_torn_anywhere_is_dropped_with_its_moves)
{
    for (size_t length = strlen(ROWS_HEADER "\n" FIRST_ROW); length < strlen(ROWS) - 1; length++) {
        const Settings *settings = store_two_games();
        cr_assert_eq(resume_from(settings, scratch_text("%.*s", (int)length, ROWS)), 1, "%zu: %s",
                     length, error.text);
        cr_expect_str_eq(scratch_read("games.csv"), ROWS_HEADER "\n" FIRST_ROW);
        cr_expect_str_eq(scratch_read("games.moves"), "1 LRL\n");
    }
}

Test(store, one_run_at_a_time_holds_the_folder_and_locks_no_file_that_has_data)
{
    const Settings *settings = store_two_games();
    static TournamentStore other;
    cr_assert(store_open(&store, scratch_folder(), NULL, settings, STORE_EXTEND, &error));
    cr_expect_not(store_open(&other, scratch_folder(), NULL, settings, STORE_RESUME, &error));
    expect_contains(error.text, "another tournament is writing");
    store_close(&other);
    const int games = open(scratch_path("games.csv"), O_RDONLY | O_CLOEXEC);
    cr_expect_eq(flock(games, LOCK_EX | LOCK_NB), 0);
    close(games);
    store_close(&store);
    cr_expect_not(scratch_exists(".games.lock"));
}

static uint64_t seed_of_game(const Settings *settings, int64_t index)
{
    Match match;
    seeds_start_match(settings, index, &match);
    return match.seed;
}

Test(store, each_game_keeps_its_seed_through_extensions_and_through_the_file)
{
    Settings *settings = pool_settings("ee", ORDER_BLOCKS, 3);
    const uint64_t shown = seed_of_game(settings, 0);
    cr_assert(seeds_mix_with_entries(settings, &error));
    const uint64_t first[] = {seed_of_game(settings, 0), seed_of_game(settings, 1)};
    cr_expect_neq(first[0], shown);
    cr_assert(seeds_draw(settings, 1, &error));
    const uint64_t unused = seed_of_game(settings, 1);
    cr_assert(seeds_draw(settings, 1, &error));
    cr_expect_eq(settings->secret_seeds.count, 2);
    cr_expect_eq(seed_of_game(settings, 0), first[0]);
    cr_expect(seed_of_game(settings, 1) != first[1] && seed_of_game(settings, 1) != unused);

    Buffer text = {0};
    cr_assert(settings_to_text(settings, &text, &error));
    scratch_write("games.json", buffer_string(&text));
    buffer_free(&text);
    Settings *loaded = pool_settings("", ORDER_ROUNDS, 0);
    cr_assert(settings_load(loaded, scratch_path("games.json"), &error), "%s", error.text);
    for (int index = 0; index < 3; index++) {
        cr_expect_eq(seed_of_game(loaded, index), seed_of_game(settings, index));
    }
    /* If stored games were lost, the later entrants still do not get the first seed. */
    cr_assert(seeds_keep_latest(loaded, 0, &error));
    cr_expect_neq(seed_of_game(loaded, 0), first[0]);
}
