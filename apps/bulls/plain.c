#include "apps/bulls/plain.h"

#include "apps/bulls/review.h"
#include "apps/common/prompt.h"
#include "os/interrupt.h"
#include "os/program.h"

#include <stdio.h>

/* False if the player leaves instead. */
static bool ask_digit_count(Prompt *prompt, int *digits)
{
    Span answer;
    while (prompt_ask(prompt, &answer, DIGITS_QUESTION, BULLS_MIN_DIGITS, BULLS_MAX_DIGITS) &&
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
        printf(MALFORMED_FORMAT "\n", error.text);
    } else if (!bulls_game_guess(game, &guess, &score, &error)) {
        program_warn("%s", error.text);
    } else {
        printf("%s: %s\n", guess.text, phrase_for_score(score).text);
    }
}

static void give_hint(Coach *coach, const BullsGame *game)
{
    Suggestion hint;
    Error error;
    if (coach_suggest(coach, game, game->hand.attempt_count, &hint, &error)) {
        printf("Hint: %s\n", phrase_for_suggestion(coach->advisor, hint).text);
    } else {
        program_warn("%s", error.text);
    }
}

/* False if the input ended before the game did. */
static bool play_game(Prompt *prompt, BullsGame *game)
{
    printf("My secret has %d digit%s, none twice. Type a guess, or hint, or quit.\n", game->digits,
           text_plural(game->digits));
    Coach coach = {0};
    Span answer;
    while (game->state == BULLS_PLAYING &&
           prompt_ask(prompt, &answer, "Guess %d of %d: ", game->hand.attempt_count + 1,
                      game->max_attempts)) {
        if (span_is(answer, "quit")) {
            bulls_game_give_up(game);
        } else if (span_is(answer, "hint")) {
            give_hint(&coach, game);
        } else if (answer.length > 0) {
            take_guess(game, answer);
        }
    }
    coach_free(&coach);
    return game->state != BULLS_PLAYING;
}

static void print_review(const BullsGame *game)
{
    Review review = review_start(game);
    Error error;
    while (!review_is_complete(&review) && !interrupt_seen()) {
        if (!review_add_row(&review, &error)) {
            program_warn("%s", error.text);
            break;
        }
    }
    printf("%s%s", buffer_string(&review.text),
           review.rows > 0 ? REVIEW_KEY : "There is no guess to review.\n");
    review_free(&review);
}

static bool ask_to_play_again(Prompt *prompt, const BullsGame *game)
{
    Wish wish = WISH_UNKNOWN;
    for (Span answer; wish == WISH_UNKNOWN && prompt_ask(prompt, &answer, AGAIN_QUESTION);) {
        wish = wish_parse(answer);
        if (span_is(answer, "review")) {
            print_review(game);
        } else if (wish == WISH_UNKNOWN && answer.length > 0) {
            puts(AGAIN_REFUSAL " Or type review, to go over your guesses.");
        }
    }
    return wish == WISH_AGAIN;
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
        again = present && ask_to_play_again(&prompt, &game);
        bulls_game_free(&game);
    }
}
