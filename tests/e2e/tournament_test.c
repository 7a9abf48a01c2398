#include "tests/support/expect.h"
#include "tests/support/tournament.h"

#include <math.h>

Test(tournament, classic_beats_random_as_often_as_an_independent_program_found)
{
    const int games = is_instrumented() ? 2000 : 40000;
    json_t *json = run_json(TOURNAMENT("--players", "classic,random", "--seed", "1", "--json",
                                       "--games", scratch_text("%d", games)));
    const double score = json_number_at(json, "pairs.0.score");
    cr_expect_str_eq(json_text_at(json, "pairs.0.a"), "classic");
    cr_expect_float_eq(score, 0.918, 4 * sqrt(0.918 * 0.082 / games));
    cr_expect_float_eq(json_number_at(json, "pairs.0.mean_turns"), 349, 4 * 170 / sqrt(games));
    cr_expect_eq(json_number_at(json, "pairs.0.wins") + json_number_at(json, "pairs.0.losses"),
                 games);
    cr_expect_lt(json_number_at(json, "pairs.0.score_low"), score);
    cr_expect_gt(json_number_at(json, "pairs.0.score_high"), score);
    cr_expect_float_eq(2 * json_number_at(json, "ratings.0.elo"),
                       json_number_at(json, "pairs.0.elo"), 1e-3);
    cr_expect_eq(json_number_at(json, "seed"), 1);
}

Test(tournament, the_jobs_change_no_game_no_figure_and_no_plot)
{
    for (int jobs = 1; jobs <= 3; jobs += 2) {
        run_json(TOURNAMENT("--games", "40", "--seed", "5", "--json", "--jobs",
                            scratch_text("%d", jobs), "--out", scratch_text("j%d", jobs)));
    }
    expect_same_run("j1", "j3");
    const char *games = scratch_read("j1/games.csv");
    expect_contains(games,
                    "game,first,second,result,reason,first_hits,second_hits,turns,forfeit\n1,");
    cr_expect_eq(occurrences(games, ",classic,random,"), 20);
    cr_expect_eq(occurrences(games, ",random,classic,"), 20);
    cr_expect_eq(occurrences(scratch_read("j1/index.html"), "<img "), 5);
}

Test(tournament, a_gauntlet_has_only_the_pairs_of_its_runner)
{
    json_t *json = run_json(TOURNAMENT("--players", "random, classic,classic", "--gauntlet",
                                       "tracker", "--games", "10", "--json"));
    cr_expect_eq(json_number_at(json, "games"), 30);
    cr_expect_eq(json_array_size(json_at(json, "ratings")), 4);
    cr_expect_str_eq(json_text_at(json, "pairs.2.a"), "tracker");
    cr_expect_str_eq(json_text_at(json, "pairs.2.b"), "classic#2");
}

Test(tournament, moving_first_matters_when_one_hit_wins_on_a_small_board)
{
    /* classic fires at random until a hit, so the first mover wins (1/9) / (1 - (8/9)^2) = 9/17. */
    json_t *json = run_json(TOURNAMENT("--players", "classic,classic", "--size", "3", "--win", "1",
                                       "--games", "20000", "--seed", "2", "--json"));
    cr_expect_float_eq(json_number_at(json, "first_move.score"), 9.0 / 17, 0.012);
    cr_expect_float_eq(json_number_at(json, "first_move.elo"), 400 * log10(9.0 / 8), 8);
    cr_expect_float_eq(json_number_at(json, "first_move.error"), 4.8, 0.2);
    cr_expect_float_eq(json_number_at(json, "pairs.0.score"), 0.5, 0.012);
}

Test(tournament, a_match_is_drawn_after_2000_turns_each)
{
    const Outcome outcome = run(TOURNAMENT("--players", "random,random", "--size", "16", "--win",
                                           "99", "--games", "2", "--out", "out"),
                                NULL);
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    expect_lacks(outcome.out, "nan");
    expect_contains(scratch_read("out/tournament_ratings.csv"),
                    "\n1,random,0.0,129.8,2,50.00,0\n1,random#2,0.0,129.8,");
    json_t *json = json_parse(scratch_read("out/tournament.json"));
    cr_expect_eq(json_number_at(json, "ratings.1.rank"), 1);
    cr_expect_gt(json_number_at(json, "pairs.0.elo_error"), 300);
    cr_expect_eq(occurrences(scratch_read("out/games.csv"), ",draw,limit,"), 2);
    expect_contains(run(ARGV("hunch-sim", "replay", "out", "2", "--brief"), NULL).out,
                    "A draw, after 2000 turns each.");
}

