#include "sim/bulls/solve/class_feedback.h"

#include "bots/bot.h"
#include "bots/diagnosis.h"
#include "report/html.h"
#include "sim/bulls/solve/comparison.h"

#include <math.h>

Error class_describe_yardstick(const ClassFacts *facts)
{
    Error text;
    if (isfinite(facts->optimum)) {
        error_set(&text,
                  "The proven optimum for these rules is %.4f guesses a game. A mean over random "
                  "secrets can beat it only by luck.",
                  facts->optimum);
    } else {
        error_set(&text,
                  "The optimum for these rules takes too long to prove here. No strategy beats "
                  "%.4f guesses a game, but that is only a bound, and the optimum may lie well "
                  "above it.",
                  information_bound(facts->rules));
    }
    return text;
}

static void add_excerpt(Feedback *feedback, const char *heading, const json_t *lines)
{
    Excerpt excerpt = {0};
    excerpt_from_json(lines, &excerpt);
    feedback_add_excerpt(feedback, heading, &excerpt);
}

static void add_standing(Feedback *feedback)
{
    const json_t *row = feedback->row;
    const ClassFacts *facts = feedback->context;
    Buffer *html = &feedback->html;
    feedback_add_rank(feedback);
    if (row_number(row, "rank_best") < row_number(row, "rank_worst")) {
        buffer_print(html, "<p>Anything from place %.0f to place %.0f is within luck.</p>\n",
                     row_number(row, "rank_best"), row_number(row, "rank_worst"));
    }
    const double games = row_number(row, "games");
    const double failed = row_number(row, "failed");
    buffer_print(html, "<p>It found the secret in %.0f of %.0f games", games - failed, games);
    if (failed < games) {
        buffer_print(html, ", with %s and %.0f at worst", row_describe_mean(row).text,
                     row_number(row, "worst"));
    }
    buffer_print(html, ".%s</p>\n", failed > 0 ? " It ranks behind all that failed less." : "");
    html_add(html, "<p>", class_describe_yardstick(facts).text, "</p>");
    const json_t *think = json_object_get(row, "think_ms");
    if (json_is_object(think)) {
        buffer_print(html, "<p>It took %.3f ms a move, and %.3f at most, of the %d allowed.</p>\n",
                     row_number(think, "mean"), row_number(think, "max"), facts->move_ms);
    }
}

static void add_failures(Feedback *feedback)
{
    ARRAY(Finding) failures = {0};
    Finding failure;
    for (size_t i = 0; row_failure(feedback->row, i, &failure); i++) {
        bot_unfold_last_words(&failure.detail, &failure.log);
        feedback->html.failed |= !ARRAY_PUSH(&failures, failure);
    }
    if (failures.count > 0) {
        buffer_print(&feedback->html, "<h2>What went wrong</h2>\n");
        findings_to_html(failures.items, failures.count, &feedback->html);
    }
    free(failures.items);
}

static void add_longest_game(Feedback *feedback)
{
    static const Column columns[] = {{.title = "#"},
                                     {.title = "Guess"},
                                     {.title = "Bulls"},
                                     {.title = "Cows"},
                                     {.title = "Secrets left"}};
    const json_t *turns = json_object_get(row_record(feedback->row), "longest");
    if (json_array_size(turns) == 0) {
        return;
    }
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (size_t i = 0; i < json_array_size(turns); i++) {
        const json_t *turn = json_array_get(turns, i);
        table_add_int(&table, (int64_t)i + 1);
        table_add_text(&table, gradebook_text(turn, "guess"));
        table_add_double(&table, row_number(turn, "bulls"), 0);
        table_add_double(&table, row_number(turn, "cows"), 0);
        table_add_double(&table, row_number(turn, "left"), 0);
    }
    buffer_print(&feedback->html, "<h2>Its longest win</h2>\n<p>A good guess leaves few secrets "
                                  "that still fit, whatever the answer is.</p>\n");
    table_to_html(&table, &feedback->html);
    table_free(&table);
}

static void add_home_check(Feedback *feedback)
{
    const ClassFacts *facts = feedback->context;
    const BullsRules rules = facts->rules;
    const int games = diagnosis_games_at_home(row_number(feedback->row, "games"));
    buffer_print(
        &feedback->html,
        "<h2>Check it at home</h2>\n<pre>hunch-sim check-bot --sandbox --game bulls --digits %d "
        "--alphabet %s --repeats %s%s --move-time %d --games %d mine.zip</pre>\n",
        rules.digits, bulls_alphabet(rules).text, repeats_names[rules.repeats],
        rules.no_leading_zero ? " --no-leading-zero" : "", facts->move_ms, games);
}

void class_feedback_write(Feedback *feedback)
{
    const json_t *row = feedback->row;
    if (row_is_absent(row)) {
        /* Its last words follow with the failure. */
        Error reason;
        error_set(&reason, "%s", gradebook_text(row, "reason"));
        bot_unfold_last_words(&reason, &(Excerpt){0});
        html_add(&feedback->html, "<p class=\"failure\">Set aside: ", reason.text, "</p>");
    } else {
        add_standing(feedback);
    }
    add_excerpt(feedback, "The first errors of its build", json_object_get(row, "build_errors"));
    add_failures(feedback);
    add_longest_game(feedback);
    add_excerpt(feedback, "The end of its log", json_object_get(row_record(row), "log_end"));
    add_home_check(feedback);
}
