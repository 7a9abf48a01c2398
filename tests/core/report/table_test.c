#include "report/escape.h"
#include "report/table.h"

#include "tests/support/expect.h"

#include <math.h>

Test(table, one_table_is_aligned_text_safe_csv_and_safe_html)
{
    static const Column columns[] = {{"name", "Name"}, {"time_us", "µs"}};
    Table table = {.columns = columns, .column_count = 2};
    table_add_link(&table, "@SUM(1)", "1.html");
    table_add_int(&table, -12);
    table_add_text(&table, "<b>,\"é\"");
    table_add_double(&table, 1.25, 2);
    table_add_text(&table, "none");
    table_add_double(&table, NAN, 2);
    table_add_link(&table, "cut", "2.html");
    table_add_at_least(&table, 12, 0);

    Buffer out = {0};
    table_to_text(&table, &out);
    cr_expect_str_eq(
        out.data, "Name       µs\n@SUM(1)   -12\n<b>,\"é\"  1.25\nnone        -\ncut      ≥ 12\n");
    buffer_clear(&out);
    table_to_csv(&table, &out);
    cr_expect_str_eq(out.data,
                     "name,time_us\n'@SUM(1),-12\n\"<b>,\"\"é\"\"\",1.25\nnone,\ncut,12\n");
    buffer_clear(&out);
    table_to_html(&table, &out);
    expect_contains(out.data, "<td class=\"text\">&lt;b&gt;,&quot;é&quot;</td><td>1.25</td></tr>");
    expect_contains(out.data, "<a href=\"2.html\">cut</a></td><td>≥ 12</td>");
    buffer_free(&out);
    table_free(&table);
}

Test(escape, base64_pads_as_rfc_4648_says)
{
    Buffer out = {0};
    escape_base64(&out, span_of("f"));
    escape_base64(&out, span_of("fo"));
    escape_base64(&out, span_of("foo\xFF\xFE\xFD"));
    cr_expect_str_eq(out.data, "Zg==Zm8=Zm9v//79");
    buffer_free(&out);
}

Test(table, a_column_without_a_title_is_only_in_csv)
{
    static const Column three[] = {{.key = "id"}, {"name", "Name"}, {.key = "late"}};
    Table table = {.columns = three, .column_count = COUNT_OF(three)};
    table_add_text(&table, "1001");
    table_add_text(&table, "ada");
    table_add_text(&table, "yes");
    Buffer out = {0};
    table_to_text(&table, &out);
    table_to_csv(&table, &out);
    cr_expect_str_eq(buffer_string(&out), "Name\nada\nid,name,late\n1001,ada,yes\n");
    buffer_clear(&out);
    table_to_html(&table, &out);
    cr_expect_not_null(strstr(buffer_string(&out), "<tr><td class=\"text\">ada</td></tr>"));
    buffer_free(&out);
    table_free(&table);
}
