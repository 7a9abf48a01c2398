#include "bulls/tree/tree_line.h"

#include "bulls/answer.h"

#include <ctype.h>
#include <string.h>

static const char decimal_digits[] = "0123456789";

static bool is_number(Span word)
{
    return !span_next_word(&word, decimal_digits, &(Span){0});
}

/* False if the alphabet is full, or this is no symbol. */
static bool add_symbol(char alphabet[BULLS_MAX_SYMBOLS + 1], char symbol)
{
    const size_t count = strlen(alphabet);
    const bool is_symbol = isascii(symbol) && isalnum(symbol);
    const bool known =
        is_symbol && (strchr(alphabet, toupper(symbol)) || strchr(alphabet, tolower(symbol)));
    if (is_symbol && !known && count < BULLS_MAX_SYMBOLS) {
        alphabet[count] = symbol;
        return true;
    }
    return known;
}

static bool learn_symbols(BullsRules *rules, Span word, Error *error)
{
    for (size_t i = 0; i < word.length; i++) {
        if (!add_symbol(rules->alphabet, word.data[i])) {
            return error_set(error, "character %zu is %s", i + 1,
                             isalnum((unsigned char)word.data[i]) ? "an eleventh symbol"
                                                                  : "not a digit or a letter");
        }
    }
    rules->symbols = (int)strlen(rules->alphabet);
    return true;
}

static bool read_code(TreeRules *seen, Span word, BullsCode *code, Error *error)
{
    BullsRules *rules = &seen->rules;
    if (rules->digits == 0) {
        if (word.length > BULLS_MAX_DIGITS) {
            return error_set(error, "expected guesses of %d to %d digits, with commas between them",
                             BULLS_MIN_DIGITS, BULLS_MAX_DIGITS);
        }
        *rules = seen->demand.rules;
        rules->digits = rules->digits > 0 ? rules->digits : (int)word.length;
    }
    if (word.length != (size_t)rules->digits) {
        return error_set(error, "wrong length: %zu character%s, not %d%s", word.length,
                         text_plural((long long)word.length), rules->digits,
                         is_number(word) ? ". If a spreadsheet dropped the leading zeros, import "
                                           "the columns as text"
                                         : "");
    }
    seen->leading_zero |= word.data[0] == '0';
    const bool is_open = seen->demand.rules.symbols == 0;
    return bulls_code_parse(*rules, word, code, error) ||
           (is_open && learn_symbols(rules, word, error) &&
            bulls_code_parse(*rules, word, code, error));
}

typedef bool CodeCheck(BullsRules rules, const BullsCode *code, Error *error);

/* Loosens the rule on repeats to `loosest` if the code needs that, and if it may. */
static bool allow_code(TreeRules *seen, const BullsCode *code, CodeCheck *check, Repeats loosest,
                       Error *error)
{
    if (check(seen->rules, code, error)) {
        return true;
    }
    if (!seen->demand.repeats_given) {
        seen->rules.repeats = MAX(seen->rules.repeats, loosest);
    }
    return check(seen->rules, code, error);
}

bool tree_line_parse_answer(Span word, BullsScore *answer)
{
    return word.length >= strlen("1b2c") && !is_number(word) && answer_parse(word, answer);
}

bool tree_line_is_numeric(Span text)
{
    bool numeric = true;
    for (Span word; numeric && span_next_word(&text, TREE_LINE_SEPARATORS, &word);) {
        numeric = is_number(word) || tree_line_parse_answer(word, &(BullsScore){0});
    }
    return numeric;
}

/* Whether `word`, which reads as an answer, is as long as a code, and the game has both of its
 * letters and a digit. All the answers of one file are then alike in this, whatever their counts.
 */
static bool could_be_code(BullsRules rules, Span word)
{
    BullsText alphabet = bulls_alphabet(rules);
    const size_t symbols = strlen(alphabet.text);
    bool could = word.length == (size_t)rules.digits && strpbrk(alphabet.text, decimal_digits);
    for (size_t i = 0; could && i < word.length; i++) {
        could = isdigit((unsigned char)word.data[i]) ||
                (add_symbol(alphabet.text, word.data[i]) && strlen(alphabet.text) == symbols);
    }
    return could;
}

static bool check_answers(const TreeRules *seen, const TreeLine *line, const BullsScore *answers,
                          uint64_t answered, Error *error)
{
    const BullsCode *secret = &line->guesses[line->count - 1];
    for (; answered != 0; answered &= answered - 1) {
        const int i = __builtin_ctzll(answered);
        const BullsScore right = bulls_score(secret, &line->guesses[i]);
        if (!bulls_score_equal(right, answers[i])) {
            return error_set(error, "guess %d: the answer of %s to %s is %db%dc, not %db%dc", i + 1,
                             bulls_code_text(seen->rules, secret).text,
                             bulls_code_text(seen->rules, &line->guesses[i]).text, right.bulls,
                             right.cows, answers[i].bulls, answers[i].cows);
        }
    }
    return true;
}

bool tree_line_read(TreeRules *seen, Span text, TreeLine *line, Error *error)
{
    BullsScore answers[TALLY_MAX_GUESSES];
    uint64_t answered = 0; /* bit i for guess i */
    bool after_guess = false;
    line->count = 0;
    for (Span word; span_next_word(&text, TREE_LINE_SEPARATORS, &word);) {
        if (after_guess && tree_line_parse_answer(word, &answers[line->count - 1]) &&
            !could_be_code(seen->rules, word)) {
            seen->has_answers = true;
            answered |= UINT64_C(1) << (line->count - 1);
            after_guess = false;
            continue;
        }
        if (line->count == TALLY_MAX_GUESSES) {
            return error_set(error, "more than %d guesses", TALLY_MAX_GUESSES);
        }
        BullsCode *guess = &line->guesses[line->count++];
        if (!read_code(seen, word, guess, error) ||
            !allow_code(seen, guess, bulls_guess_check, REPEATS_GUESSES, error)) {
            return error_set(error, "guess %d: %s", line->count, error->text);
        }
        after_guess = true;
    }
    assert(line->count > 0);
    const BullsCode *secret = &line->guesses[line->count - 1];
    if (!allow_code(seen, secret, bulls_secret_check, REPEATS_ALL, error)) {
        return error_set(error, "the last guess must be the secret: %s", error->text);
    }
    const BullsText shown = bulls_code_text(seen->rules, secret);
    for (const char *symbol = shown.text; *symbol != '\0'; symbol++) {
        add_symbol(seen->secrets_alphabet.text, *symbol);
    }
    return check_answers(seen, line, answers, answered, error);
}

BullsRules tree_rules_strictest(const TreeRules *seen)
{
    BullsRules rules = seen->rules;
    if (seen->demand.rules.symbols == 0) {
        const BullsText found = bulls_alphabet(rules);
        BullsText sorted = {""};
        for (const char *digit = decimal_digits; *digit != '\0'; digit++) {
            if (strchr(found.text, *digit) || (*digit == '0' && rules.no_leading_zero &&
                                               found.text[BULLS_MAX_SYMBOLS - 1] == '\0')) {
                add_symbol(sorted.text, *digit);
            }
        }
        const char *const others[] = {seen->secrets_alphabet.text, found.text};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            for (const char *symbol = others[i]; *symbol != '\0'; symbol++) {
                add_symbol(sorted.text, *symbol);
            }
        }
        bulls_alphabet_set(&rules, span_of(sorted.text), &(Error){""});
    }
    rules.no_leading_zero |=
        !seen->leading_zero && rules.digits > 1 && strchr(bulls_alphabet(rules).text, '0');
    return rules;
}
