#include "apps/bulls/guesser.h"

#include "apps/common/word.h"
#include "base/number.h"
#include "bulls/answer.h"

enum { SHORT_LIST = 100, LIST_WIDTH = 80 };

bool guesser_is_contradicted(const Guesser *guesser)
{
    return guesser->advisor.clues.candidates.count == 0;
}

static BullsText shown_guess(const Guesser *guesser)
{
    return bulls_code_text(guesser->advisor.clues.rules, &guesser->guess);
}

/* "2: 0123 has 1 bull, 0 cows" */
static ShortText describe_clue(const Clues *clues, int index)
{
    const Clue *clue = clues_at(clues, index);
    return short_text("%d: %s has %s", index + 1, bulls_code_text(clues->rules, &clue->guess).text,
                      message_for_score(clue->score).text);
}

static void list_suspects(const Clues *clues, Audience audience, Response *response)
{
    const int wrong = clues->wrong_answers;
    if (wrong > 0) {
        response_say(response, audience, "At least %d %s wrong. It could be:", wrong,
                     wrong == 1 ? "is" : "are");
    }
    for (int i = 0; i < clues_count(clues); i++) {
        if (clues_at(clues, i)->suspect) {
            response_say(response, audience, "  answer %s", describe_clue(clues, i).text);
        }
    }
}

static void explain_contradiction(const Clues *clues, Response *response)
{
    response_say(response, TO_BOTH, "%s",
                 clues->fitting.exact
                     ? "The answers contradict each other: no secret fits them all."
                     : "A long search found no secret that fits all the answers.");
    list_suspects(clues, TO_BOTH, response);
}

bool guesser_propose(Guesser *guesser, Response *response)
{
    Suggestion suggestion;
    if (guesser->guess.text[0] != '\0' || guesser_is_contradicted(guesser)) {
        return true;
    }
    if (!advisor_suggest(&guesser->advisor, &suggestion, &response->warning)) {
        return false;
    }
    guesser->guess = suggestion.guess;
    if (!guesser->racing) {
        response_say(response, TO_BOTH, "%s",
                     message_for_suggestion(&guesser->advisor.clues, suggestion).text);
    }
    return true;
}

void guesser_take_answer(Guesser *guesser, BullsScore score, Response *response)
{
    Clues *clues = &guesser->advisor.clues;
    if (!clues_is_possible(clues->rules, &guesser->guess, score)) {
        response_say(response, TO_BOTH, "That is impossible: no secret gives %s for %s.",
                     message_for_score(score).text, shown_guess(guesser).text);
        return;
    }
    if (!clues_add(clues, &guesser->guess, score, &response->warning)) {
        return;
    }
    response_say(response, TO_PLAIN, "%s %s", guesser->racing ? "My guess" : "Answer",
                 describe_clue(clues, clues_count(clues) - 1).text);
    if (guesser_is_contradicted(guesser)) {
        explain_contradiction(clues, response);
    } else if (score.bulls == clues->rules.digits) {
        guesser->solved = true;
    } else {
        guesser->guess = (BullsCode){0};
    }
}

static void take_own_guess(Guesser *guesser, Span line, Response *response)
{
    const BullsRules rules = guesser->typed_rules;
    Span word;
    span_next_word(&line, " \t,:=", &word);
    line = span_trim(line);
    if (line.length > 0 && (line.data[0] == ':' || line.data[0] == '=')) {
        line = span_after(line, 1);
    }
    BullsCode guess;
    BullsScore score;
    Error error = {""};
    if (!bulls_guess_parse(rules, word, &guess, &error) ||
        (line.length > 0 && !answer_parse(line, &score))) {
        const bool near = word.length == (size_t)rules.digits && error.text[0] != '\0';
        response_say(response, TO_BOTH,
                     "That is neither an answer, such as 1 0, nor a guess of %s%s%s. Type help for "
                     "more.",
                     message_for_code(rules).text, near ? ": " : "", near ? error.text : "");
        return;
    }
    guesser->guess = guess;
    if (line.length > 0) {
        guesser_take_answer(guesser, score, response);
    }
}

bool skip_guess_word(Span *line)
{
    Span rest = *line;
    Span word;
    const bool marked = span_next_word(&rest, " \t", &word) && span_trim(rest).length > 0 &&
                        (span_is(word, "guess") || span_is(word, "try"));
    *line = marked ? span_trim(rest) : *line;
    return marked;
}

void guesser_take_play(Guesser *guesser, Span line, Response *response)
{
    BullsScore score;
    const bool marked = skip_guess_word(&line);
    if (guesser_is_contradicted(guesser)) {
        response_say(response, TO_BOTH, "No secret can fit until an answer is taken back.");
        list_suspects(&guesser->advisor.clues, TO_SCREEN, response);
    } else if (!marked && answer_parse(line, &score)) {
        guesser_take_answer(guesser, score, response);
    } else if (guesser->racing) {
        response_say(response, TO_BOTH, "That is not an answer, such as 1 0. Type help for more.");
    } else {
        take_own_guess(guesser, line, response);
    }
}

static void undo(Guesser *guesser, Span which, Response *response)
{
    Clues *clues = &guesser->advisor.clues;
    const int count = clues_count(clues);
    int number = count;
    if (count == 0) {
        response_say(response, TO_BOTH, "There is no answer to take back.");
        return;
    }
    if (which.length > 0 && number_parse_int(which, 1, count, &number) != NUMBER_OK) {
        response_say(response, TO_BOTH, "undo takes the number of an answer, from 1 to %d.", count);
        list_suspects(clues, TO_SCREEN, response);
        return;
    }
    response_say(response, TO_BOTH, "Took back answer %s", describe_clue(clues, number - 1).text);
    guesser->guess = clues_at(clues, number - 1)->guess;
    clues_remove(clues, number - 1);
    if (guesser_is_contradicted(guesser)) {
        explain_contradiction(clues, response);
    } else if (!guesser->racing) {
        response_say(response, TO_BOTH, "Try %s again.", shown_guess(guesser).text);
    }
}

static void list_candidates(const Guesser *guesser, bool all, Response *response)
{
    const Clues *clues = &guesser->advisor.clues;
    const bool plain = response->audience == TO_PLAIN;
    const int count = clues->candidates.count;
    const int wanted = all ? count : SHORT_LIST;
    const int shown = MIN(count, plain ? wanted : guesser->list_room);
    const int per_line = plain ? LIST_WIDTH / (clues->rules.digits + 1) : shown;
    response_say(response, TO_BOTH, "%s secret%s%s", message_for_count(clues->fitting).text,
                 count == 1 ? " fits" : "s fit", count > 0 ? ":" : ".");
    for (int i = 0; i < shown; i++) {
        const BullsCode secret = clues_candidate(clues, i);
        buffer_print(&response->text, "%s%c", bulls_code_text(clues->rules, &secret).text,
                     (i + 1) % per_line == 0 || i + 1 == shown ? '\n' : ' ');
    }
    if (!clues->fitting.exact || clues->fitting.least > count) {
        response_say(response, TO_BOTH, "and more than can be listed.");
    } else if (shown < count) {
        response_say(response, TO_BOTH, "and %d more, which list all shows%s.", count - shown,
                     plain ? "" : " with --plain");
    }
}

bool guesser_take_command(Guesser *guesser, Span line, Response *response)
{
    Span word;
    span_next_word(&line, " \t", &word);
    if (answer_is(word, "undo")) {
        undo(guesser, span_trim(line), response);
    } else if (answer_is(word, "list")) {
        list_candidates(guesser, span_is(span_trim(line), "all"), response);
    } else {
        return false;
    }
    return true;
}
