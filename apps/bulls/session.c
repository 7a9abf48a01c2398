#include "apps/bulls/session.h"

#include "apps/common/word.h"
#include "base/number.h"

#include <assert.h>
#include <string.h>

static const char assist_help[] =
    "Answer with bulls then cows, such as 1 0. Instead you may type:\n"
    "  a guess of your own, with or without its answer after it\n" GUESSER_COMMANDS;

static int most_digits(BullsRules rules)
{
    return rules.repeats == REPEATS_ALL ? BULLS_MAX_DIGITS : rules.symbols;
}

static int default_digits(BullsRules rules)
{
    return MIN(BULLS_DEFAULT_DIGITS, most_digits(rules));
}

static void fail(BullsSession *session)
{
    session->failed = true;
    session->phase = PHASE_LEFT;
}

/* The computer's turns are as many as the player's, unless answers were taken back. */
static RaceResult judge_race(const BullsSession *session, bool gave_up)
{
    const Guesser *guesser = &session->guesser;
    const bool found = session->game.state == BULLS_WON;
    if (gave_up || clues_count(&guesser->advisor.clues) < session->game.hand.attempt_count) {
        return RACE_LOST;
    }
    return found == guesser->solved ? RACE_DRAWN : found ? RACE_WON : RACE_LOST;
}

static ShortText describe_result(const BullsSession *session, bool gave_up)
{
    const Hand *hand = &session->game.hand;
    const BullsText secret = bulls_code_text(hand->rules, &hand->secret);
    const BullsText yours = bulls_code_text(hand->rules, &session->guesser.guess);
    const char *plural = text_plural(hand->attempt_count);
    if (hand->result) {
        return short_text("You win! You found %s in %d attempt%s%s.", secret.text,
                          hand->attempt_count, plural,
                          hand->race == RACE_WON ? ", before I found yours" : "");
    }
    if (!session->guesser.solved) {
        return short_text("%s: %s. The secret was %s.",
                          hand->race == RACE_DRAWN ? "A draw" : "You lose",
                          gave_up ? "you gave up" : "no attempts are left", secret.text);
    }
    return hand->race == RACE_DRAWN
               ? short_text("A draw: you found %s and I found %s, both in %d attempt%s.",
                            secret.text, yours.text, hand->attempt_count, plural)
               : short_text("You lose: I found %s first. My secret was %s.", yours.text,
                            secret.text);
}

static void end_game(BullsSession *session, bool gave_up)
{
    Hand *hand = &session->game.hand;
    if (session->kind == KIND_RACE) {
        hand->race = judge_race(session, gave_up);
        hand->result = hand->race == RACE_WON;
    }
    bulls_game_give_up(&session->game);
    hints_free(&session->hints);
    if (session->keep_hand) {
        session->keep_hand(session->history, hand, &session->response.warning);
    }
    session->games_ended++;
    session->games_won += hand->result;
    session->result = describe_result(session, gave_up);
    response_say(&session->response, TO_PLAIN, "%s", session->result.text);
    session->phase = PHASE_GAME_OVER;
}

static bool is_computers_turn(const BullsSession *session)
{
    const Guesser *guesser = &session->guesser;
    if (session->kind == KIND_SOLO || guesser->solved) {
        return false;
    }
    return session->kind == KIND_ASSIST || guesser_is_contradicted(guesser) ||
           clues_count(&guesser->advisor.clues) < session->game.hand.attempt_count;
}

static void end_assist(BullsSession *session)
{
    const int count = clues_count(&session->guesser.advisor.clues);
    session->result = short_text("Solved: the secret is %s, found in %d guess%s.",
                                 bulls_code_text(session->rules, &session->guesser.guess).text,
                                 count, count == 1 ? "" : "es");
    response_say(&session->response, TO_PLAIN, "%s", session->result.text);
    session->phase = PHASE_LEFT;
}

/* Plays on until the game is over, or needs a line from the player. */
static void advance(BullsSession *session)
{
    Guesser *guesser = &session->guesser;
    if (is_computers_turn(session) && !guesser_propose(guesser, &session->response)) {
        fail(session);
        return;
    }
    if (is_computers_turn(session) && session->hidden.text[0] != '\0') {
        guesser_take_answer(guesser, bulls_score(&session->hidden, &guesser->guess),
                            &session->response);
    }
    if (is_computers_turn(session)) {
        session->phase = PHASE_ANSWERING;
    } else if (session->kind == KIND_ASSIST) {
        end_assist(session);
    } else if (guesser->solved || session->game.state != BULLS_PLAYING) {
        end_game(session, false);
    } else {
        session->phase = PHASE_GUESSING;
    }
}

static bool open_guesser(BullsSession *session, uint64_t seed)
{
    Guesser *guesser = &session->guesser;
    advisor_close(&guesser->advisor);
    *guesser = (Guesser){.racing = session->kind == KIND_RACE, .typed_rules = session->rules};
    if (session->lets_guesses_repeat) {
        guesser->typed_rules.repeats = REPEATS_GUESSES;
    }
    if (!advisor_open(&guesser->advisor, session->rules, session->solver, seed,
                      &session->response.warning)) {
        fail(session);
    }
    return !session->failed;
}

