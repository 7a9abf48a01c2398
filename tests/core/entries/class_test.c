/* From what a class hands in to a list of entries. Nothing here is built, so no sandbox is needed.
 */
#include "entries/group.h"
#include "tests/core/entries/handins.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <unistd.h>

#define SAYS(word) "#!/bin/sh\necho " word "\n"
#define MOODLE(name, id) name "_" #id "_assignsubmission_file"

static EntryList take(const char *name)
{
    return take_class(name, ROLE_BOT, SANDBOX_OFF);
}

static const char *says(EntryList entries, const char *name)
{
    return entry_output(entry_called(entries, name), SANDBOX_OFF);
}

Test(class, moodles_download_is_the_same_zipped_or_not)
{
    const Item *items = ITEMS({MOODLE("Zoë O'Neil", 1001) "/bot.sh", SAYS("zoe")},
                              {MOODLE("山田 花子", 1002) "_/bot.sh", SAYS("hanako")},
                              {MOODLE("Bo", 1003) "_run", "exec sh helper.sh"},
                              {MOODLE("Bo", 1003) "_helper.sh", "echo bo"},
                              {MOODLE("Cy", 1004) "_report.pdf", "%PDF"}, {".DS_Store", "x"},
                              {"README.md", "x"}, {"__MACOSX/._x", "x"});
    make_archive("class.zip", items);
    make_folder("class", items);
    const EntryList zipped = take("class.zip");
    const EntryList unzipped = take("class");
    cr_assert(zipped.count == 4 && unzipped.count == 4);
    for (size_t i = 0; i < zipped.count; i++) {
        cr_expect_str_eq(zipped.items[i].spec.name, unzipped.items[i].spec.name);
        cr_expect_str_eq(zipped.items[i].hash.hex, unzipped.items[i].hash.hex);
    }
    cr_expect_str_eq(says(zipped, "Zoë O'Neil"), "zoe");
    cr_expect_str_eq(says(zipped, "山田 花子"), "hanako");
    cr_expect_str_eq(says(zipped, "Bo"), "bo");
    expect_contains(says(zipped, "Cy"), "only report.pdf");
    cr_expect_str_eq(entry_called(zipped, "Bo")->id, "1003");
    cr_expect_str_eq(entry_called(zipped, "山田 花子")->submission, MOODLE("山田 花子", 1002) "_");
}

Test(class, canvas_files_get_their_own_names_again)
{
    make_archive("class.zip", ITEMS({"ann_1001_555001_run", "cat level-1.txt words.txt"},
                                    {"ann_1001_555002_words-2.txt", "words"},
                                    {"ann_1001_555003_level-1.txt", "one "},
                                    {"ann_1001_555004_level-2.txt", "two "},
                                    {"bob_1002_555005_bot.sh", SAYS("old")},
                                    {"bob_LATE_1002_555006_bot-1.sh", SAYS("new")}));
    const EntryList entries = take("class.zip");
    cr_assert_eq(entries.count, 2);
    cr_expect_str_eq(says(entries, "ann"), "one words");
    cr_expect_str_eq(says(entries, "bob"), "new");
    cr_expect(!entry_called(entries, "ann")->late && entry_called(entries, "bob")->late);
}

Test(class, a_file_that_the_program_names_stays_as_it_is)
{
    make_archive("book.zip", ITEMS({"words.txt", "x"}));
    make_folder("class", ITEMS({"ann_1_555_run", "cat book-1.txt"}, {"ann_1_556_book-1.txt", "one"},
                               {"bob/bot.py", "print(len(open('book.zip', 'rb').read()) > 0)"},
                               {"bob/book.zip", .from = "book.zip"}));
    const EntryList entries = take("class");
    cr_expect_str_eq(says(entries, "ann"), "one");
    cr_expect_str_eq(says(entries, "bob"), "True");
}

