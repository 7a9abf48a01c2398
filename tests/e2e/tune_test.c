#include "tests/support/expect.h"
#include "tests/support/tournament.h"

#define TUNE(...) ARGV("hunch-sim", "tune", "--seed", "1", PATIENT, "--bot", __VA_ARGS__)

/* It keeps its STARTs, and gives up. */
static const char quitter[] =
    "while read -r word rest; do case $word in HELLO | OVER) echo NEW ;;"
    " START) echo \"$word $rest\" >>starts; echo SURRENDER ;; *) exit ;; esac; done";

Test(tune, it_finds_the_peak_and_tells_which_parameter_does_nothing)
{
    if (is_instrumented()) {
        cr_skip_test("it takes too many games");
    }
    json_t *json =
        run_json(TUNE("exec \"$HUNCH_BUILD/tests/fakes/habit_bot\" ace dial", "--param",
                      "dial=1,0,10", "--param", "idle=0,-1,1", "--games", "2000", "--size", "4",
                      "--win", "3", "--jobs", "1", "--out", "o", "--json"));
    cr_expect_float_eq(json_number_at(json, "params.dial"), 7, 1);
    cr_expect_gt(json_number_at(json, "score_after") - json_number_at(json, "score_before"),
                 2 * json_number_at(json, "error"));
    cr_expect_eq(json_array_size(json_at(json, "ignored")), 1);
    cr_expect_str_eq(json_text_at(json, "ignored.0"), "idle");
    cr_expect_eq(json_number_at(json, "params.idle"), 0);
    expect_contains(scratch_read("o/tune_paths.csv"), "\ndial,0,1.00\n");
    expect_contains(scratch_read("o/tune_paths.csv"), "\ndial,2000,");
}

Test(tune, the_python_example_reads_its_parameters_and_any_jobs_give_one_result)
{
    const char *outputs[2];
    for (int i = 0; i < 2; i++) {
        const Outcome outcome =
            run(TUNE(example_command("subhunt_bot.py"), "--param", "run_on=0,0,1", "--param",
                     "search_near=0,0,1", "--games", "40", "--size", "3", "--win", "2", "--jobs",
                     i == 0 ? "1" : "2"),
                NULL);
        cr_assert_eq(outcome.status, 0, "%s", outcome.err);
        outputs[i] = outcome.out;
    }
    expect_lacks(outputs[0], "ignore");
    cr_expect_str_eq(outputs[0], outputs[1]);
}

Test(tune, a_bot_that_never_wins_is_told_so_and_gets_its_values_in_every_start)
{
    const Outcome outcome =
        run(TUNE(quitter, "--param", "a=0.125,-1,2", "--games", "8", "--jobs", "1"), NULL);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    expect_contains(outcome.out, "within luck");
    expect_contains(outcome.out, "never won");
    const char *starts = scratch_read("starts");
    cr_expect_eq(occurrences(starts, " param_a="), occurrences(starts, "START "));
    expect_contains(starts, " param_a=0.125\n");
    expect_contains(starts, " param_a=-1\n");
    expect_contains(starts, " param_a=2\n");
}

Test(tune, values_that_change_nothing_gain_nothing)
{
    json_t *json = run_json(TUNE("exec \"$HUNCH_BUILD/tests/fakes/habit_bot\" classic", "--param",
                                 "idle=0.5,0,1", "--games", "40", "--size", "3", "--win", "1",
                                 "--against", "classic", "--jobs", "1", "--json"));
    cr_expect_eq(json_number_at(json, "params.idle"), 0.5);
    cr_expect_eq(json_number_at(json, "score_after"), json_number_at(json, "score_before"));
    cr_expect_eq(json_number_at(json, "lead_after"), json_number_at(json, "lead_before"));
}

Test(tune, the_first_forfeit_is_kept_as_the_bot_heard_it_with_its_values)
{
    /* It keeps what it hears of each game, and dies on its third turn. */
    static const char mortal[] =
        "while read -r line; do case $line in HELLO* | OVER*) echo NEW; continue ;;"
        " START*) : >game; turns=0 ;; esac; echo \"$line\" >>game;"
        " [ $((turns += 1)) = 3 ] && { [ -e first ] || cp game first; exit 3; }; echo FIRE 0 0; "
        "done";
    const Outcome outcome =
        run(TUNE(mortal, "--param", "a=0.125,0,1", "--jobs", "1", "--out", "o"), NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.out, "tune_crash.txt");
    expect_contains(scratch_read("first"), " param_a=0.125\nTURN ");
    cr_expect_str_eq(scratch_read("o/tune_crash.txt"),
                     scratch_text("HELLO subhunt 1\n%sBYE\n", scratch_read("first")));
}

Test(tune, a_search_that_is_cut_short_tells_how_far_it_got)
{
    /* It is started for the fresh games and for each round, and the third time it fails. */
    const char *bot = scratch_text("echo >>runs; [ $(wc -l <runs) -lt 3 ] || exit; %s", quitter);
    const Outcome outcome =
        run(TUNE(bot, "--param", "a=0.125,0,1", "--games", "80", "--jobs", "1"), NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.out, " 40 games");
    expect_contains(outcome.out, " param_a=0.125\n");
}

Test(tune, wrong_usage_is_refused_with_its_cause)
{
    const char *const cases[][2] = {
        {"a", "NAME=START,MIN,MAX"},  {"a=1,2", "NAME=START,MIN,MAX"},
        {"a=1,0,2,3", "NAME=START"},  {"=1,0,2", "NAME is"},
        {"a b=1,0,2", "NAME is"},     {"a=nan,0,2", "START is not a number"},
        {"a=1,,2", "MIN is not"},     {"a=1,0,1e999", "MAX must be from"},
        {"a=1,1,1", "below MAX"},     {"a=0,0,1e-12", "apart"},
        {"a=3,0,2", "START must be"}, {"first=1,0,2", "same name"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i += row_step()) {
        const Outcome outcome =
            run(TUNE("true", "--param", "first=0,0,1", "--param", cases[i][0]), NULL);
        cr_expect_eq(outcome.status, 2, "%s", cases[i][0]);
        expect_contains(outcome.err, cases[i][1]);
    }
    expect_contains(run(TUNE("true"), NULL).err, "--param");
    expect_contains(run(ARGV("hunch-sim", "tune", "--param=a=0,0,1"), NULL).err, "--bot");
    expect_contains(run(TUNE("true", "--param=a=0,0,1", "--against=king"), NULL).err, "'king'");
}
