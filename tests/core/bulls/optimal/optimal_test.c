#include "base/array.h"
#include "bulls/optimal/optimal.h"
#include "tests/core/bulls/optimal/brute_force.h"
#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <math.h>

/* Replays the tree with the scoring rule, and frees it. */
static void check_tree(const OptimalSettings *settings, OptimalResult *result)
{
    const BullsRules rules = settings->rules;
    Error error = {"a secret is not found"};
    Tally tally = {0};
    bool sound = true;
    for (int node = 0; sound && node < result->tree.count; node++) {
        sound = bulls_guess_check(rules, &result->tree.nodes[node].guess, &error);
    }
    for (int rank = 0; sound && rank < candidates_count(rules); rank++) {
        const BullsCode secret = bulls_secret_at(rules, rank);
        char line[TREE_LINE_SIZE];
        const int guesses = tree_play(&result->tree, &secret, line);
        sound = guesses > 0;
        tally_add(&tally, MAX(guesses, 1));
    }
    cr_expect(sound, "%s", error.text);
    cr_expect_eq(tally_total(&tally), result->total);
    cr_expect_arr_eq(&tally, &result->tally, sizeof(Tally));
    cr_expect(settings->max_guesses == 0 || tally_worst(&tally) <= settings->max_guesses);
    cr_expect(settings->opening.text[0] == '\0' ||
              strcmp(result->tree.nodes[TREE_ROOT].guess.text, settings->opening.text) == 0);
    tree_free(&result->tree);
}

static OptimalResult search(OptimalSettings settings)
{
    OptimalResult result;
    Error error;
    cr_assert(optimal_search(&settings, &result, &error), "%s", error.text);
    if (result.total != OPTIMAL_NONE) {
        check_tree(&settings, &result);
    }
    return result;
}

Test(optimal, it_proves_the_known_totals)
{
    enum { SLOW = 8 };
    const struct {
        OptimalSettings settings;
        int total;
    } cases[] = {
        {{.rules = NONE(1, 1)}, 1},
        {{.rules = NONE(1, 10)}, 55},
        {{.rules = NONE(2, 10)}, 451},
        {{.rules = NONE(3, 6)}, 436},
        {{.rules = NONE(3, 10)}, 3575},
        {{.rules = NONE(4, 4)}, 86},
        {{.rules = NONE(4, 6)}, 1446},
        {{.rules = NONE(5, 5)}, 535},
        {{.rules = NONE(4, 8)}, 7817},
        {{.rules = NONE(4, 6), .candidates_only = true}, 1453},
        {{.rules = NO_ZERO(2, 10, REPEATS_NONE)}, 391},
        {{.rules = NO_ZERO(3, 6, REPEATS_NONE)}, 349},
        {{.rules = NO_ZERO(4, 6, REPEATS_NONE)}, 1161},
        {{.rules = NO_ZERO(3, 4, REPEATS_ALL)}, 145},
        {{.rules = GUESSES(2, 10)}, 451},
        {{.rules = GUESSES(3, 6)}, 436},
        {{.rules = GUESSES(4, 4)}, 79},
        {{.rules = ALL(2, 6)}, 132},
        {{.rules = ALL(3, 4)}, 206},
        {{.rules = ALL(3, 6)}, 854},
        {{.rules = ALL(4, 3)}, 246},
        {{.rules = ALL(4, 4)}, 905},
        {{.rules = ALL(6, 2)}, 224},
        {{.rules = ALL(4, 4), .candidates_only = true}, 908},
        {{.rules = ALL(4, 6)}, 5625},
        {{.rules = ALL(4, 6), .max_guesses = 5}, 5626},
        {{.rules = ALL(4, 6), .opening = {"5432"}}, 5673},
        {{.rules = ALL(4, 6), .opening = {"0011"}}, 5702},
        {{.rules = ALL(9, 2)}, 2390},
        {{.rules = ALL(7, 3)}, 8715},
        {{.rules = ALL(3, 9)}, 3596},
        {{.rules = ALL(5, 4)}, 3954},
        {{.rules = ALL(4, 7)}, 11228},
        {{.rules = NONE(4, 9)}, 14914},
        {{.rules = NONE(4, 10), .candidates_only = true}, 26688},
        {{.rules = NONE(4, 10)}, 26274},
    };
    for (size_t i = 0; i < COUNT_OF(cases) - (is_instrumented() ? SLOW : 0); i++) {
        const OptimalResult result = search(cases[i].settings);
        cr_expect_eq(result.total, cases[i].total, "%d, not %d", result.total, cases[i].total);
        cr_expect_eq(result.lower_bound, cases[i].total);
    }
}

