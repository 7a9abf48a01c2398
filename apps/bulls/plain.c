/* Bulls and Cows as a dialogue of plain lines. */
#include "apps/bulls/modes.h"
#include "apps/bulls/review.h"
#include "apps/common/prompt.h"
#include "os/interrupt.h"
#include "os/program.h"

#include <stdio.h>

static void print_response(const Response *response)
{
    fputs(buffer_string(&response->text), stdout);
    if (response->warning.text[0] != '\0') {
        fflush(stdout);
        program_warn("%s", response->warning.text);
    }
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
    if (review.rows > 0) {
        printf("%s\n%s\n\n%s", buffer_string(&review.text), review_summary(&review).text,
               review_key(&review).text);
    } else if (review_is_complete(&review)) {
        puts("There is no guess to review.");
    }
    review_free(&review);
}

void bulls_play_plain(BullsSession *session)
{
    Prompt prompt;
    prompt_open(&prompt);
    session_open(session, TO_PLAIN);
    print_response(&session->response);
    for (Span line; session->phase != PHASE_LEFT &&
                    prompt_ask(&prompt, session_question(session).text, &line);) {
        if (span_is(line, "?") || span_is(line, "help") ||
            (session->phase == PHASE_ANSWERING && span_is(line, "h"))) {
            puts(session_help(session));
        } else if (session->phase == PHASE_GAME_OVER && span_is(line, "review")) {
            print_review(&session->game);
        } else {
            session_take_line(session, line);
            print_response(&session->response);
        }
    }
    if (prompt.failed) {
        program_warn("%s", prompt.error.text);
        session->failed = true;
    }
    session_leave(session);
    print_response(&session->response);
}
