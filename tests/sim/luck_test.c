#include "sim/bulls/solve/luck.h"

#include "base/rng.h"
#include "tests/support/expect.h"

#include <math.h>

/* A game of k guesses is the kth capital letter, and one that failed is '@'. */
static GameList drawn(const char *games, const char *draw)
{
    return (GameList){games, draw, true};
}

Test(luck, the_same_secrets_show_a_gap_that_other_secrets_would_hide)
{
    const GameList ahead = drawn("AHAHAHAHAH", "one");
    const BotGap paired = luck_compare(ahead, drawn("BIBIBIBIAJ", "one"));
    cr_expect_float_eq(paired.guesses.mean, 1, 1e-9);
    cr_expect_float_eq(paired.guesses.error, 2.262 * sqrt(2.0 / 9 / 10), 1e-9);
    cr_expect_not(paired.within_luck);
    cr_expect(luck_compare(ahead, drawn("BIBIBIBIAJ", "other")).within_luck);
}

Test(luck, a_few_games_prove_nothing_and_every_secret_leaves_no_doubt)
{
    cr_expect(luck_compare(drawn("A", "one"), drawn("J", "one")).within_luck);
    cr_expect(luck_compare(drawn("AA", "one"), drawn("BB", "one")).within_luck);
    cr_expect_not(
        luck_compare((GameList){"AB", "", false}, (GameList){"AC", "", false}).within_luck);
}

Test(luck, many_failures_are_no_luck_however_short_the_other_games_were)
{
    const GameList ahead = drawn("EEEEEEEEEEEE", "one");
    cr_expect(luck_compare(ahead, drawn("EEEEEEEEEEE@", "one")).within_luck);
    cr_expect_not(luck_compare(ahead, drawn("A@@@A@@@A@@@", "one")).within_luck);
}

Test(luck, equal_bots_are_told_apart_in_about_one_run_of_forty)
{
    enum { RUNS = 2000, GAMES = 100 };
    Rng rng = rng_from_seed(1);
    int clear = 0;
    for (int run = 0; run < RUNS; run++) {
        char games[2][GAMES + 1] = {""};
        for (int i = 0; i < 2 * GAMES; i++) {
            games[i % 2][i / 2] = (char)('D' + rng_below(&rng, 4));
        }
        const GameList second = drawn(games[1], run % 2 ? "one" : "other");
        clear += !luck_compare(drawn(games[0], "one"), second).within_luck;
    }
    cr_expect(clear > 25 && clear < 75, "%d", clear);
}
