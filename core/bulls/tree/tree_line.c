#include "bulls/tree/tree_line.h"

#include "bulls/answer.h"

#include <ctype.h>
#include <string.h>

static const char decimal_digits[] = "0123456789";

static bool is_number(Span word)
{
    size_t digits = 0;
    while (digits < word.length && word.data[digits] >= '0' && word.data[digits] <= '9') {
        digits++;
    }
    return digits == word.length;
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

/* Of two numbers that should be equally long, the shorter has no 0 in front. */
static bool may_have_lost_zeros(const TreeDialect *dialect, Span word)
{
    const bool is_shorter = word.length < (size_t)dialect->rules.digits;
    return word.length != (size_t)dialect->rules.digits && is_number(word) &&
           (is_shorter ? word.data[0] != '0' || word.length == 1
                       : dialect->demand.rules.digits == 0 &&
                             (!dialect->leading_zero || dialect->rules.digits == 1));
}

static bool read_code(TreeDialect *dialect, Span word, BullsCode *code, Error *error)
{
    BullsRules *rules = &dialect->rules;
    if (rules->digits == 0) {
        if (word.length > BULLS_MAX_DIGITS) {
            return error_set(error, "expected guesses of %d to %d digits, with commas between them",
                             BULLS_MIN_DIGITS, BULLS_MAX_DIGITS);
        }
        *rules = dialect->demand.rules;
        rules->digits = rules->digits > 0 ? rules->digits : (int)word.length;
    }
    if (may_have_lost_zeros(dialect, word)) {
        error_set(error,
                  word.length < (size_t)rules->digits
                      ? "wrong length: %zu digits, not %d"
                      : "it has %zu digits, so the file's first guess is too short with %d",
                  word.length, rules->digits);
        return error_set(
            error, "%s. If a spreadsheet dropped the leading zeros, import the columns as text",
            error->text);
    }
    dialect->leading_zero |= word.data[0] == '0';
    const bool is_open = dialect->demand.rules.symbols == 0;
    return bulls_code_parse(*rules, word, code, error) ||
           (is_open && learn_symbols(rules, word, error) &&
            bulls_code_parse(*rules, word, code, error));
}

typedef bool CodeCheck(BullsRules rules, const BullsCode *code, Error *error);

/* Loosens the rule on repeats to `loosest` if the code needs that, and if it may. */
static bool allow_code(TreeDialect *dialect, const BullsCode *code, CodeCheck *check,
                       Repeats loosest, Error *error)
{
    if (check(dialect->rules, code, error)) {
        return true;
    }
    if (!dialect->demand.repeats_given) {
        dialect->rules.repeats = MAX(dialect->rules.repeats, loosest);
    }
    return check(dialect->rules, code, error);
}

/* 1A2B is a code, and no answer, where the alphabet is known to have those symbols. */
static bool read_answer(TreeDialect *dialect, Span word, BullsScore *answer)
{
    BullsCode code;
    Error ignored;
    if (word.length < strlen("1b2c") || is_number(word) || !answer_parse(word, answer)) {
        return false;
    }
    const bool is_code = bulls_code_parse(dialect->rules, word, &code, &ignored);
    dialect->has_codes_like_answers |= is_code;
    dialect->has_answers |= !is_code;
    return !is_code;
}

static void note_doubt(TreeDialect *dialect, Span answer)
{
    if (dialect->demand.rules.symbols == 0 && answer.length == (size_t)dialect->rules.digits &&
        dialect->doubtful.text[0] == '\0') {
        span_copy(answer, dialect->doubtful.text, sizeof dialect->doubtful.text);
    }
}

static bool check_answers(const TreeDialect *dialect, const TreeLine *line,
                          const BullsScore *answers, uint64_t answered, Error *error)
{
    const BullsCode *secret = &line->guesses[line->count - 1];
    for (; answered != 0; answered &= answered - 1) {
        const int i = __builtin_ctzll(answered);
        const BullsScore right = bulls_score(secret, &line->guesses[i]);
        if (!bulls_score_equal(right, answers[i])) {
            return error_set(error, "guess %d: the answer of %s to %s is %db%dc, not %db%dc", i + 1,
                             bulls_code_text(dialect->rules, secret).text,
                             bulls_code_text(dialect->rules, &line->guesses[i]).text, right.bulls,
                             right.cows, answers[i].bulls, answers[i].cows);
        }
    }
    return true;
}

/* Notes whether each second guess of the line spells the answer to the guess before it. */
static void look_for_answers(TreeDialect *dialect, const TreeLine *line)
{
    const BullsCode *secret = &line->guesses[line->count - 1];
    for (int i = 1; i < line->count && !dialect->has_second_guesses; i += 2) {
        const BullsText word = bulls_code_text(dialect->rules, &line->guesses[i]);
        BullsScore answer;
        dialect->has_second_guesses =
            !answer_parse(span_of(word.text), &answer) ||
            !bulls_score_equal(answer, bulls_score(secret, &line->guesses[i - 1]));
    }
}

bool tree_line_read(TreeDialect *dialect, Span text, TreeLine *line, Error *error)
{
    BullsScore answers[TALLY_MAX_GUESSES];
    uint64_t answered = 0; /* bit i for guess i */
    bool after_guess = false;
    line->count = 0;
    for (Span word; span_next_word(&text, TREE_LINE_SEPARATORS, &word);) {
        if (after_guess && read_answer(dialect, word, &answers[line->count - 1])) {
            note_doubt(dialect, word);
            answered |= UINT64_C(1) << (line->count - 1);
            after_guess = false;
            continue;
        }
        if (line->count == TALLY_MAX_GUESSES) {
            return error_set(error, "more than %d guesses", TALLY_MAX_GUESSES);
        }
        BullsCode *guess = &line->guesses[line->count++];
        if (!read_code(dialect, word, guess, error) ||
            !allow_code(dialect, guess, bulls_guess_check, REPEATS_GUESSES, error)) {
            return error_set(error, "guess %d: %s", line->count, error->text);
        }
        after_guess = true;
    }
    if (dialect->has_answers && dialect->has_codes_like_answers) {
        return error_set(error, "some answers after the guesses read like codes of this game, and "
                                "others do not. Leave the answers out");
    }
    assert(line->count > 0);
    const BullsCode *secret = &line->guesses[line->count - 1];
    if (!allow_code(dialect, secret, bulls_secret_check, REPEATS_ALL, error)) {
        return error_set(error, "the last guess must be the secret: %s", error->text);
    }
    const BullsText shown = bulls_code_text(dialect->rules, secret);
    for (const char *symbol = shown.text; *symbol != '\0'; symbol++) {
        add_symbol(dialect->secrets_alphabet.text, *symbol);
    }
    look_for_answers(dialect, line);
    return check_answers(dialect, line, answers, answered, error);
}

BullsRules tree_dialect_rules(const TreeDialect *dialect)
{
    BullsRules rules = dialect->rules;
    if (dialect->demand.rules.symbols == 0) {
        const BullsText found = bulls_alphabet(rules);
        BullsText sorted = {""};
        for (const char *digit = decimal_digits; *digit != '\0'; digit++) {
            if (strchr(found.text, *digit) || (*digit == '0' && rules.no_leading_zero &&
                                               found.text[BULLS_MAX_SYMBOLS - 1] == '\0')) {
                add_symbol(sorted.text, *digit);
            }
        }
        const char *const others[] = {dialect->secrets_alphabet.text, found.text};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            for (const char *symbol = others[i]; *symbol != '\0'; symbol++) {
                add_symbol(sorted.text, *symbol);
            }
        }
        bulls_alphabet_set(&rules, span_of(sorted.text), &(Error){""});
    }
    rules.no_leading_zero |=
        !dialect->leading_zero && rules.digits > 1 && strchr(bulls_alphabet(rules).text, '0');
    return rules;
}
