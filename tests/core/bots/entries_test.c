#include "bots/entries.h"

#include "tests/support/expect.h"
#include "tests/support/run.h"

static void shell(const char *script)
{
    const Outcome outcome = run(ARGV("/bin/sh", "-ec", script), NULL);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
}

Test(entries, each_is_named_notes_are_skipped_and_what_cannot_start_has_its_cause)
{
    shell("mkdir in; cd in; mkdir __pycache__ __MACOSX .git v1.2 notes contest\n"
          "touch .DS_Store README README.md task.PDF ada.py~ empty.py\n"
          "for f in ada.py Ada.sh v1.2/run 'it'\\''s <b>.sh' $(printf %070d 0) tom.sh; do\n"
          "    echo '#!/bin/sh' >\"$f\"; done\n"
          "printf '#!/bin/sh\\r\\n' >crlf.sh; printf '\\357\\273\\277#!/bin/sh\\n' >bom.sh\n"
          "echo '#!/no/python' >lost.py; echo 'import sys' >bare.py; chmod +x * v1.2/run\n"
          "echo '#!/bin/sh' >plain.sh; echo 'int main;' >tom.c; mkfifo pipe; ln -s gone link");
    const char *const expected[][2] = {
        {"", "1 to 63 bytes"},
        {"Ada", ""},
        {"ada", "the name of ada.py is taken: Ada.sh"},
        {"bare", "has no #! line"},
        {"bom", "byte order mark"},
        {"crlf", "the #! line of crlf.sh ends in CRLF"},
        {"empty", "empty.py is empty"},
        {"it's <b>", ""},
        {"link", "No such file"},
        {"lost", "names /no/python"},
        {"notes", "has no program called run"},
        {"pipe", "pipe is no file"},
        {"plain", "plain.sh is not executable; run chmod +x"},
        {"tom", "tom.c is not executable, and"},
        {"tom", ""},
        {"v1.2", ""},
    };
    EntryList entries = {0};
    Error error;
    cr_assert(entries_read(scratch_path("in/"), scratch_path("in/contest"), &entries, &error), "%s",
              error.text);
    cr_assert_eq(entries.count, COUNT_OF(expected));
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        cr_expect(i == 0 || strcmp(entry->name, expected[i][0]) == 0, "%s", entry->name);
        expect_contains(entry->problem.text, expected[i][1]);
        cr_expect_eq(entry->problem.text[0] == '\0', expected[i][1][0] == '\0', "%s",
                     entry->problem.text);
    }
    free(entries.items);
}

Test(entries, a_folder_that_is_missing_empty_or_too_full_is_refused)
{
    shell("mkdir none most over; touch none/README.md\n"
          "cd most; touch $(seq 256); cd ../over; touch $(seq 257)");
    const char *const cases[][2] = {
        {"absent", "No such file"}, {"none", "has no entries"}, {"over", "257 entries"}};
    EntryList entries = {0};
    Error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *folder = scratch_path(cases[i][0]);
        cr_expect_not(entries_read(folder, NULL, &entries, &error) &&
                      entries_check_any(&entries, folder, &error));
        expect_contains(error.text, cases[i][1]);
    }
    if (!is_under_valgrind()) {
        shell("mkdir most/out");
        cr_expect(entries_read(scratch_path("most"), scratch_path("most/out"), &entries, &error));
        cr_expect_eq(entries.count, ENTRY_LIMIT);
        free(entries.items);
    }
}

Test(entries, a_fingerprint_changes_with_the_submission_and_with_nothing_else)
{
    const struct {
        const char *change;
        bool noticed;
    } cases[] = {
        {"touch -d yesterday run", false},
        {"mkdir lib/__pycache__; echo x >lib/__pycache__/a.pyc; echo x >.DS_Store", false},
        {"echo b >lib/a.py", true},
        {"printf '\\0' >>lib/a.py", true},
        {"mv lib/a.py lib/b.py", true},
        {"mv lib/a.py m.py", true},
        {"chmod +x run", true},
        {"ln -sfn /usr link", true},
    };
    Buffer script = {0};
    buffer_print(&script, "mkdir -p a/lib; echo a >a/lib/a.py; echo >a/run; ln -s / a/link\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer_print(&script, "cp -a a %zu; (cd %zu; %s)\n", i, i, cases[i].change);
    }
    shell(buffer_string(&script));
    buffer_free(&script);
    Error error;
    uint64_t first = 0;
    cr_assert(entry_fingerprint(scratch_path("a"), &first, &error));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t print = 0;
        cr_assert(entry_fingerprint(scratch_path(scratch_text("%zu", i)), &print, &error));
        cr_expect_eq(print != first, cases[i].noticed, "%s", cases[i].change);
    }
    shell("truncate -s 600M a/huge");
    cr_expect_not(entry_fingerprint(scratch_path("a"), &first, &error));
    expect_contains(error.text, "512 MiB");
}

Test(entries, a_folder_with_nothing_but_our_own_output_has_no_entries)
{
    shell("mkdir -p in/out");
    EntryList entries = {0};
    Error error;
    cr_expect(entries_read(scratch_path("in"), scratch_path("in/out"), &entries, &error));
    cr_expect_not(entries_check_any(&entries, "in", &error));
    cr_expect_not_null(strstr(error.text, "has no entries"));
}