Test(class, every_wrapping_gives_the_bare_files)
{
    make_archive("flat.tar.gz", ITEMS({"./run", SAYS("hi")}, {"./data/a.txt", "a"}));
    make_archive("deep.zip", ITEMS({"w/", NULL}, {"w/run", SAYS("hi")}, {"w/data/a.txt", "a"},
                                   {"__MACOSX/w/._run", "x"}));
    make_archive("twice.7z", ITEMS({"hw/inner.zip", .from = "deep.zip"}));
    make_folder("class", ITEMS({"bare/run", SAYS("hi")}, {"bare/data/a.txt", "a"},
                               {"clone/run", SAYS("hi")}, {"clone/data/a.txt", "a"},
                               {"clone/.git/HEAD", "x"}, {"tarred.tar.gz", .from = "flat.tar.gz"},
                               {"submission_123/mine.zip", .from = "deep.zip"},
                               {"submission_metadata.yml", "x"},
                               {"twice/a/b.7z", .from = "twice.7z"}, {"linked", .link = "bare"}));
    const EntryList entries = take("class");
    cr_assert_eq(entries.count, 6);
    for (size_t i = 1; i < entries.count; i++) {
        cr_expect_str_eq(entries.items[i].hash.hex, entries.items->hash.hex, "%zu", i);
        cr_expect_str_eq(entries.items[i].same_as, "bare");
    }
    cr_expect_str_eq(says(entries, "tarred"), "hi");
}

Test(class, a_lone_folder_in_an_archive_is_the_class_unless_moodle_named_it)
{
    const Item *items = ITEMS({"hw/ann.sh", SAYS("ann")}, {"hw/bob/run", SAYS("bob")});
    make_archive("wrapped.tgz", items);
    cr_expect_eq(take("wrapped.tgz").count, 2);
    make_folder("named", items);
    cr_expect_str_eq(take("named").items->spec.name, "hw");
    make_archive("one.zip", ITEMS({MOODLE("Ann", 1) "/run", SAYS("ann")}));
    cr_expect_str_eq(says(take("one.zip"), "Ann"), "ann");
}

Test(class, a_hidden_file_is_a_part_and_a_lone_files_name_is_not)
{
    make_folder("class",
                ITEMS({"a/run", "exec .bin/bot"}, {"a/.bin/bot", SAYS("one")},
                      {"b/run", "exec .bin/bot"}, {"b/.bin/bot", SAYS("two")},
                      {"c.sh", SAYS("same")}, {"d/x.sh", SAYS("same")}, {"d/report.pdf", "mine"}));
    const EntryList entries = take("class");
    cr_expect_str_eq(says(entries, "b"), "two");
    cr_expect_str_eq(entry_called(entries, "b")->same_as, "");
    cr_expect_str_eq(entry_called(entries, "d")->same_as, "c");
}

Test(class, other_line_ends_hide_no_copy_and_two_reports_alone_are_none)
{
    make_folder("class", ITEMS({"a/run", "echo 1\necho 2\n"}, {"a/lib.sh", "x=1\n"},
                               {"b/run", "\xEF\xBB\xBF"
                                         "echo 1\r\necho 2"},
                               {"b/lib.sh", "x=1\r"}, {"c/run", "echo 1echo 2\n"},
                               {"c/lib.sh", "x=1\n"}, {MOODLE("d", 1) "/report.pdf", "mine"},
                               {MOODLE("e", 2) "/report.pdf", "other"}));
    const EntryList entries = take("class");
    cr_expect_str_eq(entry_called(entries, "b")->same_as, "a");
    cr_expect_str_eq(entry_called(entries, "c")->same_as, "");
    cr_expect_str_eq(entry_called(entries, "e")->same_as, "");
}

