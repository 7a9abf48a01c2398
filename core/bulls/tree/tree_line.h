/* bulls/tree/tree_line.h: reads one line of a tree file, and widens a rule set to fit its codes.
 *
 *   line    = guess [answer] { guess [answer] }, with separators between the words
 *   guess   = ASCII letters and digits, as many as in the file's first guess
 *   answer  = one word that bulls/answer.h reads, such as 1b2c or 1A2B
 *
 * A game of four digits whose symbols can spell an answer has no answers: the word is a guess. */
#pragma once

#include "bulls/tree/tree.h"

#define TREE_LINE_SEPARATORS "',; \t\"():="

/* The rules that a file must keep to. Members that are 0, false or empty leave it open. */
typedef struct {
    BullsRules rules;
    bool repeats_given;
} RulesDemand;

/* What the lines so far say about the rules. Set `demand` in a zeroed one. */
typedef struct {
    RulesDemand demand;
    /* Unless it is demanded, the alphabet is in the order in which its symbols turned up, and the
     * digits of the codes go by that. */
    BullsRules rules;
    bool leading_zero;
    bool has_answers;
    BullsText secrets_alphabet; /* in the order in which they turned up in secrets */
} TreeRules;

typedef struct {
    BullsCode guesses[TALLY_MAX_GUESSES]; /* the last is the secret */
    int count;
} TreeLine;

/* The line must have a word. Answers after the guesses are checked, and left out. */
bool tree_line_read(TreeRules *seen, Span text, TreeLine *line, Error *error);

/* Whether each of its words is a number or an answer. */
bool tree_line_is_numeric(Span text);

/* Whether `word` is an answer by the grammar above, whatever the game. */
bool tree_line_parse_answer(Span word, BullsScore *answer);

/* The strictest rule set that allows the lines so far, as far as the demand leaves it open. Digits
 * come in their usual order, and then letters as the secrets had them. */
BullsRules tree_rules_strictest(const TreeRules *seen);
