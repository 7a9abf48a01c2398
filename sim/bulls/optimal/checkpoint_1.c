/* The layout, with the size of each member in bytes. Numbers are in the machine's byte order.
 *
 *   the game       other 8, digits 4, symbols 4, repeats 4, no leading zero 1, alphabet 11,
 *                  max guesses 4, candidates only 1
 *   the schedule   finished width 4, other 24
 *   each opening   guess 8, other 1, and then each of its branches:
 *                  other 8, total 4, lower bound 4, other 4, count 8, and that many guesses of 8
 *   the cache      starts with a word of 0 or of all ones, which no guess is
 *
 * A guess has its digits in its top nibbles. A branch does not state its answer: they come by
 * rising size, then by falling bulls plus cows, and then by falling bulls. */
#include "sim/bulls/optimal/checkpoint_1.h"

#include <string.h>

enum { NO_STRATEGY = 1 << 28, SCORE_LIMIT = BULLS_MAX_DIGITS + 1 };

typedef struct {
    Span rest;
    bool failed; /* the bytes ran out, and all reads since have given zeros */
} ByteReader;

static void take(ByteReader *reader, void *bytes, size_t size)
{
    reader->failed |= size > reader->rest.length;
    memset(bytes, 0, size);
    if (!reader->failed) {
        memcpy(bytes, reader->rest.data, size);
        reader->rest = span_after(reader->rest, size);
    }
}

static bool take_flag(ByteReader *reader)
{
    uint8_t flag = 0;
    take(reader, &flag, sizeof flag);
    return flag != 0;
}

static int take_int(ByteReader *reader)
{
    int32_t number = 0;
    take(reader, &number, sizeof number);
    return number;
}

static uint64_t take_word(ByteReader *reader)
{
    uint64_t word = 0;
    take(reader, &word, sizeof word);
    return word;
}

static int take_total(ByteReader *reader)
{
    const int total = take_int(reader);
    return total == NO_STRATEGY ? OPTIMAL_NONE : total;
}

static BullsCode code_of(uint64_t word, int digits)
{
    BullsCode code = {""};
    for (int place = 0; place < digits; place++, word <<= 4) {
        code.text[place] = (char)('0' + (word >> 60));
    }
    return code;
}

/* Takes the answer of the next branch out of `sizes`. False if none is left. */
static bool next_answer(int sizes[SCORE_LIMIT][SCORE_LIMIT], BullsScore *answer)
{
    int *least = NULL;
    for (int shared = BULLS_MAX_DIGITS; shared >= 0; shared--) {
        for (int bulls = shared; bulls >= 0; bulls--) {
            int *size = &sizes[bulls][shared - bulls];
            if (*size > 0 && (!least || *size < *least)) {
                least = size;
                *answer = (BullsScore){bulls, shared - bulls};
            }
        }
    }
    if (least) {
        *least = 0;
    }
    return least != NULL;
}

/* False if memory ran out. */
static bool read_branch(ByteReader *reader, BranchFinding *branch, int digits)
{
    take_word(reader);
    branch->total = take_total(reader);
    branch->lower_bound = take_total(reader);
    take_int(reader);
    bool read = true;
    for (uint64_t left = take_word(reader); read && left > 0 && !reader->failed; left--) {
        read = ARRAY_PUSH(&branch->strategy, code_of(take_word(reader), digits));
    }
    return read;
}

/* False if memory ran out. */
static bool read_opening(ByteReader *reader, Findings *findings, BullsCode guess)
{
    const BullsRules rules = findings->rules;
    int sizes[SCORE_LIMIT][SCORE_LIMIT] = {0};
    for (int64_t rank = bulls_secret_count(rules) - 1; rank >= 0; rank--) {
        const BullsCode secret = bulls_secret_at(rules, rank);
        const BullsScore answer = bulls_score(&secret, &guess);
        sizes[answer.bulls][answer.cows] += answer.bulls < rules.digits;
    }
    take_flag(reader);
    bool read = true;
    for (BranchFinding branch = {.first_guess = guess};
         read && next_answer(sizes, &branch.answer);) {
        read = ARRAY_PUSH(&findings->branches, branch) &&
               read_branch(reader, &findings->branches.items[findings->branches.count - 1],
                           rules.digits);
    }
    return read;
}

bool checkpoint_1_read(Findings *findings, Span bytes, Error *error)
{
    enum { ALPHABET_BYTES = 11, OTHER_SCHEDULE_BYTES = 24 };
    ByteReader reader = {.rest = bytes};
    BullsRules *rules = &findings->rules;
    take_word(&reader);
    rules->digits = take_int(&reader);
    rules->symbols = take_int(&reader);
    rules->repeats = (Repeats)take_int(&reader);
    rules->no_leading_zero = take_flag(&reader);
    take(&reader, rules->alphabet, ALPHABET_BYTES);
    findings->max_guesses = take_int(&reader);
    findings->candidates_only = take_flag(&reader);
    findings->width = take_int(&reader);
    take(&reader, (char[OTHER_SCHEDULE_BYTES]){0}, OTHER_SCHEDULE_BYTES);
    if (!bulls_rules_check(*rules, error)) {
        return error_set(error, "it is damaged");
    }
    for (uint64_t word = take_word(&reader); word != 0 && word != UINT64_MAX;
         word = take_word(&reader)) {
        if (!read_opening(&reader, findings, code_of(word, rules->digits))) {
            return error_out_of_memory(error);
        }
    }
    return !reader.failed || error_set(error, "it is damaged");
}
