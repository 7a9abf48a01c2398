/* hunch-sim solve --bots, on a game that is small enough for Python. */
#include "tests/support/expect.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

#define CLASS(...)                                                                                 \
    ARGV("hunch-sim", "solve", "--digits=3", "--symbols=5", "--solver=first", "--seed=987654321",  \
         "--move-time=100000", "--start-time=100000", "--json", "--bots", __VA_ARGS__)

#define MARKED "--games=30", "--total-time=1000", "--out=m"

static const char *submission(const char *name, int id)
{
    return scratch_text("%s_%d_assignsubmission_file", name, id);
}

static void hand_in(const char *folder, const char *file, const char *contents)
{
    run(ARGV("mkdir", "-p", folder), NULL);
    scratch_write(scratch_text("%s/%s", folder, file), contents);
}

static void hand_in_sly(const char *path, const char *name, int id, const char *habit)
{
    require_sandbox_with("/usr/bin/python3");
    const char *folder = scratch_text("%s/%s", path, submission(name, id));
    hand_in(folder, "run", scratch_text("exec python3 sly_guesser.py %s\n", habit));
    run(ARGV("cp", source_path("tests/fakes/sly_guesser.py"), folder), NULL);
}

static json_t *row_of(json_t *summary, const char *list, const char *name)
{
    json_t *rows = json_at(summary, list);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (strcmp(json_string_value(json_at(json_array_get(rows, i), "name")), name) == 0) {
            return json_array_get(rows, i);
        }
    }
    cr_assert_fail("%s is not in %s", name, list);
    return NULL;
}

static double figure(json_t *summary, const char *name, const char *key)
{
    return json_number_at(row_of(summary, "solvers", name), key);
}

static const char *page_of(const char *name, int id)
{
    return scratch_read(scratch_text("m/solve_feedback/%s/feedback.html", submission(name, id)));
}

static const char *log_of(json_t *summary, const char *name)
{
    const char *file = json_string_value(json_at(row_of(summary, "solvers", name), "log"));
    return scratch_read(scratch_text("m/%s", file));
}

Test(solve_class, all_meet_the_same_secrets_and_a_broken_one_stops_nobody)
{
    hand_in_sly("class", "Annika", 1, "tell");
    hand_in_sly("class", "Bertil", 2, "tell");
    hand_in_sly("class", "Cecily", 3, "shirk");
    hand_in("class/Dagmar_4_assignsubmission_file", "bot.py", "import no_such_module\n");
    hand_in("class/Edmund_5_assignsubmission_file", "bot.c", "int main(void) { mistake }\n");
    json_t *json = run_json(CLASS("class", MARKED));
    cr_expect_eq(figure(json, "Annika", "total"), figure(json, "first", "total"));
    cr_expect_eq(figure(json, "Bertil", "rank"), 1);
    cr_expect_eq(figure(json, "Bertil", "rank_worst"), 2);
    cr_expect_str_eq(json_string_value(json_at(row_of(json, "solvers", "Bertil"), "same_as")),
                     "Annika");
    cr_expect_lt(figure(json, "Cecily", "mean"), figure(json, "Annika", "mean"));
    cr_expect_eq(figure(json, "Cecily", "rank_best"), 3);
    cr_expect_str_eq(json_string_value(json_at(row_of(json, "absent", "Dagmar"), "id")), "4");
    json_t *proof = run_json(
        ARGV("hunch-sim", "optimal", "--digits=3", "--symbols=5", "--repeats=guesses", "--json"));
    cr_expect_float_eq(json_number_at(json, "optimum"), json_number_at(proof, "total") / 60, 1e-9);

    const char *marks = scratch_read("m/solve_marks.csv");
    cr_expect_eq(occurrences(marks, "\n"), 6);
    expect_contains(marks, "Bertil,2,no,Annika,active,1,");
    expect_contains(marks, "Edmund,5,no,,absent,,");
    expect_contains(page_of("Cecily", 3), "SURRENDER");
    cr_expect_eq(occurrences(page_of("Dagmar", 4), "ModuleNotFoundError"), 1);
    expect_contains(page_of("Cecily", 3), "--games 30 ");
    expect_contains(page_of("Edmund", 5), "mistake");
    expect_contains(page_of("Bertil", 2), "secret ");
    expect_lacks(page_of("Bertil", 2), "Annika");
    expect_lacks(page_of("Bertil", 2), "987654321");
}

Test(solve_class, a_late_run_keeps_the_others_and_draws_secrets_that_no_log_has_shown)
{
    hand_in_sly("class", "Annika", 1, "tell");
    hand_in_sly("class", "Bertil", 2, "shirk");
    json_t *first = run_json(CLASS("class", MARKED));
    const char *secrets = log_of(first, "Annika");
    cr_expect_str_eq(log_of(run_json(CLASS("class", MARKED)), "Annika"), secrets);

    hand_in_sly("late", "Bertil", 2, "tell");
    const Outcome unfair = run(CLASS("late", MARKED, "--games=31"), NULL);
    cr_expect_eq(unfair.status, 1);
    expect_contains(unfair.err, "--games 30");
    json_t *late = run_json(CLASS("late", MARKED));
    cr_expect_eq(figure(late, "Annika", "total"), figure(first, "Annika", "total"));
    cr_expect_str_eq(log_of(late, "Annika"), secrets);
    cr_expect_eq(figure(late, "Bertil", "failed"), 0);
    cr_expect_eq(occurrences(scratch_read("m/solve_marks.csv"), "\n"), 3);
    expect_contains(page_of("Annika", 1), "secret ");

    /* An entry that is alone in its run knows all that a mixed seed would be made of. */
    const char *late_secrets = log_of(late, "Bertil");
    cr_expect_str_neq(log_of(run_json(CLASS("late", MARKED)), "Bertil"), late_secrets);
}

Test(solve_class, the_secrets_depend_on_what_the_others_handed_in)
{
    hand_in_sly("class", "Annika", 1, "tell");
    hand_in("class/Bertil_2_assignsubmission_file", "run", "exit 1\n");
    const char *secrets = log_of(run_json(CLASS("class", MARKED)), "Annika");
    hand_in("class/Bertil_2_assignsubmission_file", "run", "exit 2\n");
    cr_expect_str_neq(log_of(run_json(CLASS("class", MARKED, "--overwrite")), "Annika"), secrets);
}

Test(solve_class, a_slow_entry_fails_the_games_that_it_has_no_time_for)
{
    hand_in_sly("class", "first", 1, "dawdle");
    json_t *json = run_json(CLASS("class", "--total-time=1"));
    cr_expect_eq(json_array_size(json_at(json, "solvers")), 1, "a student keeps their name");
    cr_expect_geq(figure(json, "first", "unplayed"), 490);
    cr_expect_eq(figure(json, "first", "failed"), figure(json, "first", "unplayed"));
}

Test(solve_class, a_folder_with_another_run_is_left_as_it_is)
{
    run_json(ARGV("hunch-sim", "solve", "--digits=1", "--out=m", "--json"));
    const char *before = scratch_read("m/solve.json");
    const Outcome outcome = run(CLASS(".", MARKED), NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "solve --digits=1");
    cr_expect_str_eq(scratch_read("m/solve.json"), before);
}
