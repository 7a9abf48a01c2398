#include "apps/bulls/plain.h"

#include "apps/bulls/words.h"
#include "apps/common/prompt.h"
#include "os/program.h"

#include <stdio.h>

/* False if the player leaves instead. */
static bool ask_digit_count(Prompt *prompt, int *digits)
{
    Span answer;
    while (prompt_ask(prompt, &answer, "How many digits (%d to %d)? ", BULLS_MIN_DIGITS,
                      BULLS_MAX_DIGITS) &&
           !span_is(answer, "quit")) {
        Error error;
        if (digit_count_parse(answer, digits, &error)) {
            return true;
        }
        if (answer.length > 0) {
            puts(error.text);
        }
    }
    return false;
}

static void take_guess(BullsGame *game, Span answer)
{
    BullsCode guess;
    BullsScore score;
    Error error;
    if (!bulls_guess_parse(answer, game->digits, &guess, &error)) {
        printf("Malformed guess: %s.\n", error.text);
    } else if (!bulls_game_guess(game, &guess, &score, &error)) {
        program_warn("%s", error.text);
    } else {
        printf("%s: %s\n", guess.text, phrase_for_score(score).text);
    }
}

/* False if the input ended before the game did. */
static bool play_game(Prompt *prompt, BullsGame *game)
{
    printf("My secret has %d digit%s, none twice. Type a guess, or hint, or quit.\n", game->digits,
           text_plural(game->digits));
    while (game->state == BULLS_PLAYING) {
        Span answer;
        if (!prompt_ask(prompt, &answer, "Guess %d of %d: ", game->hand.attempt_count + 1,
                        game->max_attempts)) {
            return false;
        }
        if (span_is(answer, "quit")) {
            bulls_game_give_up(game);
        } else if (answer.length > 0) {
            take_guess(game, answer);
        }
    }
    return true;
}

static bool ask_to_play_again(Prompt *prompt)
{
    Span answer;
    while (prompt_ask(prompt, &answer, "Play again (yes or no)? ") && !answer_is(answer, "no") &&
           !span_is(answer, "quit")) {
        if (answer_is(answer, "yes")) {
            return true;
        }
        if (answer.length > 0) {
            puts("Please answer yes or no.");
        }
    }
    return false;
}

void bulls_play_plain(Session *session)
{
    Prompt prompt;
    prompt_open(&prompt);
    Error warning;
    if (!session_open(session, &warning)) {
        program_warn("%s", warning.text);
    }
    int digits = session->digits;
    for (bool again = true; again && (session->digits > 0 || ask_digit_count(&prompt, &digits));) {
        BullsGame game = session_start_game(session, digits);
        const bool present = play_game(&prompt, &game);
        if (!session_record(session, &game, &warning)) {
            program_warn("%s", warning.text);
        }
        puts(phrase_for_ending(&game).text);
        again = present && ask_to_play_again(&prompt);
        bulls_game_free(&game);
    }
}
