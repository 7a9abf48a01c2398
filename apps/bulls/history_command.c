#include "apps/bulls/history_command.h"

#include "apps/bulls/history.h"
#include "apps/bulls/history_stats.h"
#include "cli/command.h"
#include "cli/rules_options.h"
#include "report/json.h"
#include "report/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { GUESSES_WIDTH = 40, BAR_WIDTH = 40 };

static double ratio(int64_t part, int64_t whole)
{
    return whole > 0 ? (double)part / (double)whole : (double)NAN;
}

/* The last guesses that fit a column. */
static void add_guesses(Table *table, Span list)
{
    Span dropped = {0};
    while (list.length > GUESSES_WIDTH - strlen("...")) {
        span_cut(list, ',', &dropped, &list);
    }
    const ShortText text =
        short_text("%s%.*s", dropped.length > 0 ? "..." : "", (int)list.length, list.data);
    table_add_text(table, list.length > 0 ? text.text : "-");
}

static ShortText describe_result(const HandLine *hand)
{
    const char *result = hand->result ? "won" : "lost";
    return short_text("%s%s%s", hand->race == RACE_DRAWN ? "drew" : result,
                      hand->race == RACE_NONE ? "" : " race", hand->hints > 0 ? ", hinted" : "");
}

static void print_recent(const HistoryStats *stats, Buffer *out)
{
    static const Column columns[] = {{"index", "Hand"},
                                     {"secret", "Secret"},
                                     {"result", "Result"},
                                     {"attempt_count", "Attempts"},
                                     {"guess_list", "Guesses"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    for (int i = 0; i < history_stats_recent_count(stats); i++) {
        const HandLine *hand = history_stats_recent(stats, i);
        table_add_int(&table, hand->index);
        table_add_text(&table, hand->secret.text);
        table_add_text(&table, describe_result(hand).text);
        table_add_int(&table, hand->attempt_count);
        add_guesses(&table, hand->guess_list);
    }
    table_to_text(&table, out);
    table_free(&table);
}

static void print_histogram(const HandGroup *group, BullsRules rules, Buffer *out)
{
    const ShortText title =
        hand_has_default_rules(rules) ? message_for_code(rules) : bulls_rules_describe(rules);
    buffer_print(out, "\n%s: won %" PRId64 " of %" PRId64, title.text, group->wins, group->hands);
    if (group->wins_without_hints < group->wins) {
        buffer_print(out, " (%" PRId64 " without hints)", group->wins_without_hints);
    }
    const int worst = history_stats_worst(group);
    if (worst > 0) {
        buffer_print(out, ", in %.2f attempts on average",
                     ratio(group->winning_attempts, group->wins));
    }
    buffer_print(out, "\n");
    int64_t tallest = 1;
    for (int i = 0; i < worst; i++) {
        tallest = MAX(tallest, group->histogram[i]);
    }
    for (int i = 0; i < worst; i++) {
        const int64_t wins = group->histogram[i];
        /* One empty row stands for a whole gap. */
        if (wins > 0 || (i > 0 && group->histogram[i - 1] > 0)) {
            buffer_print(out, "%4d attempt%-1s |", i + 1, text_plural(i + 1));
            for (int64_t drawn = 0; drawn * tallest < wins * MIN(tallest, BAR_WIDTH); drawn++) {
                buffer_print(out, "#");
            }
            buffer_print(out, " %" PRId64 "\n", wins);
        }
    }
}

static void print_text(const HistoryStats *stats, const char *path, Buffer *out)
{
    const HandGroup *all = &stats->all;
    if (all->hands == 0) {
        buffer_print(out, "There are no hands in %s yet.\n", path);
        return;
    }
    print_recent(stats, out);
    buffer_print(out, "\nWon %" PRId64 " of %" PRId64 " hand%s (%.1f%%).\n", all->wins, all->hands,
                 text_plural(all->hands), 100.0 * ratio(all->wins, all->hands));
    if (stats->hinted_hands > 0) {
        buffer_print(out, "Won %" PRId64 " without hints (%.1f%%).\n", all->wins_without_hints,
                     100.0 * ratio(all->wins_without_hints, all->hands));
    }
    buffer_print(out, "Winning streak: %" PRId64 " now, %" PRId64 " at best.\n",
                 stats->current_streak, stats->longest_streak);
    for (size_t i = 0; i < stats->by_rules.count; i++) {
        print_histogram(&stats->by_rules.items[i].group, stats->by_rules.items[i].rules, out);
    }
    if (stats->ungrouped_hands > 0) {
        buffer_print(out, "\nHands under further rule sets: %" PRId64 "\n", stats->ungrouped_hands);
    }
}

static json_t *hand_to_json(const HandLine *hand)
{
    json_t *guesses = json_array();
    Span rest = hand->guess_list;
    for (Span guess; span_next_word(&rest, ",", &guess);) {
        json_array_append_new(guesses, json_stringn(guess.data, guess.length));
    }
    const char *race = hand->race == RACE_NONE ? NULL : race_result_names[hand->race];
    json_t *json =
        json_pack("{sI ss so si si si ss?}", "index", (json_int_t)hand->index, "secret",
                  hand->secret.text, "guess_list", guesses, "attempt_count", hand->attempt_count,
                  "result", hand->result, "hints", hand->hints, "race", race);
    json_object_update_new(json, rules_json(hand->rules, json_object()));
    return json;
}

static json_t *group_to_json(const HandGroup *group, int digits)
{
    return json_pack("{si sI sI sI so so}", "digits", digits, "hands", (json_int_t)group->hands,
                     "wins", (json_int_t)group->wins, "wins_without_hints",
                     (json_int_t)group->wins_without_hints, "mean",
                     json_measure(ratio(group->winning_attempts, group->wins)), "histogram",
                     json_counts(group->histogram, (size_t)history_stats_worst(group)));
}

static void print_json(const HistoryStats *stats, const History *history, Buffer *out)
{
    json_t *by_digits = json_array();
    for (int digits = BULLS_MIN_DIGITS; digits <= BULLS_MAX_DIGITS; digits++) {
        if (stats->by_digits[digits].hands > 0) {
            json_array_append_new(by_digits, group_to_json(&stats->by_digits[digits], digits));
        }
    }
    json_t *by_rules = json_array();
    for (size_t i = 0; i < stats->by_rules.count; i++) {
        const RuleSetGroup *set = &stats->by_rules.items[i];
        json_array_append_new(
            by_rules, rules_json(set->rules, group_to_json(&set->group, set->rules.digits)));
    }
    json_t *recent = json_array();
    for (int i = 0; i < history_stats_recent_count(stats); i++) {
        json_array_append_new(recent, hand_to_json(history_stats_recent(stats, i)));
    }
    const HandGroup *all = &stats->all;
    json_t *json = json_pack(
        "{sI sI sI so sI sI sI so so so}", "hands", (json_int_t)all->hands, "wins",
        (json_int_t)all->wins, "wins_without_hints", (json_int_t)all->wins_without_hints,
        "win_rate", json_measure(ratio(all->wins, all->hands)), "current_streak",
        (json_int_t)stats->current_streak, "longest_streak", (json_int_t)stats->longest_streak,
        "skipped_lines", (json_int_t)history->damaged_lines, "by_digits", by_digits, "by_rules",
        by_rules, "recent", recent);
    json_to_text(json, out);
    json_decref(json);
}

static bool show(History *history, bool as_json, Error *error)
{
    HistoryStats stats = {0};
    Buffer out = {0};
    bool sound = history_read(history, history_stats_add, &stats, error);
    if (sound) {
        if (as_json) {
            print_json(&stats, history, &out);
        } else {
            print_text(&stats, history->path, &out);
        }
        sound = !out.failed || error_out_of_memory(error);
        fputs(buffer_string(&out), stdout);
    }
    if (sound && history->damaged_lines > 0) {
        program_warn("%s", history->damage.text);
    }
    buffer_free(&out);
    history_stats_free(&stats);
    return sound;
}

ExitStatus history_command(int argc, char **argv)
{
    History history = {.path = HISTORY_DEFAULT_PATH};
    bool as_json = false;
    const Option options[] = {
        option_text("history", "FILE", &history.path, "the file to read"),
        option_flag("json", &as_json, "print one JSON object instead"),
        {0},
    };
    const Command command = {
        .name = "bulls history",
        .summary = "Show your recent hands, win rate and streaks, and how many attempts your wins\n"
                   "took under each rule set.",
        .examples = "  bulls history\n"
                    "  bulls history --history ~/hands.txt --json\n",
        .options = options,
    };
    command_parse(&command, argc, argv);
    Error error;
    return show(&history, as_json, &error) ? STATUS_DONE : program_fail(&error);
}
