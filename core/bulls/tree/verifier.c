#include "bulls/tree/verifier.h"

#include "bulls/answer.h"

#include <inttypes.h>
#include <string.h>

static BullsText shown(const Verifier *verifier, const BullsCode *code)
{
    return bulls_code_text(verifier->dialect.rules, code);
}

static bool has_letters(Span text)
{
    Span word;
    return span_next_word(&text, "0123456789" TREE_LINE_SEPARATORS, &word);
}

/* Where codes have letters, any fault may come of one that was misread. Returns false. */
static bool add_doubt(const Verifier *verifier, Error *error)
{
    if (verifier->dialect.has_codes_like_answers && !verifier->dialect.has_answers) {
        return error_set(error, "%s. If the file has answers, leave them out: they read like codes",
                         error->text);
    }
    const char *word = verifier->dialect.doubtful.text;
    return word[0] != '\0' && has_letters(span_of(bulls_alphabet(verifier->dialect.rules).text)) &&
           error_set(error, "%s. If %s is a code, and no answer, give --alphabet", error->text,
                     word);
}

static bool add_to_tree(Verifier *verifier, const TreeLine *line, Error *error)
{
    Tree *tree = &verifier->tree;
    const BullsCode *secret = &line->guesses[line->count - 1];
    for (int i = 0; i < line->count - 1; i++) {
        if (strcmp(line->guesses[i].text, secret->text) == 0) {
            return error_set(error, "guess %d is already the secret %s", i + 1,
                             shown(verifier, secret).text);
        }
    }
    if (tree->count > VERIFIER_MAX_NODES - line->count) {
        return error_set(error, "the strategy has more than %d positions", VERIFIER_MAX_NODES);
    }
    const TreeExit end = tree_add_game(tree, line->guesses, line->count, verifier->line_number);
    verifier->out_of_memory = end.node == TREE_NONE;
    while (!verifier->out_of_memory && verifier->secret_lines.count < (size_t)tree->count) {
        verifier->out_of_memory = !ARRAY_PUSH(&verifier->secret_lines, 0);
    }
    if (verifier->out_of_memory) {
        return error_out_of_memory(error);
    }
    const TreeNode *node = &tree->nodes[end.node];
    if (end.guesses < line->count) {
        return error_set(error, "guess %d is %s, but after the same answers line %d plays %s",
                         end.guesses + 1, shown(verifier, &line->guesses[end.guesses]).text,
                         node->origin, shown(verifier, &node->guess).text);
    }
    int32_t *found = &verifier->secret_lines.items[end.node];
    if (*found != 0) {
        return error_set(error, "the secret %s already has line %d", shown(verifier, secret).text,
                         *found);
    }
    *found = verifier->line_number;
    tally_add(&verifier->tally, line->count);
    return true;
}

/* Forgets the lines so far. */
static void take_for_title(Verifier *verifier, const Error *why)
{
    if (verifier->title_error.text[0] == '\0') {
        verifier->title_error = *why;
    }
    verifier_free(verifier);
    verifier->dialect = (TreeDialect){.demand = verifier->dialect.demand};
    verifier->tally = (Tally){0};
    verifier->title_lines++;
}

/* A title such as "Mastermind" reads like a code. But every line starts with the same guess, so the
 * line after it tells. Only one title may be as long as that guess, or any list of codes would
 * pass. */
static bool was_title(Verifier *verifier, Span next_opening)
{
    if (verifier->tree.count == 0 || verifier->tree.count > TALLY_MAX_GUESSES ||
        tally_games(&verifier->tally) > 1 || verifier->dialect.demand.rules.symbols > 0) {
        return false;
    }
    const BullsText opening = shown(verifier, &verifier->tree.nodes[TREE_ROOT].guess);
    return has_letters(span_of(bulls_alphabet(verifier->dialect.rules).text)) &&
           !span_is(next_opening, opening.text) &&
           (next_opening.length != strlen(opening.text) || verifier->code_like_titles++ == 0);
}

/* The letters of an answer after a number make no title. */
static bool has_words(Span text)
{
    bool after_number = false;
    for (Span word; span_next_word(&text, TREE_LINE_SEPARATORS, &word);
         after_number = !has_letters(word)) {
        if (has_letters(word) && !(after_number && answer_parse(word, &(BullsScore){0}))) {
            return true;
        }
    }
    return false;
}

