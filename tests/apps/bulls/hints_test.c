#include "apps/bulls/hints.h"

#include "apps/bulls/review.h"
#include "tests/core/bulls/rule_sets.h"
#include "tests/support/expect.h"

/* Follows the hints for as long as they last, and counts the probes among them. */
static BullsGame follow_hints(BullsRules rules, int rank, int attempts, int *probes)
{
    const BullsCode secret = bulls_secret_at(rules, rank);
    BullsGame game = bulls_game_start(rules, &secret, attempts);
    Hints hints = {0};
    BullsScore score;
    Error error;
    while (game.state == BULLS_PLAYING) {
        cr_assert(hints_give(&hints, &game, &error) && hints_give(&hints, &game, &error) &&
                  bulls_game_guess(&game, &hints.latest.guess, &score, &error));
        *probes += !hints.latest.is_candidate;
    }
    cr_expect(hints.latest.is_candidate && game.hand.hints == game.hand.attempt_count);
    hints_free(&hints);
    return game;
}

Test(hints, hints_win_and_the_last_attempt_is_never_spent_on_a_probe)
{
    const BullsRules rules = GUESSES(2, 7);
    int probes = 0;
    for (int rank = 0; rank < candidates_count(rules); rank += 10) {
        for (int attempts = 2; attempts <= 8; attempts += 2) {
            BullsGame game = follow_hints(rules, rank, attempts, &probes);
            cr_expect(game.state == BULLS_WON || attempts < 8, "%s", game.hand.secret.text);
            bulls_game_free(&game);
        }
    }
    cr_expect_gt(probes, 0);
}

/* The most secrets that any strategy finds in time, by trying every guess everywhere. */
static int most_found(Candidates guesses, Candidates set, int attempts)
{
    if (set.count == 1 || attempts == 1) {
        return 1;
    }
    int most = 0;
    PackedCode room[64];
    for (int i = 0; i < guesses.count && most < set.count; i++) {
        Parts parts;
        candidates_split(set, guesses.codes[i], room, &parts);
        int found = parts.sizes[ANSWER_WIN];
        for (int part = 0; part < parts.count; part++) {
            found += most_found(guesses, parts_at(&parts, parts.answers[part]), attempts - 1);
        }
        most = MAX(most, found);
    }
    return most;
}

Test(hints, with_few_attempts_they_win_as_many_games_as_any_strategy)
{
    const BullsRules sets[] = {GUESSES(2, 6), ALL(2, 5), NO_ZERO(2, 6, REPEATS_NONE), ALL(3, 3)};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        PackedCode secret_room[64];
        PackedCode guess_room[64];
        const Candidates secrets = candidates_all(sets[i], secret_room);
        const Candidates guesses = candidates_all(bulls_guess_rules(sets[i]), guess_room);
        for (int attempts = 2; attempts <= 4; attempts++) {
            int wins = 0;
            for (int rank = 0, probes = 0; rank < secrets.count; rank++) {
                BullsGame game = follow_hints(sets[i], rank, attempts, &probes);
                wins += game.state == BULLS_WON;
                bulls_game_free(&game);
            }
            cr_expect_eq(wins, most_found(guesses, secrets, attempts), "set %zu, %d attempts", i,
                         attempts);
        }
    }
}

Test(review, where_attempts_are_scarce_it_judges_by_the_chance_to_win)
{
    /* Three attempts find 3 digits of 10. The repeated guess makes that 2, and the last one hits 1
     * in 9. */
    const BullsCode guesses[] = {{"0"}, {"0"}, {"5"}};
    BullsGame game = bulls_game_start(hand_default_rules(1), &guesses[2], 3);
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        cr_assert(bulls_game_guess(&game, &guesses[i], &(BullsScore){0}, &(Error){""}));
    }
    Review review = review_start(&game);
    while (!review_is_complete(&review)) {
        cr_assert(review_add_row(&review, &(Error){""}));
    }
    cr_expect_eq(review.scarce_rows, 3);
    cr_expect_float_eq(review.opening_chance.best, 0.3, 1e-9);
    cr_expect_float_eq(review.chance_lost.guesses, 100.0 / 9, 1e-9);
    cr_expect_not(review.estimated);
    expect_contains(review.text.data, "+89%");
    review_free(&review);
    bulls_game_free(&game);
}

/* It also checks that the figures add up to the attempts of the game, which was won. */
static Review review_of(const BullsGame *game)
{
    Review review = review_start(game);
    Error error;
    while (!review_is_complete(&review)) {
        cr_assert(review_add_row(&review, &error));
    }
    cr_expect_not(review.estimated);
    cr_expect_float_eq(review.opening.best.guesses + review.lost.guesses - review.luck.guesses,
                       game->hand.attempt_count, 1e-9);
    return review;
}

Test(review, best_play_loses_nothing_and_its_luck_evens_out_over_all_secrets)
{
    const BullsRules rules = ALL(2, 5);
    double luck = 0;
    for (int rank = 0, probes = 0; rank < candidates_count(rules); rank++) {
        BullsGame game = follow_hints(rules, rank, 10, &probes);
        Review review = review_of(&game);
        cr_expect_float_eq(review.lost.guesses, 0, 1e-9);
        luck += review.luck.guesses;
        review_free(&review);
        bulls_game_free(&game);
    }
    cr_expect_float_eq(luck, 0, 1e-9);
}

Test(review, a_wasted_guess_loses_one_and_a_lucky_win_is_not_praised)
{
    const BullsCode guesses[] = {{"0"}, {"0"}, {"1"}};
    BullsGame game = bulls_game_start(hand_default_rules(1), &guesses[2], 20);
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        cr_assert(bulls_game_guess(&game, &guesses[i], &(BullsScore){0}, &(Error){""}));
    }
    Review review = review_of(&game);
    cr_expect_str_eq(review.text.data, "#  Guess  Answer  Fit  Best   Lost    Luck\n"
                                       "1  0      0b 0c     9  0      0.00   -0.50 harsh\n"
                                       "2  0      0b 0c     9  1      1.00   +0.00 fair\n"
                                       "3  1      1b 0c     1  1      0.00   +4.00 kind\n");
    expect_contains(review_summary(&review).text, "lost 1.00, and luck saved you 3.50.");
    review_free(&review);
    bulls_game_free(&game);
}