Test(class, scripts_play_as_windows_saves_them)
{
    make_folder("class",
                ITEMS({"a.sh", "\xEF\xBB\xBF#!/bin/sh\r\necho a\r\n"},
                      {"b/run.sh", "x=b\r\necho $x$x\r\n"}, {"b/x.c", "?"},
                      {"it's $(c).py", "\xEF\xBB\xBFprint('c')\r\n"}, {"caf\xE9.sh", "echo d"}));
    const EntryList entries = take("class");
    cr_expect_str_eq(says(entries, "a"), "a");
    cr_expect_str_eq(says(entries, "b"), "bb");
    cr_expect_str_eq(says(entries, "it's $(c)"), "c");
    cr_expect_str_eq(says(entries, "caf?"), "d");
}

Test(class, links_are_kept_and_not_followed)
{
    scratch_write("secret", "the marker's");
    make_folder("class", ITEMS({"a/run", "readlink peek"}, {"a/peek", .link = "../../secret"}));
    cr_expect_str_eq(says(take("class"), "a"), "../../secret");
    make_archive("class.tar", ITEMS({"b/w/x/1", "one"}, {"b/w/y/2", .hard_link = "b/w/x/1"},
                                    {"b/w/run", "cat y/2"}, {"c.sh", SAYS("c")}));
    cr_expect_str_eq(says(take("class.tar"), "b"), "one");
}

Test(class, namesakes_are_told_apart_by_id_and_long_names_by_their_ends)
{
    const char *start = "assignment-3-submarine-hunter-autumn-term-group-a-second-attempt-by";
    make_folder("class",
                ITEMS({MOODLE("Ann", 1) "/run", "1"}, {MOODLE("ann", 2) "/run", "2"},
                      {"bob.sh", "3"}, {"Bob/run", "4"}, {scratch_text("%s-cy/run", start), "5"},
                      {scratch_text("%s-dee/run", start), "6"}));
    const EntryList entries = take("class");
    cr_expect_str_eq(entry_called(entries, "Ann (1)")->student, "Ann");
    cr_expect_str_eq(entry_called(entries, "ann (2)")->problem.text, "");
    cr_expect_str_eq(entry_called(entries, "Bob")->problem.text, "");
    expect_contains(entry_called(entries, "bob")->problem.text, "same name");
    expect_contains(entries.items[3].spec.name, "by-cy");
    expect_contains(entries.items[4].spec.name, "by-dee");
}

static void expect_beside_a_good_one(const char *archive, const char *outcome)
{
    make_archive("class.zip", ITEMS({scratch_text("bad/%s", archive), .from = archive},
                                    {"good.sh", SAYS("good")}));
    const EntryList entries = take("class.zip");
    expect_contains(says(entries, "bad"), outcome);
    cr_expect_str_eq(says(entries, "good"), "good");
}

Test(class, an_archive_that_reaches_out_sets_only_its_entry_aside)
{
    make_archive("up.tar", ITEMS({"run", "x"}, {"../../escaped", "x"}));
    expect_beside_a_good_one("up.tar", "leads out");
    make_archive("absolute.tar", ITEMS({scratch_path("escaped"), "x"}));
    expect_beside_a_good_one("absolute.tar", "absolute path");
    make_archive("link.tar",
                 ITEMS({"d", .link = scratch_folder()}, {"d.c", "x"}, {"d/escaped", "x"}));
    expect_beside_a_good_one("link.tar", "through the link d");
    make_archive("hard.tar", ITEMS({"run", .hard_link = "/etc/passwd"}));
    expect_beside_a_good_one("hard.tar", "absolute path");
    make_archive("class.tar", ITEMS({"bad/../good/run", SAYS("bad")}, {"good/run", SAYS("good")}));
    expect_contains(says(take("class.tar"), "bad"), "leads out");
    cr_expect_str_eq(says(take("class.tar"), "good"), "good");
    cr_expect(!scratch_exists("escaped"));
}