static bool add_words(Verifier *verifier, Span text, Span first_word, Error *error)
{
    if (was_title(verifier, first_word) && verifier->title_lines < VERIFIER_MAX_TITLE_LINES) {
        Error why;
        error_set(&why, "line %d: the next line starts with another guess",
                  verifier->tree.nodes[TREE_ROOT].origin);
        take_for_title(verifier, &why);
    }
    const bool may_be_title = verifier->tree.count == 0 && has_words(text);
    TreeLine line;
    if (tree_line_read(&verifier->dialect, text, &line, error) &&
        add_to_tree(verifier, &line, error)) {
        return true;
    }
    error_set(error, "line %d: %s", verifier->line_number, error->text);
    add_doubt(verifier, error);
    if (!may_be_title || verifier->out_of_memory) {
        return false;
    }
    take_for_title(verifier, error);
    *error = verifier->title_error;
    return verifier->title_lines <= VERIFIER_MAX_TITLE_LINES;
}

static bool is_utf16(Span first_line)
{
    return first_line.length >= 2 && (memcmp(first_line.data, "\xFF\xFE", 2) == 0 ||
                                      memcmp(first_line.data, "\xFE\xFF", 2) == 0);
}

bool verifier_add_line(Verifier *verifier, Span line, Error *error)
{
    if (verifier->line_number == INT32_MAX) {
        return error_set(error, "there are too many lines");
    }
    verifier->line_number++;
    if (verifier->line_number == 1 && is_utf16(line)) {
        return error_set(error, "the file is in UTF-16: save it as UTF-8");
    }
    line = span_trim(span_skip_bom(line));
    Span rest = line;
    Span first_word;
    if (span_next_word(&rest, TREE_LINE_SEPARATORS, &first_word)) {
        verifier->blank_lines = 0;
        return add_words(verifier, line, first_word, error);
    }
    return ++verifier->blank_lines <= VERIFIER_MAX_BLANK_LINES ||
           error_set(error, "line %d: more than %d blank lines in a row", verifier->line_number,
                     VERIFIER_MAX_BLANK_LINES);
}

/* A missing secret turns up after no more tries than there are lines. */
static bool check_none_is_missing(const Verifier *verifier, Error *error)
{
    const int64_t secrets = bulls_secret_count(verifier->rules);
    const int64_t missing = secrets - tally_games(&verifier->tally);
    for (int64_t rank = 0; missing > 0; rank++) {
        const BullsCode secret = bulls_secret_at(verifier->rules, rank);
        const int32_t node = tree_find(&verifier->tree, &secret);
        if (node == TREE_NONE || verifier->secret_lines.items[node] == 0) {
            const Error *title = &verifier->title_error;
            return error_set(error,
                             "no line finds the secret %s (%" PRId64 " of %" PRId64
                             " secrets %s missing, for %s)%s%s",
                             bulls_code_text(verifier->rules, &secret).text, missing, secrets,
                             missing == 1 ? "is" : "are",
                             bulls_rules_describe(verifier->rules).text,
                             title->text[0] ? ". Taken for a title was " : "", title->text);
        }
    }
    return true;
}

bool verifier_finish(Verifier *verifier, Error *error)
{
    if (verifier->tree.count == 0) {
        const char *why = verifier->title_error.text;
        return error_set(error, "there is no line with a guess%s%s", why[0] ? ": " : "", why);
    }
    if (verifier->dialect.has_codes_like_answers && !verifier->dialect.has_second_guesses) {
        return error_set(error, "each second word is the answer to the guess before it, but "
                                "reads like a code of this game. Leave the answers out");
    }
    verifier->rules = tree_dialect_rules(&verifier->dialect);
    if (!bulls_rules_check(verifier->rules, error)) {
        return false;
    }
    const BullsText before = bulls_alphabet(verifier->dialect.rules);
    const BullsText after = bulls_alphabet(verifier->rules);
    for (int32_t node = 0; node < verifier->tree.count; node++) {
        for (char *digit = verifier->tree.nodes[node].guess.text; *digit != '\0'; digit++) {
            *digit = (char)('0' + (strchr(after.text, before.text[*digit - '0']) - after.text));
        }
    }
    return check_none_is_missing(verifier, error) || add_doubt(verifier, error);
}

void verifier_free(Verifier *verifier)
{
    tree_free(&verifier->tree);
    free(verifier->secret_lines.items);
    memset(&verifier->secret_lines, 0, sizeof verifier->secret_lines);
}
