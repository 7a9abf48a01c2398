#include "apps/web/web_bulls.h"

#include "apps/web/json_writer.h"
#include "apps/web/web_address.h"
#include "bulls/hand_line.h"

enum { LISTED_SECRETS = 100 };

bool web_bulls_start(WebBulls *bulls, BullsKind kind, Span settings, Error *error)
{
    BullsSession *session = &bulls->session;
    session->kind = kind;
    const Option rows[] = {play_options_start(&bulls->options, session), {0}};
    /* The page has a form for the length, and does not ask for it. */
    bulls->options.rules.rules.digits = BULLS_DEFAULT_DIGITS;
    if (!web_address_parse(settings, rows, error) ||
        !play_options_apply(&bulls->options, session, error)) {
        return false;
    }
    session_open(session, TO_SCREEN);
    return true;
}

static bool is_over(const BullsSession *session)
{
    return session->phase == PHASE_GAME_OVER || session->phase == PHASE_LEFT;
}

void web_bulls_play(WebBulls *bulls, Span line)
{
    BullsSession *session = &bulls->session;
    if (is_over(session)) {
        return;
    }
    if (span_is(line, "?") || span_is(line, "help")) {
        response_clear(&session->response);
        response_say(&session->response, TO_BOTH, "%s", session_help(session));
    } else {
        session->guesser.list_room = LISTED_SECRETS;
        session_take_line(session, line);
    }
}

static void add_clues(Buffer *json, const char *key, const Clues *clues)
{
    json_writer_open(json, key, '[');
    for (int i = 0; i < clues_count(clues); i++) {
        const Clue *clue = clues_at(clues, i);
        json_writer_open(json, NULL, '{');
        json_writer_text(json, "guess", bulls_code_text(clues->rules, &clue->guess).text);
        json_writer_number(json, "bulls", clue->score.bulls);
        json_writer_number(json, "cows", clue->score.cows);
        json_writer_text(json, "answer", message_for_score(clue->score).text);
        json_writer_text(json, "fit", message_for_count(clue->fitting).text);
        json_writer_flag(json, "suspect", clue->suspect);
        json_writer_close(json, '}');
    }
    json_writer_close(json, ']');
}

static void add_terms(Buffer *json, const WebBulls *bulls)
{
    const BullsSession *session = &bulls->session;
    const BullsRules rules = session->rules;
    json_writer_text(json, "title", bulls_game_name(rules));
    json_writer_text(json, "rules", message_for_secret(rules).text);
    json_writer_text(json, "alphabet", bulls_alphabet(rules).text);
    json_writer_text(json, "repeats", repeats_names[rules.repeats]);
    json_writer_number(json, "digits", rules.digits);
    json_writer_number(json, "attempts", session->game.max_attempts);
    json_writer_open(json, "solvers", '[');
    for (const char *const *solver = bulls->options.solvers; *solver; solver++) {
        json_writer_text(json, NULL, *solver);
    }
    json_writer_close(json, ']');
    json_writer_number(json, "solver", session->solver);
}

bool web_bulls_describe(WebBulls *bulls, Buffer *json, Error *error)
{
    static const char *const phases[] = {
        [PHASE_HIDING] = "hiding",  [PHASE_GUESSING] = "guessing", [PHASE_ANSWERING] = "answering",
        [PHASE_GAME_OVER] = "over", [PHASE_LEFT] = "over",
    };
    BullsSession *session = &bulls->session;
    const Hand *hand = &session->game.hand;
    const Guesser *guesser = &session->guesser;
    const BullsRules rules = session->rules;
    if (session->failed) {
        *error = session->response.warning;
        return false;
    }
    if (session->kind != KIND_ASSIST &&
        !hints_follow(&session->hints, &session->game, hand->attempt_count, error)) {
        return false;
    }
    const bool asking = session->phase == PHASE_ANSWERING && !guesser_is_contradicted(guesser);
    add_terms(json, bulls);
    add_clues(json, "yours", &session->hints.advisor.clues);
    add_clues(json, "mine", &guesser->advisor.clues);
    json_writer_text(json, "phase", phases[session->phase]);
    json_writer_text(json, "question", session_question(session).text);
    json_writer_text(json, "message", buffer_string(&session->response.text));
    json_writer_text(json, "warning", session->response.warning.text);
    json_writer_text(json, "hint", session->response.hint.text);
    json_writer_text(json, "asked", asking ? bulls_code_text(rules, &guesser->guess).text : "");
    json_writer_text(json, "hidden", bulls_code_text(rules, &session->hidden).text);
    json_writer_text(json, "result", session->result.text);
    json_writer_flag(json, "hasHand", session->games_ended > 0);
    json_writer_flag(json, "won", session->kind == KIND_ASSIST ? guesser->solved : hand->result);
    return true;
}

bool web_bulls_review(WebBulls *bulls, Buffer *json, Error *error)
{
    Review *review = &bulls->review;
    if (!review->game) {
        *review = review_start(&bulls->session.game);
    }
    const int settled = review->game->hand.attempt_count - !is_over(&bulls->session);
    if (review->rows >= settled) {
        return error_set(error, "There is no guess to review.");
    }
    if (!review_add_row(review, error)) {
        return false;
    }
    const Table *table = &review->table;
    json_writer_open(json, "cells", '[');
    for (size_t i = 0; i < table->column_count; i++) {
        json_writer_text(json, NULL, table_text_at(table, (size_t)review->rows - 1, i));
    }
    json_writer_close(json, ']');
    json_writer_text(json, "summary", review_summary(review).text);
    json_writer_text(json, "key", review_key(review).text);
    return true;
}

void web_bulls_hand(WebBulls *bulls, int index, Buffer *json)
{
    Buffer line = {0};
    bulls->session.game.hand.index = index;
    hand_line_format(&bulls->session.game.hand, &line);
    json_writer_text(json, "line", buffer_string(&line));
    json->failed |= line.failed;
    buffer_free(&line);
}
