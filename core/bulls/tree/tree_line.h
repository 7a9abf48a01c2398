/* bulls/tree/tree_line.h: reads the lines of a tree file, and works out from their codes which rule
 * set they are for. */
#pragma once

#include "bulls/tree/tree.h"

/* What may stand between the words of a line. */
#define TREE_LINE_SEPARATORS "',; \t\"():="

/* The rules that a file must keep to. Members that are 0, false or empty leave it open. */
typedef struct {
    BullsRules rules;
    bool repeats_given;
} RulesDemand;

/* Set `demand` in a zeroed one. */
typedef struct {
    RulesDemand demand;
    /* What the codes so far need. Unless it is demanded, the alphabet is in the order in which its
     * symbols turned up, and the digits of the codes go by that. */
    BullsRules rules;
    bool leading_zero;
    bool has_answers;
    bool has_codes_like_answers; /* where an answer could stand */
    bool has_second_guesses;     /* that do not spell the answer to the guess before */
    BullsText secrets_alphabet;  /* in the order in which they turned up in secrets */
    BullsText doubtful;          /* the first answer that could as well be a code, or empty */
} TreeDialect;

typedef struct {
    BullsCode guesses[TALLY_MAX_GUESSES]; /* the last is the secret */
    int count;
} TreeLine;

/* The line must have a word. Answers after the guesses are checked, and left out. */
bool tree_line_read(TreeDialect *dialect, Span text, TreeLine *line, Error *error);

/* The strictest rule set that allows the lines so far, as far as the demand leaves it open. Digits
 * come in their usual order, and then letters as the secrets had them. */
BullsRules tree_dialect_rules(const TreeDialect *dialect);
