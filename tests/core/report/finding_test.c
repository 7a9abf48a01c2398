#include "report/finding.h"

#include "tests/support/expect.h"

static Finding example(Grade grade)
{
    Finding finding = {"rules", grade, {"It said <b>\"é\"</b>."}, {"Flush & try again."}, {0}, {0}};
    excerpt_add(&finding.dialogue, span_of("> </pre>\xff"));
    excerpt_add(&finding.log, span_of("first"));
    excerpt_add(&finding.log, span_of("<script>"));
    return finding;
}

Test(finding, comes_back_whole_from_json)
{
    for (FindingKeys keys = FINDING_OF_SERVER; keys <= FINDING_OF_BOT; keys++) {
        for (Grade grade = GRADE_PASS; grade <= GRADE_SKIP; grade++) {
            const Finding finding = example(grade);
            json_t *json = finding_to_json(&finding, keys);
            Finding read;
            cr_assert(finding_from_json(json, keys, &read));
            cr_expect_eq(read.grade, grade);
            cr_expect_str_eq(read.log.lines[1], "<script>");
            json_t *again = finding_to_json(&read, keys);
            cr_expect(json_equal(json, again));
            json_decref(json);
            json_decref(again);
        }
    }
}

Test(finding, has_the_keys_of_its_command)
{
    const Finding finding = example(GRADE_FAIL);
    json_t *json = finding_to_json(&finding, FINDING_OF_BOT);
    cr_expect_str_eq(json_string_value(json_object_get(json, "check")), "rules");
    cr_expect_str_eq(json_string_value(json_object_get(json, "verdict")), "problem");
    Finding read;
    cr_expect_not(finding_from_json(json, FINDING_OF_SERVER, &read));
    json_decref(json);
}

Test(finding, stays_text_on_a_page_where_a_failure_stands_out)
{
    const Finding findings[] = {example(GRADE_PASS), example(GRADE_FAIL)};
    Buffer html = {0};
    findings_to_html(findings, 2, &html);
    cr_expect_eq(occurrences(buffer_string(&html), "</pre>"), 4);
    cr_expect_eq(occurrences(buffer_string(&html), "FAIL"), 1);
    expect_lacks(buffer_string(&html), "<script>");
    expect_lacks(buffer_string(&html), "<b>");
    buffer_free(&html);
}