Test(class, an_archive_that_cannot_be_read_sets_its_entry_aside)
{
    make_archive("locked.zip", ITEMS({"run", SAYS("x")}));
    expect_beside_a_good_one("locked.zip", "password");
    make_archive("cut.zip", ITEMS({"run", SAYS("x")}));
    cr_assert(truncate(scratch_path("cut.zip"), 70) == 0);
    expect_beside_a_good_one("cut.zip", "damaged");
    make_archive("all.zip",
                 ITEMS({MOODLE("A", 1) "/bot.py", "1"}, {MOODLE("B", 2) "/bot.py", "2"}));
    expect_beside_a_good_one("all.zip", "several students");
    make_archive("twice.tar", ITEMS({"bot.py", "1"}, {"bot.py", "2"}));
    expect_beside_a_good_one("twice.tar", "two different files");
}

Test(class, an_entry_past_a_limit_is_set_aside)
{
    make_archive("0.zip", ITEMS({"run", SAYS("unpacked")}));
    for (int i = 0; i < 4; i++) {
        make_archive(scratch_text("%d.zip", i + 1),
                     ITEMS({"in.zip", .from = scratch_text("%d.zip", i)}));
    }
    expect_beside_a_good_one("3.zip", "unpacked");
    expect_beside_a_good_one("4.zip", "more than 4 deep");
    const char *path = "run";
    for (int i = 0; i < ENTRY_MAX_DEPTH; i++) {
        path = scratch_text("d/%s", path);
    }
    make_archive("deep.tar", ITEMS({path, "x"}));
    expect_beside_a_good_one("deep.tar", "folders deep");
    make_folder("large", ITEMS({"a/run", "x"}, {"a/zeros", .zero_mib = ENTRY_MAX_MIB + 1}));
    expect_contains(says(take("large"), "a"), "more than 512 MiB");
}

Test(class, the_limit_on_files_is_exact)
{
    Bundle bundle;
    bundle_open(&bundle);
    cr_expect(bundle_charge(&bundle, ENTRY_MAX_FILES, 0));
    cr_expect(!bundle_charge(&bundle, 1, 0));
    bundle_close(&bundle);
}

Test(class, what_is_no_class_is_refused)
{
    scratch_write("bot.py", "print('NEW')\n");
    expect_contains(class_refusal("bot.py"), "is no folder");
    expect_contains(class_refusal("missing"), "No such file");
    make_folder("notes", ITEMS({"README.md", "x"}));
    expect_contains(class_refusal("notes"), "no entries");
    make_archive("up.tar", ITEMS({"a.sh", "x"}, {"../b.sh", "x"}));
    expect_contains(class_refusal("up.tar"), "leads out");
    for (int i = 0; i <= CLASS_MAX_ENTRIES; i++) {
        make_folder("crowd", ITEMS({scratch_text("%d.sh", i), "x"}));
    }
    expect_contains(class_refusal("crowd"), "at most 256");
}

Test(class, our_own_output_is_no_part_of_what_was_handed_in)
{
    scratch_write("run", SAYS("mine"));
    const Intake intake = {ROLE_BOT, scratch_path("out"), {.sandbox = SANDBOX_OFF}, 1};
    Entry first;
    Entry second;
    Error error;
    cr_assert(entries_take_one(&intake, scratch_path("."), &first, &error));
    cr_assert(entries_take_one(&intake, scratch_path("."), &second, &error));
    cr_expect(digest_equals(&first.hash, &second.hash));
    cr_expect_eq(take(".").count, 1);
}

Test(class, a_frozen_copy_outlasts_its_original_and_a_draft_does_not_last)
{
    make_folder("class", ITEMS({"a.sh", SAYS("a")}));
    make_folder("out", ITEMS({"entries/.0123.draft/files.tar", "torn"}));
    const Digest hash = take("class").items->hash;
    cr_expect(!scratch_exists("out/entries/.0123.draft"));
    cr_assert(run(ARGV("sh", "-c", "rm -r class && mv out moved"), "").status == 0);
    Entry entry = {0};
    Error error;
    cr_assert(frozen_find(scratch_path("moved"), &hash, &entry.spec, &error), "%s", error.text);
    cr_expect_str_eq(entry_output(&entry, SANDBOX_OFF), "a");
}
