#include "sim/bulls/trees/strategy_report.h"

#include "cli/rules_options.h"
#include "report/html.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PAGE_MAX_SECRETS = 1000000 };

extern const char web_dom_js[];
extern const char web_strategy_css[];
extern const char web_strategy_html[];
extern const char web_strategy_js[];

typedef struct {
    const TreeNode *nodes;
    BullsRules rules;
    int32_t *secrets; /* owned; from tree_count_secrets */
} CountedTree;

static void print_node(FILE *stream, const CountedTree *tree, int32_t index, int depth)
{
    const TreeNode *node = &tree->nodes[index];
    const BullsScore answer = tree_answer(node);
    const int secrets = tree->secrets[index];
    if (depth > 0) {
        fprintf(stream, "%*s%db%dc: ", 2 * depth, "", answer.bulls, answer.cows);
    }
    fputs(bulls_code_text(tree->rules, &node->guess).text, stream);
    if (node->first_child != TREE_NONE) {
        fprintf(stream, " (%d secret%s)", secrets, text_plural(secrets));
    }
    fputc('\n', stream);
    for (int32_t child = node->first_child; child != TREE_NONE && !ferror(stream);
         child = tree->nodes[child].next_sibling) {
        print_node(stream, tree, child, depth + 1);
    }
}

bool strategy_print_outline(FILE *stream, const Tree *tree, BullsRules rules)
{
    const CountedTree counted = {tree->nodes, rules, tree_count_secrets(tree, rules)};
    if (!counted.secrets) {
        return false;
    }
    print_node(stream, &counted, TREE_ROOT, 0);
    free(counted.secrets);
    return true;
}

/* A Position of web/strategy.js. Symbols are letters and digits, so they need no escaping. */
static void add_position(Buffer *html, const CountedTree *tree, int32_t index)
{
    const TreeNode *node = &tree->nodes[index];
    const BullsScore answer = tree_answer(node);
    buffer_print(html, "[%d,%d,\"%s\",%d,[", answer.bulls, answer.cows,
                 bulls_code_text(tree->rules, &node->guess).text, tree->secrets[index]);
    for (int32_t child = node->first_child; child != TREE_NONE;
         child = tree->nodes[child].next_sibling) {
        buffer_append(html, ",", child != node->first_child);
        add_position(html, tree, child);
    }
    buffer_print(html, "]]");
}

/* A page that shows the guess, takes the answer, and goes on. */
static void add_page(Report *report, const Tree *tree, BullsRules rules)
{
    if (bulls_secret_count(rules) > PAGE_MAX_SECRETS) {
        report_say(report, "There is no page to walk it on: that is for up to %d secrets.",
                   PAGE_MAX_SECRETS);
        return;
    }
    const CountedTree counted = {tree->nodes, rules, tree_count_secrets(tree, rules)};
    Buffer html = {.failed = !counted.secrets};
    if (counted.secrets) {
        html_begin(&html, "Walk the strategy");
        buffer_print(&html, "<p><a href=\"index.html#%s\">Back to the report</a><small>%s",
                     report->part, bulls_game_name(rules));
        html_add(&html, ", ", bulls_rules_describe(rules).text, ".");
        html_add(&html, "The symbols are ", bulls_alphabet(rules).text, ".</small></p>");
        buffer_print(&html, "<style>\n%s</style>\n%s<script id=\"tree\" type=\"application/json\">",
                     web_strategy_css, web_strategy_html);
        add_position(&html, &counted, TREE_ROOT);
        buffer_print(&html, "</script>\n<script>\n%s%s</script>\n", web_dom_js, web_strategy_js);
    }
    free(counted.secrets);
    report_page(report, "strategy", html, "Walk the strategy, answer by answer");
}

json_t *strategy_report(Report *report, const Tree *tree, BullsRules rules, const Tally *tally)
{
    static const Column columns[] = {{"guesses", "Guesses"}, {"secrets", "Secrets"}};
    const int worst = tally_worst(tally);
    const int64_t total = tally_total(tally);
    const int64_t secrets = tally_games(tally);
    report_say(report, "The opening guess is %s.",
               bulls_code_text(rules, &tree->nodes[TREE_ROOT].guess).text);
    /* A guess that cannot be the secret would be a node that finds none. */
    if (tree->count == secrets) {
        report_say(report, "Every guess is a candidate.");
    }
    if (report->options->out) {
        add_page(report, tree, rules);
    }
    report_say(report,
               "Total %" PRId64 " guess%s for %" PRId64
               " secret%s: mean %.4f. This tree's worst case is %d.",
               total, total == 1 ? "" : "es", secrets, text_plural(secrets), tally_mean(tally),
               worst);

    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    Chart chart = {.title = "Guesses that the strategy needs",
                   .x = {.label = "guesses", .tick_step = 1},
                   .y = {.label = "secrets", .from_zero = true}};
    chart_add_series(&chart, "", SERIES_BARS);
    for (int i = 0; i < worst; i++) {
        table_add_int(&table, i + 1);
        table_add_int(&table, tally->histogram[i]);
        chart_add_point(&chart, i + 1, (double)tally->histogram[i]);
    }
    report_table(report, "histogram", &table);
    report_chart(report, "histogram", &chart);

    return rules_json(rules, json_pack("{s:I, s:o, s:i, s:o}", "total", (json_int_t)total, "mean",
                                       json_measure(tally_mean(tally)), "worst", worst, "histogram",
                                       json_counts(tally->histogram, (size_t)worst)));
}