Test(optimal, it_agrees_with_brute_force_under_any_rules_and_limit_on_guesses)
{
    Rng rng = rng_from_seed(12);
    for (int round = 0; round < (is_instrumented() ? 12 : 250); round++) {
        const BullsRules rules =
            draw_rules(&rng, round % 4 == 0 ? 1 : 12, round % 8 == 1 ? 256 : 36);
        BullsCode secrets[BRUTE_MAX_SECRETS];
        const int count = candidates_count(rules);
        if (count > BRUTE_MAX_SECRETS * 3 / 4) {
            continue;
        }
        for (int rank = 0; rank < count; rank++) {
            secrets[rank] = bulls_secret_at(rules, rank);
        }
        const int limit = rng_chance(&rng, 1, 3) ? 0 : 1 + rng_below(&rng, 6);
        const bool candidates_only = rng_chance(&rng, 1, 4);
        const int brute =
            brute_force_total(rules, secrets, count, limit ? limit : count, candidates_only);
        const int expected = brute == BRUTE_NONE ? OPTIMAL_NONE : brute;
        const OptimalResult result = search((OptimalSettings){.rules = rules,
                                                              .max_guesses = limit,
                                                              .candidates_only = candidates_only,
                                                              .jobs = 1 + round % 3,
                                                              .slice = round / 8 % 2});
        cr_expect(result.total == expected && result.lower_bound == expected,
                  "%s, within %d: %d, not %d", bulls_rules_describe(rules).text, limit,
                  result.total, expected);
    }
}

static int64_t at_worst(const OptimalResult *result)
{
    return result->tally.histogram[tally_worst(&result->tally) - 1];
}

Test(optimal, it_proves_the_known_worst_cases)
{
    const struct {
        BullsRules rules;
        int worst;
        int secrets;
    } cases[] = {
        {NONE(1, 1), 1, 1},     {NONE(1, 10), 10, 1}, {ALL(2, 6), 5, 4},    {NONE(2, 10), 6, 37},
        {ALL(3, 4), 4, 21},     {ALL(3, 5), 5, 1},    {NONE(3, 6), 5, 3},   {NONE(4, 4), 5, 4},
        {GUESSES(4, 4), 4, 10}, {ALL(4, 6), 5, 539},  {NONE(4, 10), 7, 50},
    };
    for (size_t i = 0; i < COUNT_OF(cases) - is_instrumented(); i++) {
        const OptimalResult result = search((OptimalSettings){
            .rules = cases[i].rules, .objective = OBJECTIVE_WORST, .jobs = 1 + (int)i % 3});
        cr_expect(result.proven && tally_worst(&result.tally) == cases[i].worst &&
                      at_worst(&result) == cases[i].secrets,
                  "case %zu", i);
        cr_expect(result.worst_lower_bound == cases[i].worst &&
                  result.at_worst_lower_bound == cases[i].secrets);
    }
}

