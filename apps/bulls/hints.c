#include "apps/bulls/hints.h"

#include "bulls/advice/chance.h"

/* With the game's seed, a hint could depend on more than the player knows. */
enum { HINT_SEED = 0 };

bool hints_follow(Hints *hints, const BullsGame *game, int attempts, Error *error)
{
    Clues *clues = &hints->advisor.clues;
    bool sound =
        advisor_is_open(&hints->advisor) ||
        advisor_open(&hints->advisor, game->hand.rules, advisor_optimal(), HINT_SEED, error);
    while (sound && clues_count(clues) < attempts) {
        const BullsCode *guess = &game->hand.guess_list[clues_count(clues)];
        sound = clues_add(clues, guess, bulls_score(&game->hand.secret, guess), error);
        hints->latest = (Suggestion){0};
    }
    return sound;
}

bool hints_give(Hints *hints, BullsGame *game, Error *error)
{
    if (!hints_follow(hints, game, game->hand.attempt_count, error)) {
        return false;
    }
    if (hints->latest.guess.text[0] != '\0') {
        return true;
    }
    const Clues *clues = &hints->advisor.clues;
    Suggestion usual;
    Chance chance;
    if (!advisor_suggest(&hints->advisor, &usual, error) ||
        !chance_assess(clues, bulls_game_attempts_left(game), &usual.guess, &usual.guess, &chance,
                       error)) {
        return false;
    }
    hints->latest = chance.scarce
                        ? (Suggestion){chance.best_guess, clues_allow(clues, &chance.best_guess)}
                        : usual;
    game->hand.hints++;
    return true;
}

void hints_free(Hints *hints)
{
    advisor_close(&hints->advisor);
    *hints = (Hints){0};
}