static void start_game(BullsSession *session)
{
    const BullsRules rules = session->rules;
    const bool racing = session->kind == KIND_RACE;
    Rng rng = rng_stream(session->seed, session->games_started++);
    const BullsCode secret = bulls_secret_draw(rules, &rng);
    const int usual = racing ? SESSION_MAX_ATTEMPTS : bulls_default_attempts(rules.digits);
    bulls_game_free(&session->game);
    session->game =
        bulls_game_start(rules, &secret, session->attempts > 0 ? session->attempts : usual);
    session->hidden = (BullsCode){0};
    if (racing && !open_guesser(session, rng_next(&rng))) {
        return;
    }
    const ShortText introduction =
        short_text("My secret has %s.%s", message_for_secret(rules).text,
                   rules.repeats == REPEATS_NONE ? " No guess may repeat one either." : "");
    response_say(&session->response, TO_PLAIN, "%s %s", introduction.text,
                 racing ? "Choose one like it. You guess first."
                        : "Type a guess, or hint, or quit.");
    if (!racing) {
        response_say(&session->response, TO_SCREEN, "%s", introduction.text);
    }
    session->phase = racing ? PHASE_HIDING : PHASE_GUESSING;
}

static void prepare_game(BullsSession *session)
{
    session->phase = PHASE_CHOOSING_DIGITS;
    if (!session->asks_digits) {
        start_game(session);
    }
}

static void start_assist(BullsSession *session)
{
    const BullsRules rules = session->rules;
    const bool usual =
        rules.repeats != REPEATS_ALL && !rules.no_leading_zero && hand_has_default_alphabet(rules);
    const ShortText secret =
        usual ? short_text("%d different digit%s", rules.digits, text_plural(rules.digits))
              : message_for_secret(rules);
    if (open_guesser(session, session->seed)) {
        session->games_started++;
        response_say(&session->response, TO_SCREEN, "Think of %s.", secret.text);
        response_say(&session->response, TO_PLAIN,
                     "Think of %s, or relay a game that you are playing elsewhere.\n%s\n",
                     secret.text, assist_help);
        advance(session);
    }
}

void session_open(BullsSession *session, Audience audience)
{
    session->response.audience = audience;
    if (session->kind == KIND_ASSIST) {
        start_assist(session);
    } else {
        prepare_game(session);
    }
}

ShortText session_question(const BullsSession *session)
{
    const BullsRules rules = session->rules;
    const int attempt = session->game.hand.attempt_count + 1;
    switch (session->phase) {
    case PHASE_CHOOSING_DIGITS:
        return short_text("How many digits (%d to %d) [%d]? ", BULLS_MIN_DIGITS, most_digits(rules),
                          default_digits(rules));
    case PHASE_HIDING:
        return short_text("Your secret (or just Enter, to answer yourself): ");
    case PHASE_GUESSING:
        return session->kind == KIND_RACE
                   ? short_text("Your guess %d: ", attempt)
                   : short_text("Guess %d of %d: ", attempt, session->game.max_attempts);
    case PHASE_ANSWERING:
        return guesser_is_contradicted(&session->guesser)
                   ? short_text("Type undo, or undo and an answer's number: ")
                   : short_text("Bulls and cows for %s: ",
                                bulls_code_text(rules, &session->guesser.guess).text);
    default:
        return short_text("Play again (yes or no)? ");
    }
}

const char *session_help(const BullsSession *session)
{
    switch (session->phase) {
    case PHASE_CHOOSING_DIGITS:
        return "Type the length of the secret, or just Enter for the one in brackets. quit leaves.";
    case PHASE_HIDING:
        return "Type a secret for me to find: I only see the answers that it gives. Or keep it to\n"
               "yourself, press Enter, and answer each of my guesses. quit leaves.";
    case PHASE_GUESSING:
        return "Type a guess. A bull is a right symbol in the right place, and a cow is a right\n"
               "symbol in the wrong place. Instead you may type:\n"
               "  hint      see the solver's guess, which costs no attempt\n"
               "  guess X   play X, if it is in letters and reads like a command\n"
               "  quit      give up, and see the secret";
    case PHASE_ANSWERING:
        return session->kind == KIND_ASSIST ? assist_help
                                            : "Answer with bulls then cows, such as 1 0. Instead "
                                              "you may type:\n" GUESSER_COMMANDS;
    default:
        return "yes starts another game, review goes over your guesses, and no or quit leaves.";
    }
}

bool session_is_playing(const BullsSession *session)
{
    return session->phase == PHASE_GUESSING || session->phase == PHASE_ANSWERING;
}

bool session_has_default(const BullsSession *session)
{
    return session->phase == PHASE_CHOOSING_DIGITS || session->phase == PHASE_HIDING;
}

static void take_digit_count(BullsSession *session, Span line)
{
    const int most = most_digits(session->rules);
    int digits = default_digits(session->rules);
    if (line.length > 0 && number_parse_int(line, BULLS_MIN_DIGITS, most, &digits) != NUMBER_OK) {
        response_say(&session->response, TO_BOTH,
                     "The digit count is a whole number from %d to %d.", BULLS_MIN_DIGITS, most);
        return;
    }
    session->rules.digits = digits;
    start_game(session);
}

