/* bulls/verifier.h: checks the lines of a tree file with nothing but the scoring rule.
 *
 * A file is a strategy if every secret ends exactly one line, and if two lines that have had the
 * same answers so far go on with the same guess. The lines may come in any order. */
#pragma once

#include "bulls/tree.h"

/* Start from a zeroed one. Set size.symbols to insist on a number of symbols; otherwise it is taken
 * from the highest digit in the file. */
typedef struct {
    BullsSize size;
    Tally tally;
    int32_t line_number;
    int highest_digit;
    Tree tree;             /* each node's origin is the first line that played it */
    int32_t *secret_lines; /* owned; by rank among all ten symbols: the line that found it, or 0 */
} Verifier;

/* Takes the next line, blank ones too, so that an error can name the line that is wrong. */
bool verifier_add_line(Verifier *verifier, Span line, Error *error);

/* After the last line: checks that no secret is missing, and settles the size. */
bool verifier_finish(Verifier *verifier, Error *error);

void verifier_free(Verifier *verifier);
