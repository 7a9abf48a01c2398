#include "sim/subhunt/tournament/entrants/entrants.h"
#include "sim/subhunt/tournament/entrants/versions.h"
#include "tests/sim/subhunt/tournament/pool.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

/* Empty contents stand for a submission that could not be unpacked. */
static Entry entry_of(const char *name, const char *id, const char *contents)
{
    Entry entry = {0};
    text_append(entry.spec.name, BOT_NAME_SIZE, "%s", name);
    text_append(entry.student, BOT_NAME_SIZE, "%s", name);
    text_append(entry.id, ENTRY_ID_SIZE, "%s", id);
    text_append(entry.file, sizeof entry.file, "%s.%s", name, contents);
    text_append(entry.hash.hex, sizeof entry.hash.hex, "%s", contents);
    text_append(entry.problem.text, ERROR_TEXT_SIZE, "%s", contents[0] ? "" : "it is damaged");
    entry.contents = entry.hash;
    return entry;
}

/* Takes them in, starts those that can start, and lists who has not retired as "name=contents". */
static const char *take_all(Settings *settings, Entry *items, size_t count)
{
    Buffer news = {0};
    Error error;
    cr_assert(versions_take(settings, &(EntryList){items, count, count}, 0, &news, &error));
    buffer_free(&news);
    const char *text = "";
    for (int i = 0; i < settings->entrant_count; i++) {
        Entrant *entrant = &settings->entrants[i];
        if (!entrant->retired) {
            entrant->untried &= entrant->set_aside_reason[0] != '\0';
            text = scratch_text("%s%s=%s%s ", text, entrant->spec.name, entrant->hand_in.hash.hex,
                                entrant->untried ? "!" : "");
        }
    }
    return text;
}

static const char *take(Settings *settings, const char *name, const char *id, const char *contents)
{
    Entry entry = entry_of(name, id, contents);
    return take_all(settings, &entry, 1);
}

Test(versions, new_contents_retire_the_old_and_contents_that_were_there_before_change_nothing)
{
    Settings *settings = pool_settings("", ORDER_BLOCKS, 1);
    cr_expect_str_eq(take(settings, "ann", "", ""), "ann=! ");
    cr_expect_str_eq(take(settings, "ann", "", "x"), "ann=x ");
    cr_expect_str_eq(take(settings, "Ann", "", "y"), "ann#2=y ");
    cr_expect_str_eq(take(settings, "ann", "", "x"), "ann#2=y ");
    cr_expect_str_eq(take(settings, "ann", "", ""), "ann#2=y ");
    cr_expect_str_eq(take(settings, "bob", "", "x"), "ann#2=y bob=x ");
    cr_expect_str_eq(settings_same_as(settings, settings->entrant_count - 1)->spec.name, "ann");
}

Test(versions, students_of_one_name_are_told_apart_by_their_ids_whenever_they_come)
{
    Settings *settings = pool_settings("", ORDER_BLOCKS, 1);
    take(settings, "Lee", "", "v");
    cr_expect_str_eq(take(settings, "Lee", "1", "w"), "Lee#2=w ");
    cr_expect_str_eq(take(settings, "Lee", "2", "x"), "Lee#2=w Lee (2)=x ");
    cr_expect_str_eq(take(settings, "Lee", "2", "y"), "Lee#2=w Lee (2)#2=y ");
    cr_expect_str_eq(take(settings, "Lee", "", "v"), "Lee#2=w Lee (2)#2=y ");
    cr_expect_str_eq(take(settings, "Lee", "", "z"), "Lee#2=w Lee (2)#2=y Lee=z! ");
    cr_expect_str_eq(take(settings, "Lee (2)", "", "z"), "Lee#2=w Lee (2)#3=z ");
    cr_expect_str_eq(settings->entrants[settings->entrant_count - 1].hand_in.id, "2");
}

Test(versions, a_student_whose_name_has_changed_is_known_by_the_id)
{
    Settings *settings = pool_settings("", ORDER_BLOCKS, 1);
    take(settings, "Ann King", "1", "v");
    cr_expect_str_eq(take(settings, "Ann Lee", "1", "v"), "Ann King=v ");
    cr_expect_str_eq(settings->entrants[0].hand_in.student, "Ann Lee");
    cr_expect_str_eq(take(settings, "Ann Li", "1", "w"), "Ann King#2=w ");

    Entry from_another_site = entry_of("Bob", "1", "x");
    text_append(from_another_site.submission, NAME_MAX, "Bob_1_assignsubmission_file");
    cr_expect_str_eq(take_all(settings, &from_another_site, 1), "Ann King#2=w Bob=x ");
}

Test(versions, a_name_that_two_students_have_retires_neither)
{
    Settings *settings = pool_settings("p", ORDER_BLOCKS, 1);
    take(settings, "Lee", "1", "v");
    take(settings, "Lee", "2", "w");
    EntrantOptions given = {.retire = {.names = {"Lee"}, .count = 1}};
    Error error;
    cr_expect_not(entrants_settle(&given, settings, settings, &error));
    expect_contains(error.text, "'Lee (1)' or 'Lee (2)'");
    given.retire.names[0] = "Lee (1)";
    cr_expect(entrants_settle(&given, settings, settings, &error), "%s", error.text);
    cr_expect_str_eq(take_all(settings, NULL, 0), "a= Lee (2)=w ");
}

Test(versions, a_namesake_takes_nobodys_place_and_is_listed_while_it_is_there)
{
    Settings *settings = pool_settings("p", ORDER_BLOCKS, 1);
    take(settings, "dan", "", "sh");
    Entry entries[] = {entry_of("a", "", "x"), entry_of("dan", "", "js"),
                       entry_of("dan", "", "sh")};
    for (int i = 0; i < 2; i++) {
        cr_expect_str_eq(take_all(settings, entries, 3), "a= dan=sh a=x! dan=js! ");
    }
    cr_expect_str_eq(take(settings, "dan", "", "sh"), "a= dan=sh ");
}

Test(versions, those_that_have_retired_do_not_count_towards_the_limit)
{
    static const EntrantOptions nothing;
    Settings *settings = pool_settings("pp", ORDER_BLOCKS, 1);
    Error error;
    for (int i = 0; i <= 2 * MAX_PLAYING; i++) {
        Entrant entrant = {.kind = ENTRANT_ENTRY, .retired = i % 2 == 0};
        cr_assert(settings_add(settings, &entrant, &error));
        cr_assert_eq(entrants_settle(&nothing, settings, settings, &error),
                     2 + (i + 1) / 2 <= MAX_PLAYING);
    }
    expect_contains(error.text, "at most 512");
}