/* Only a code in letters can read like a command, and so need `guess` in front. */
static Span code_in(const BullsSession *session, Span line)
{
    if (message_has_letters(session->rules)) {
        skip_guess_word(&line);
    }
    return line;
}

static void take_secret(BullsSession *session, Span line)
{
    Error error;
    BullsCode secret = {0};
    line = code_in(session, line);
    if (line.length > 0 && !(bulls_code_parse(session->rules, line, &secret, &error) &&
                             bulls_secret_check(session->rules, &secret, &error))) {
        response_say(&session->response, TO_BOTH, "That cannot be a secret, which has %s.",
                     message_for_secret(session->rules).text);
        return;
    }
    session->hidden = secret;
    advance(session);
}

static bool reads_like_a_command(const BullsText *shown)
{
    const Span text = span_of(shown->text);
    return answer_is(text, "quit") || answer_is(text, "undo") || answer_is(text, "list") ||
           span_is(text, "hint") || span_is(text, "help");
}

static void give_hint(BullsSession *session)
{
    Response *response = &session->response;
    const Hints *hints = &session->hints;
    if (hints_give(&session->hints, &session->game, &response->warning)) {
        const BullsText shown = bulls_code_text(session->rules, &hints->latest.guess);
        response->hint =
            short_text("%s%s", reads_like_a_command(&shown) ? "guess " : "", shown.text);
        response_say(response, TO_BOTH, "Hint: %s",
                     message_for_suggestion(&hints->advisor.clues, hints->latest).text);
    }
}

static void play_guess(BullsSession *session, Span line)
{
    Response *response = &session->response;
    BullsCode guess;
    BullsScore score;
    Error error;
    line = code_in(session, line);
    if (!bulls_guess_parse(session->rules, line, &guess, &error)) {
        response_say(response, TO_BOTH, "Malformed guess: %s.", error.text);
        if (memchr(line.data, ' ', line.length) || memchr(line.data, ',', line.length)) {
            response_say(response, TO_BOTH, "Type a guess without spaces or commas.");
        }
        return;
    }
    const int earlier = bulls_game_find_guess(&session->game, &guess);
    if (!bulls_game_guess(&session->game, &guess, &score, &response->warning)) {
        return;
    }
    const BullsText shown = bulls_code_text(session->rules, &guess);
    response_say(response, TO_PLAIN, "%s: %s", shown.text, message_for_score(score).text);
    if (earlier >= 0) {
        response_say(response, TO_BOTH, "Careful: you already tried %s, as guess %d.", shown.text,
                     earlier + 1);
    }
    if (session->kind == KIND_RACE && session->game.state == BULLS_WON) {
        const Audience audience = session->hidden.text[0] == '\0' ? TO_BOTH : TO_PLAIN;
        response_say(response, audience, "That is my secret. I have one guess left to draw level.");
    }
}

static void take_move(BullsSession *session, Span line)
{
    const bool answers = session->kind != KIND_SOLO && session->hidden.text[0] == '\0';
    if (answers && guesser_take_command(&session->guesser, line, &session->response)) {
        /* An answer that was taken back is asked for again. */
    } else if (session->phase == PHASE_ANSWERING) {
        guesser_take_play(&session->guesser, line, &session->response);
    } else if (span_is(line, "hint")) {
        give_hint(session);
    } else {
        play_guess(session, line);
    }
    advance(session);
}

static void take_again(BullsSession *session, Span line)
{
    if (answer_is(line, "yes")) {
        prepare_game(session);
    } else if (answer_is(line, "no")) {
        session->phase = PHASE_LEFT;
    } else {
        response_say(&session->response, TO_SCREEN, "Please answer yes or no.");
        response_say(&session->response, TO_PLAIN,
                     "Please answer yes or no. Or type review, to go over your guesses.");
    }
}

/* It gives a game up, and leaves if there is none. */
static void quit(BullsSession *session)
{
    if (session_is_playing(session) && session->kind != KIND_ASSIST) {
        end_game(session, true);
    } else {
        session->phase = PHASE_LEFT;
    }
}

void session_take_line(BullsSession *session, Span line)
{
    assert(session->phase != PHASE_LEFT);
    response_clear(&session->response);
    if (line.length == 0 && !session_has_default(session)) {
        return;
    }
    if (answer_is(line, "quit")) {
        quit(session);
    } else if (session->phase == PHASE_CHOOSING_DIGITS) {
        take_digit_count(session, line);
    } else if (session->phase == PHASE_HIDING) {
        take_secret(session, line);
    } else if (session->phase == PHASE_GAME_OVER) {
        take_again(session, line);
    } else {
        take_move(session, line);
    }
}

void session_leave(BullsSession *session)
{
    response_clear(&session->response);
    quit(session);
    session->phase = PHASE_LEFT;
}

void session_free(BullsSession *session)
{
    response_clear(&session->response);
    advisor_close(&session->guesser.advisor);
    hints_free(&session->hints);
    bulls_game_free(&session->game);
}
