#include "bulls/hand_line.h"

#include "base/number.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

void hand_line_format(const Hand *hand, Buffer *out)
{
    buffer_print(out, "index=%" PRId64 " secret=%s guess_list=", hand->index, hand->secret.text);
    for (int i = 0; i < hand->attempt_count; i++) {
        buffer_print(out, "%s%s", i == 0 ? "" : ",", hand->guess_list[i].text);
    }
    buffer_print(out, " attempt_count=%d result=%d\n", hand->attempt_count, hand->result);
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

/* Takes `key`, which ends with its '=', and the value after it off the front of `rest`. A game
 * reads the whole history when it starts, so this goes over each byte only once. */
static inline bool take_field(Span *rest, const char *key, Span *value)
{
    const size_t key_length = strlen(key);
    if (rest->length < key_length || memcmp(rest->data, key, key_length) != 0) {
        return false;
    }
    size_t end = key_length;
    while (end < rest->length && !is_blank(rest->data[end])) {
        end++;
    }
    *value = (Span){rest->data + key_length, end - key_length};
    while (end < rest->length && is_blank(rest->data[end])) {
        end++;
    }
    *rest = (Span){rest->data + end, rest->length - end};
    return true;
}

/* How many codes of `digits` digits the list holds, or -1 if it holds anything else. */
static int64_t count_codes(Span list, size_t digits)
{
    if (list.length == 0) {
        return 0;
    }
    int64_t count = 0;
    bool sound = true;
    for (size_t start = 0; sound && start + digits <= list.length; start += digits + 1) {
        for (size_t i = start; i < start + digits; i++) {
            sound &= list.data[i] >= '0' && list.data[i] <= '9';
        }
        count++;
        if (start + digits == list.length) {
            return sound ? count : -1;
        }
        sound &= list.data[start + digits] == ',';
    }
    return -1;
}

static bool holds_only_pairs(Span rest)
{
    for (Span pair; span_next_word(&rest, " \t", &pair);) {
        Span key;
        Span value;
        if (!span_cut(pair, '=', &key, &value) || span_is(key, "index")) {
            return false;
        }
    }
    return true;
}

bool hand_line_parse(Span line, HandLine *hand, Error *error)
{
    *hand = (HandLine){0};
    Span rest = span_trim(span_skip_bom(line));
    Span value;
    if (!take_field(&rest, "index=", &value) ||
        number_parse_int64(value, 1, INT64_MAX, &hand->index) != NUMBER_OK) {
        return error_set(error, "it does not begin with index= and a number from 1");
    }
    Span secret;
    if (!take_field(&rest, "secret=", &secret) || count_codes(secret, secret.length) != 1 ||
        !span_copy(secret, hand->secret.text, sizeof hand->secret.text)) {
        return error_set(error, "secret= is missing, or is not %d to %d digits", BULLS_MIN_DIGITS,
                         BULLS_MAX_DIGITS);
    }
    if (!take_field(&rest, "guess_list=", &hand->guess_list)) {
        return error_set(error, "guess_list= is missing");
    }
    const int64_t guesses = count_codes(hand->guess_list, secret.length);
    if (guesses < 0) {
        return error_set(error, "a guess is not as many digits as the secret");
    }
    if (!take_field(&rest, "attempt_count=", &value) ||
        number_parse_int(value, 0, INT_MAX, &hand->attempt_count) != NUMBER_OK ||
        hand->attempt_count != guesses) {
        return error_set(error, "attempt_count= is missing, or is not the number of guesses");
    }
    if (!take_field(&rest, "result=", &value) ||
        number_parse_int(value, 0, 1, &hand->result) != NUMBER_OK) {
        return error_set(error, "result= is missing, or is not 0 or 1");
    }
    return holds_only_pairs(rest) || error_set(error, "other text follows the result");
}
