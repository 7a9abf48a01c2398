/* bulls/tree/verifier.h: checks the lines of a tree file with nothing but the scoring rule.
 *
 * A file is a strategy if every secret ends exactly one line, and if two lines that have had the
 * same answers so far go on with the same guess. The lines may come in any order.
 *
 * Whatever stands above the strategy is its title. The strategy begins at the first line that has
 * only numbers and answers, or that reads as guesses and starts with the same word as the next. */
#pragma once

#include "base/array.h"
#include "bulls/tree/tree_line.h"

/* These bound the time and the memory that any input can take. A strategy without useless guesses
 * has fewer than two nodes for each secret. */
enum {
    VERIFIER_MAX_BLANK_LINES = 10000,
    VERIFIER_MAX_TITLE_LINES = 100,
    VERIFIER_MAX_NODES = 1 << 25,
};

/* Start from a zeroed one, in which `seen.demand` may be set. */
typedef struct {
    TreeRules seen;
    BullsRules rules; /* from verifier_finish, and then the tree's digits go by these */
    Tally tally;
    Tree tree; /* each node's origin is the first line that played it */

    int32_t line_number;
    int blank_lines; /* in a row */
    int title_lines;
    Error title_error;           /* why the first of them is not a line of guesses */
    TreeLine held;               /* a line that begins the strategy if the next one starts alike */
    int32_t held_number;         /* of that line, or 0 if none is held */
    ARRAY(int32_t) secret_lines; /* for each node the line that ends there, or 0 */
} Verifier;

/* Takes the next line, blank ones too, so that an error can name the line that is wrong. */
bool verifier_add_line(Verifier *verifier, Span line, Error *error);

/* After the last line: settles the rules, and checks that no secret is missing. */
bool verifier_finish(Verifier *verifier, Error *error);

void verifier_free(Verifier *verifier);
