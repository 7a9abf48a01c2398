#include "bulls/tree/verifier.h"

#include <inttypes.h>
#include <string.h>

static BullsText shown(const Verifier *verifier, const BullsCode *code)
{
    return bulls_code_text(verifier->seen.rules, code);
}

/* Until its letters have turned up, a guess such as 1A2B is read as an answer. Returns false. */
static bool advise_alphabet(const Verifier *verifier, Error *error)
{
    const TreeRules *seen = &verifier->seen;
    if (seen->has_answers && seen->demand.rules.symbols == 0 &&
        seen->rules.digits == (int)strlen("1A2B") && strpbrk(seen->rules.alphabet, "abcABC")) {
        error_set(error, "%s. If words such as 1A2B are guesses, give --alphabet", error->text);
    }
    return false;
}

static bool add_to_tree(Verifier *verifier, const TreeLine *line, int32_t number, Error *error)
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
    const TreeExit end = tree_add_game(tree, line->guesses, line->count, number);
    bool added = end.node != TREE_NONE;
    while (added && verifier->secret_lines.count < (size_t)tree->count) {
        added = ARRAY_PUSH(&verifier->secret_lines, 0);
    }
    if (!added) {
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
    *found = number;
    tally_add(&verifier->tally, line->count);
    return true;
}

static bool fail_at_line(const Verifier *verifier, int32_t number, Error *error)
{
    error_set(error, "line %d: %s", number, error->text);
    return advise_alphabet(verifier, error);
}

static bool add_game(Verifier *verifier, Span text, Error *error)
{
    TreeLine line;
    return (tree_line_read(&verifier->seen, text, &line, error) &&
            add_to_tree(verifier, &line, verifier->line_number, error)) ||
           fail_at_line(verifier, verifier->line_number, error);
}

/* Makes the held line the first of the strategy. */
static bool add_held(Verifier *verifier, Error *error)
{
    const int32_t number = verifier->held_number;
    verifier->held_number = 0;
    return add_to_tree(verifier, &verifier->held, number, error) ||
           fail_at_line(verifier, number, error);
}

/* Counts a line as part of the title, and forgets what it said about the rules. */
static void skip_title_line(Verifier *verifier, int32_t number, const char *why)
{
    if (verifier->title_lines++ == 0) {
        error_set(&verifier->title_error, "line %d: %s", number, why);
    }
    verifier->seen = (TreeRules){.demand = verifier->seen.demand};
    verifier->held_number = 0;
}

/* Takes a line while the strategy has not begun. */
static bool add_early_line(Verifier *verifier, Span text, Span first_word, Error *error)
{
    if (verifier->held_number > 0) {
        if (span_is(first_word, shown(verifier, &verifier->held.guesses[0]).text)) {
            return add_held(verifier, error) && add_game(verifier, text, error);
        }
        skip_title_line(verifier, verifier->held_number, "the next line starts with another guess");
    }
    if (tree_line_is_numeric(text)) {
        return add_game(verifier, text, error);
    }
    if (tree_line_read(&verifier->seen, text, &verifier->held, error)) {
        verifier->held_number = verifier->line_number;
    } else {
        skip_title_line(verifier, verifier->line_number, error->text);
    }
    return verifier->title_lines <= VERIFIER_MAX_TITLE_LINES ||
           error_set(error, "no strategy begins within %d lines: %s", VERIFIER_MAX_TITLE_LINES,
                     verifier->title_error.text);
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
        return verifier->tree.count > 0 ? add_game(verifier, line, error)
                                        : add_early_line(verifier, line, first_word, error);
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

/* Whether every second guess spells the answer to the first. It is then an answer that the game's
 * symbols made a guess of, and the total would be too high. */
static bool has_answers_for_guesses(const Verifier *verifier)
{
    const TreeNode *nodes = verifier->tree.nodes;
    bool all = nodes[TREE_ROOT].first_child != TREE_NONE;
    for (int32_t child = nodes[TREE_ROOT].first_child; all && child != TREE_NONE;
         child = nodes[child].next_sibling) {
        const BullsText word = shown(verifier, &nodes[child].guess);
        BullsScore answer;
        all = tree_line_parse_answer(span_of(word.text), &answer) &&
              bulls_score_equal(answer, tree_answer(&nodes[child]));
    }
    return all;
}

/* Any lone word, such as the initial under a letter, is the whole strategy of some game. */
static bool check_is_a_game(const Verifier *verifier, Error *error)
{
    return bulls_secret_count(verifier->rules) > 1 || verifier->seen.demand.rules.symbols > 0 ||
           error_set(error,
                     "only line %d reads as guesses. For a game of one secret, give --symbols or "
                     "--alphabet",
                     verifier->tree.nodes[TREE_ROOT].origin);
}

bool verifier_finish(Verifier *verifier, Error *error)
{
    if (verifier->held_number > 0 && !add_held(verifier, error)) {
        return false;
    }
    if (verifier->tree.count == 0) {
        const char *why = verifier->title_error.text;
        return error_set(error, "there is no line with a guess%s%s", why[0] ? ": " : "", why);
    }
    if (has_answers_for_guesses(verifier)) {
        return error_set(error, "each second word is the answer to the guess before it, but "
                                "reads like a code of this game. Leave the answers out");
    }
    verifier->rules = tree_rules_strictest(&verifier->seen);
    if (!bulls_rules_check(verifier->rules, error) || !check_is_a_game(verifier, error)) {
        return false;
    }
    const BullsText before = bulls_alphabet(verifier->seen.rules);
    const BullsText after = bulls_alphabet(verifier->rules);
    for (int32_t node = 0; node < verifier->tree.count; node++) {
        for (char *digit = verifier->tree.nodes[node].guess.text; *digit != '\0'; digit++) {
            *digit = (char)('0' + (strchr(after.text, before.text[*digit - '0']) - after.text));
        }
    }
    return check_none_is_missing(verifier, error) || advise_alphabet(verifier, error);
}

void verifier_free(Verifier *verifier)
{
    tree_free(&verifier->tree);
    free(verifier->secret_lines.items);
    memset(&verifier->secret_lines, 0, sizeof verifier->secret_lines);
}