/* The fewest secrets that need guess number `worst`, from the parts that the opening leaves. */
static int brute_force_from(const OptimalSettings *settings, int worst)
{
    const BullsRules rules = settings->rules;
    BullsCode parts[ANSWER_LIMIT][BRUTE_MAX_SECRETS];
    int sizes[ANSWER_LIMIT] = {0};
    const bool opens = settings->opening.text[0] != '\0';
    for (int rank = 0; rank < candidates_count(rules); rank++) {
        const BullsCode secret = bulls_secret_at(rules, rank);
        const Answer answer =
            opens ? answer_from_score(bulls_score(&secret, &settings->opening), rules.digits) : 1;
        parts[answer][sizes[answer]++] = secret;
    }
    int count = worst == 1 ? sizes[ANSWER_WIN] : 0;
    for (Answer answer = ANSWER_WIN + 1; answer < ANSWER_LIMIT; answer++) {
        if (sizes[answer] > 0) {
            count += brute_force_at_worst(rules, parts[answer], sizes[answer], worst - opens,
                                          settings->candidates_only);
        }
    }
    return count;
}

Test(optimal, its_worst_case_agrees_with_brute_force_under_any_rules_limit_and_opening)
{
    Rng rng = rng_from_seed(23);
    for (int round = 0; round < (is_instrumented() ? 12 : 150); round++) {
        const BullsRules rules = draw_rules(&rng, round % 4 == 0 ? 1 : 12, 36);
        OptimalSettings settings = {.rules = rules,
                                    .objective = OBJECTIVE_WORST,
                                    .max_guesses = round % 3 == 0 ? 1 + rng_below(&rng, 6) : 0,
                                    .candidates_only = rng_chance(&rng, 1, 4),
                                    .jobs = 1 + round / 3 % 3,
                                    .slice = round / 8 % 2};
        if (rng_chance(&rng, 1, 3)) {
            settings.opening = bulls_secret_draw(
                settings.candidates_only ? rules : bulls_guess_rules(rules), &rng);
        }
        const OptimalResult result = search(settings);
        const ShortText game = optimal_describe(&settings);
        cr_expect(result.proven, "%s", game.text);
        if (result.total == OPTIMAL_NONE) {
            cr_expect_geq(brute_force_from(&settings, settings.max_guesses), BRUTE_NONE, "%s",
                          game.text);
        } else {
            /* The fewest is not 0, so no strategy does with a guess less. */
            cr_expect_eq(at_worst(&result), brute_force_from(&settings, tally_worst(&result.tally)),
                         "%s", game.text);
        }
    }
}

Test(optimal, threads_that_share_a_large_set_reach_the_same_total)
{
    const BullsRules rules = {.digits = 4, .symbols = 10};
    const OptimalResult alone = search((OptimalSettings){.rules = rules, .width = 2});
    const OptimalResult together =
        search((OptimalSettings){.rules = rules, .width = 2, .jobs = 3, .slice = 1 << 17});
    cr_expect_eq(together.total, alone.total);
    if (!is_instrumented()) {
        const OptimalResult proof =
            search((OptimalSettings){.rules = rules, .jobs = 3, .slice = 1 << 19});
        cr_expect(proof.total == 26274 && proof.lower_bound == 26274);
    }
}

Test(optimal, jobs_memory_and_simd_do_not_change_the_total)
{
    const BullsRules rules = {.digits = 4, .symbols = is_instrumented() ? 7 : 8};
    for (int width = 0; width <= 3; width += 3) {
        const OptimalResult plain = search((OptimalSettings){.rules = rules, .width = width});
        const OptimalSettings others[] = {
            {.rules = rules, .width = width, .jobs = 3},
            {.rules = rules, .width = width, .jobs = 64, .mebibytes = 3},
            {.rules = rules, .width = width, .simd = SIMD_SCALAR},
        };
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            cr_expect_eq(search(others[i]).total, plain.total, "width %d, case %zu", width, i);
        }
    }
}

Test(optimal, a_wider_search_does_better_and_claims_no_proof)
{
    const OptimalResult narrow =
        search((OptimalSettings){.rules = {.digits = 4, .symbols = 8}, .width = 1});
    const OptimalResult wide =
        search((OptimalSettings){.rules = {.digits = 4, .symbols = 8}, .width = 6});
    cr_expect_lt(wide.total, narrow.total);
    cr_expect_geq(wide.total, 7817);
    cr_expect_lt(wide.lower_bound, 7817);
    cr_expect_eq(wide.width, 6);
}

