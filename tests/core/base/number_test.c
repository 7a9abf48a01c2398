#include "base/number.h"

#include "tests/support/expect.h"

Test(number, the_whole_text_must_be_a_number_in_range)
{
    const struct {
        const char *text;
        NumberStatus whole, real;
    } cases[] = {
        {"7", NUMBER_OK, NUMBER_OK},
        {"-1", NUMBER_OK, NUMBER_OK},
        {"11", NUMBER_OUT_OF_RANGE, NUMBER_OUT_OF_RANGE},
        {"99999999999999999999", NUMBER_OUT_OF_RANGE, NUMBER_OUT_OF_RANGE},
        {"18446744073709551615", NUMBER_OUT_OF_RANGE, NUMBER_OUT_OF_RANGE},
        {"4.5", NUMBER_MALFORMED, NUMBER_OK},
        {"1e999", NUMBER_MALFORMED, NUMBER_OUT_OF_RANGE},
        {"", NUMBER_MALFORMED, NUMBER_MALFORMED},
        {"-", NUMBER_MALFORMED, NUMBER_MALFORMED},
        {" 4", NUMBER_MALFORMED, NUMBER_MALFORMED},
        {"nan", NUMBER_MALFORMED, NUMBER_MALFORMED},
        {"0x4", NUMBER_MALFORMED, NUMBER_MALFORMED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Span text = span_of(cases[i].text);
        int whole = 99;
        double real = 99;
        cr_expect_eq(number_parse_int(text, -1, 10, &whole), cases[i].whole, "%s", text.data);
        cr_expect_eq(number_parse_double(text, -1, 10, &real), cases[i].real, "%s", text.data);
        cr_expect_eq(whole, cases[i].whole == NUMBER_OK ? (int)real : 99, "%s", text.data);
    }
}
