#include "entries/languages.h"
#include "entries/names.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

static const char *parsed(const char *name, bool is_folder)
{
    const Upload upload = upload_parse(name, is_folder);
    return scratch_text("%s|%s|%s|%s", upload.student, upload.id, upload.late ? "late" : "",
                        upload.own_name);
}

Test(names, moodle_gives_the_student_and_the_id_in_each_of_its_layouts)
{
    cr_expect_str_eq(parsed("Ann Lee_1001_assignsubmission_file", true), "Ann Lee|1001||");
    cr_expect_str_eq(parsed("Ann Lee_1001_assignsubmission_file_", true), "Ann Lee|1001||");
    cr_expect_str_eq(parsed("A_B_7_assignsubmission_file_my_bot.py", false), "A_B|7||my_bot.py");
    cr_expect_str_eq(upload_parse("A_7_assignsubmission_file", true).moodle_folder,
                     "A_7_assignsubmission_file");
    cr_expect_str_eq(upload_parse("A_7_assignsubmission_file_bot.py", false).moodle_folder,
                     "A_7_assignsubmission_file_");
}

Test(names, canvas_gives_the_student_the_id_and_whether_it_was_late)
{
    cr_expect_str_eq(parsed("leeann_1001_555001_bot.py", false), "leeann|1001||bot.py");
    cr_expect_str_eq(parsed("o_neil_LATE_1002_555002_bot-1.py", false),
                     "o_neil|1002|late|bot-1.py");
}

Test(names, any_other_name_is_the_students_own)
{
    cr_expect_str_eq(parsed("team_1_2_bot.py", false), "team_1_2_bot|||team_1_2_bot.py");
    cr_expect_str_eq(parsed("ann.tar.gz", false), "ann|||ann.tar.gz");
    cr_expect_str_eq(parsed("j.doe", true), "j.doe|||");
    cr_expect_str_eq(parsed("ann_1001_555001_work", true), "ann_1001_555001_work|||");
}

Test(names, nobody_can_name_a_file_into_a_classmates_submission)
{
    cr_expect_str_eq(parsed("Eve_1_assignsubmission_file_Ann_2_assignsubmission_file_b.py", false),
                     "Eve|1||Ann_2_assignsubmission_file_b.py");
    cr_expect_str_eq(parsed("eve_1_555_ann_2_556_b.py", false), "eve|1||ann_2_556_b.py");
    cr_expect_str_eq(upload_parse("eve_1_555_..", false).id, "");
}

Test(names, a_second_upload_has_a_number)
{
    char name[NAME_MAX + 1];
    cr_expect_eq(upload_copy_number("bot-1.py", name), 1);
    cr_expect_str_eq(name, "bot.py");
    cr_expect_eq(upload_copy_number("Makefile-12", name), 12);
    cr_expect_str_eq(name, "Makefile");
    cr_expect_eq(upload_copy_number("gson-2.10.jar", name), 0);
    cr_expect_eq(upload_copy_number("games-2024.txt", name), 0);
    cr_expect_str_eq(name, "games-2024.txt");
}

Test(names, a_path_stays_within_its_archive)
{
    Path path;
    Error error;
    cr_expect(path_clean("./a//b/./c/", &path, &error));
    cr_expect_str_eq(path.text, "a/b/c");
    cr_expect(!path_clean("ann/../bob/bot.py", &path, &error));
    cr_expect_str_eq(path.text, "ann");
    cr_expect(!path_clean("/etc/passwd", &path, &error));
}

static const char *main_of(const char *names)
{
    Span chosen;
    return language_choose_main(span_of(names), "bot", &chosen)
               ? scratch_text("%.*s", (int)chosen.length, chosen.data)
               : "none";
}

Test(names, the_main_file_is_the_only_one_or_is_called_by_its_role_or_main)
{
    cr_expect_str_eq(main_of("./mine.py\n"), "./mine.py");
    cr_expect_str_eq(main_of("./main.py\n./BOT.py\n./util.py\n"), "./BOT.py");
    cr_expect_str_eq(main_of("Client\ngame/Main\n"), "game/Main");
    cr_expect_str_eq(main_of("./old/bot.py\n./bot.py\n./a/b/bot.py\n"), "./bot.py");
    cr_expect_str_eq(main_of("./bot.c\n./bot.cpp\n./main.c\n"), "none");
    cr_expect_str_eq(main_of("./mine.py\n./robot.py\n"), "none");
}