typedef struct {
    int calls_left;
    OptimalProgress last;
    bool steady; /* the total never rose, and the bound never fell */
} Watch;

static bool count_down(void *context, const OptimalProgress *progress)
{
    Watch *watch = context;
    watch->steady &=
        progress->total <= watch->last.total && progress->lower_bound >= watch->last.lower_bound;
    watch->last = *progress;
    return watch->calls_left-- > 0;
}

Test(optimal, wherever_it_is_stopped_the_tree_is_whole_and_the_bound_is_true)
{
    int stopped = 0;
    for (int calls = 0;; calls += is_instrumented() ? 5 : 1) {
        Watch watch = {calls, {.total = INT32_MAX}, true};
        const OptimalResult result = search((OptimalSettings){.rules = {.digits = 4, .symbols = 8},
                                                              .jobs = 1 + calls % 2,
                                                              .watcher = count_down,
                                                              .context = &watch});
        cr_expect(watch.steady);
        cr_assert(result.lower_bound <= 7817 && result.total >= 7817);
        if (watch.calls_left >= 0) {
            cr_expect_eq(result.lower_bound, result.total);
            break;
        }
        cr_expect_eq(watch.calls_left, -1, "it asked again after it was told to stop");
        stopped += result.lower_bound < result.total;
    }
    cr_expect_geq(stopped, 2);
}

Test(optimal, wherever_a_search_for_the_worst_case_is_stopped_its_bounds_are_true)
{
    int stopped = 0;
    for (int calls = 0; calls < 40; calls += is_instrumented() ? 13 : 3) {
        Watch watch = {.calls_left = calls};
        const OptimalResult result = search((OptimalSettings){.rules = ALL(4, 6),
                                                              .objective = OBJECTIVE_WORST,
                                                              .watcher = count_down,
                                                              .context = &watch});
        const int worst = tally_worst(&result.tally);
        cr_expect(worst > 5 || at_worst(&result) >= 539);
        cr_expect(result.worst_lower_bound <= 5 && result.at_worst_lower_bound <= 539 &&
                  result.lower_bound <= 5625);
        cr_expect(!result.proven || (worst == 5 && at_worst(&result) == 539));
        stopped += !result.proven;
    }
    cr_expect_geq(stopped, 1);
}

typedef ARRAY(OptimalProgress) ProgressLog;

static bool log_progress(void *log, const OptimalProgress *progress)
{
    return ARRAY_PUSH((ProgressLog *)log, *progress);
}

Test(optimal, a_proof_foretells_the_work_that_it_has_left)
{
    if (is_instrumented()) {
        cr_skip_test("it takes a proof of some length");
    }
    ProgressLog log = {0};
    const OptimalResult result =
        search((OptimalSettings){.rules = ALL(4, 8), .watcher = log_progress, .context = &log});
    cr_expect(result.proven && result.work_left == 0 && isnan(log.items[0].work_left));
    for (size_t i = log.count / 4; i < log.count * 3 / 4; i++) {
        const double ratio = log.items[i].work_left / (double)(result.work - log.items[i].work);
        cr_expect(ratio > 0.2 && ratio < 5, "%g after %zu of %zu", ratio, i, log.count);
    }
    free(log.items);
}

Test(optimal, a_search_that_cannot_fit_is_refused)
{
    const struct {
        OptimalSettings settings;
        const char *message;
    } cases[] = {
        {{.rules = {.digits = 10, .symbols = 10}}, "a proof among 3628800 secrets needs"},
        {{.rules = {.digits = 5, .symbols = 10}, .width = 1, .mebibytes = 1}, "may use only 1"},
        {{.rules = {.digits = 5, .symbols = 4}}, "symbols"},
        {{.rules = ALL(10, 10)}, "has 10000000000 guesses"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        OptimalResult result;
        Error error;
        cr_assert_not(optimal_search(&cases[i].settings, &result, &error));
        expect_contains(error.text, cases[i].message);
    }
}