Test(tournament, an_sprt_stops_at_the_same_game_however_the_work_is_cut)
{
    json_t *json = run_json(TOURNAMENT("--players", "classic,random", "--sprt", "0,10", "--seed",
                                       "3", "--json", "--jobs", "1", "--out", "one"));
    cr_expect_str_eq(json_text_at(json, "sprt.verdict"), "H1");
    cr_expect_float_eq(json_number_at(json, "sprt.llr"), 2.96, 0.02);
    const int games = (int)json_number_at(json, "games");
    cr_expect_eq(occurrences(scratch_read("one/games.csv"), "\n"), games + 1);
    expect_contains(scratch_read("one/tournament_sprt.csv"), scratch_text("\n%d,2.9", games));

    run_json(TOURNAMENT("--players", "classic,random", "--sprt", "0,10", "--seed", "3", "--json",
                        "--jobs", "3", "--games", "300", "--out", "three"));
    expect_same_run("one", "three");

    json = run_json(TOURNAMENT("--players", "classic,random", "--sprt", "0,10", "--seed", "3",
                               "--json", "--games", scratch_text("%d", games - 1)));
    cr_expect_str_eq(json_text_at(json, "sprt.verdict"), "undecided");
    json = run_json(TOURNAMENT("--players", "random,classic", "--sprt", "-5,5", "--json"));
    cr_expect_str_eq(json_text_at(json, "sprt.verdict"), "H0");
}

Test(tournament, a_bot_that_keeps_forfeiting_is_set_aside_and_the_others_play_on)
{
    json_t *json = run_json(TOURNAMENT(
        "--bot", "mute=read line; echo NEW; read line; read line", "--players", "random,classic",
        "--move-time", "1", "--start-time", "100000", "--games", "22", "--json", "--out=out"));
    cr_expect_eq(json_number_at(json, "games"), 20 + 22);
    expect_contains(json_text_at(json, "absent.0.reason"), "20 games in a row");
    cr_expect_eq(json_number_at(run_json(TOURNAMENT("--resume", "--json", "--out=out")), "games"),
                 42);
}

Test(tournament, the_log_keeps_what_a_bot_wrote_before_a_crash_however_full_it_is)
{
    scratch_write("bot", "n=0; while read -r word _; do case $word in\n"
                         "HELLO|OVER) echo NEW;;\n"
                         "START) n=$((n + 1)); [ $n = 200 ] && { echo the cause >&2; exit 1; }\n"
                         "  printf '%8000s\\n' chatter >&2; echo SURRENDER;;\n"
                         "*) exit;; esac; done\n");
    run_json(TOURNAMENT("--bot=late=sh bot", "--players=random", "--games=200", "--jobs=1", PATIENT,
                        "--json", "--out=out"));
    const char *log = scratch_read("out/games.1.log");
    cr_expect_lt(occurrences(log, "chatter"), 199);
    cr_expect_not_null(strstr(log, "the cause"));
}

Test(tournament, wrong_usage_is_refused_with_its_cause)
{
    const struct {
        const char *const *argv;
        const char *message;
    } cases[] = {
        {TOURNAMENT("--players", "classic,nobody"), "--players 'nobody': unknown player; choose"},
        {TOURNAMENT("--players", "classic"), "at least two"},
        {TOURNAMENT("--gauntlet", "nobody"), "--gauntlet 'nobody'"},
        {TOURNAMENT("--sprt", "5,0"), "the lower first"},
        {TOURNAMENT("--sprt", "0,5", "--bot", "a=x"), "exactly two, not 1"},
        {TOURNAMENT("--resume"), "--out DIR"},
        {TOURNAMENT("--bot", "./bot"), "NAME=COMMAND"},
        {TOURNAMENT("--bot", "a\nb=x"), "printable"},
        {TOURNAMENT("--bot", "a= "), "command"},
        {TOURNAMENT("--bot", "a=x", "--bot", "A=y"), "same name"},
        {TOURNAMENT("--bot", "classic=x"), "same name"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i += row_step()) {
        const Outcome outcome = run(cases[i].argv, NULL);
        cr_expect_eq(outcome.status, 2, "case %zu", i);
        expect_contains(outcome.err, cases[i].message);
    }
}

Test(tournament, a_sweep_of_a_gauntlet_lies_beyond_the_right_end_of_the_ladder)
{
    const char *const cases[][3] = {
        {"--gauntlet=ace", "--players=level2,level1,level3", "above level3"},
        {"--gauntlet=random", "--players=level9,level7,level8", "below level7"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *json =
            run_json(ARGV("hunch-sim", "tournament", cases[i][0], cases[i][1], "--games=4",
                          "--seed=1", "--out=out", "--overwrite", "--json"));
        cr_expect_str_eq(
            json_text_at(json, i == 0 ? "ratings.0.plays_like" : "ratings.3.plays_like"),
            cases[i][2]);
    }
    expect_contains(scratch_read("out/index.html"), "and 2 others share the first place of 4");
    json_t *swept =
        run_json(ARGV("hunch-sim", "tournament", "--players=level1,level2,level3,level9",
                      "--gauntlet=tracker", "--games=2", "--seed=1", "--json"));
    cr_expect_str_eq(json_text_at(swept, "ratings.1.plays_like"), "between level3 and level9");
    swept = run_json(ARGV("hunch-sim", "tournament", "--players=level8,ace", "--gauntlet=random",
                          "--games=2", "--seed=1", "--json"));
    cr_expect_str_eq(json_text_at(swept, "ratings.1.name"), "ace");
    cr_expect(json_is_null(json_at(swept, "ratings.1.plays_like")), "it has met no level");
    json_t *json = run_json(ARGV("hunch-sim", "tournament", "--players=tracker,random",
                                 "--gauntlet=random", "--sprt=0,100", "--seed=1", "--json"));
    cr_expect_str_eq(json_text_at(json, "sprt.player"), "random");
    cr_expect_str_eq(json_text_at(json, "sprt.verdict"), "H0");
}
