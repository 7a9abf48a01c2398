#include "sim/bulls/optimal/findings_json.h"

#include "base/buffer.h"
#include "cli/rules_options.h"

#include <string.h>

json_t *opening_to_json(BullsRules rules, const BullsCode *opening)
{
    return opening->text[0] ? json_string(bulls_code_text(rules, opening).text) : json_null();
}

json_t *number_or_null(int number, int none)
{
    return number == none ? json_null() : json_integer(number);
}

static int number_or(const json_t *number, int none)
{
    return json_is_integer(number) ? (int)json_integer_value(number) : none;
}

static json_t *branch_to_json(const BranchFinding *branch, BullsRules rules)
{
    Buffer strategy = {0};
    for (size_t i = 0; i < branch->strategy.count; i++) {
        buffer_append(&strategy, " ", i > 0);
        buffer_append(&strategy, bulls_code_text(rules, &branch->strategy.items[i]).text,
                      (size_t)rules.digits);
    }
    json_t *json =
        json_pack("{s:s, s:i, s:i, s:o, s:o, s:s}", "first_guess",
                  bulls_code_text(rules, &branch->first_guess).text, "bulls", branch->answer.bulls,
                  "cows", branch->answer.cows, "total", number_or_null(branch->total, OPTIMAL_NONE),
                  "lower_bound", number_or_null(branch->lower_bound, OPTIMAL_NONE), "strategy",
                  strategy.failed ? NULL : buffer_string(&strategy));
    buffer_free(&strategy);
    return json;
}

json_t *findings_to_json(const Findings *findings)
{
    json_t *branches = json_array();
    for (size_t i = 0; i < findings->branches.count; i++) {
        json_t *branch = branch_to_json(&findings->branches.items[i], findings->rules);
        if (json_array_append_new(branches, branch) != 0) {
            json_decref(branches);
            return NULL;
        }
    }
    return rules_json(findings->rules,
                      json_pack("{s:o, s:b, s:s, s:o, s:o, s:i, s:o}", "max_guesses",
                                number_or_null(findings->max_guesses, 0), "candidates_only",
                                findings->candidates_only, "objective",
                                objective_names[findings->objective], "opening",
                                opening_to_json(findings->rules, &findings->opening), "counted_at",
                                number_or_null(findings->counted_at, 0), "width", findings->width,
                                "branches", branches));
}

static bool add_branch(Findings *findings, json_t *json, Error *error)
{
    if (!ARRAY_PUSH(&findings->branches, (BranchFinding){0})) {
        return error_out_of_memory(error);
    }
    BranchFinding *branch = &findings->branches.items[findings->branches.count - 1];
    const char *first_guess = NULL;
    const char *strategy = NULL;
    json_t *total = NULL;
    json_t *lower_bound = NULL;
    json_error_t problem;
    if (json_unpack_ex(json, &problem, 0, "{s:s, s:i, s:i, s:o, s:o, s:s}", "first_guess",
                       &first_guess, "bulls", &branch->answer.bulls, "cows", &branch->answer.cows,
                       "total", &total, "lower_bound", &lower_bound, "strategy", &strategy) != 0) {
        return error_set(error, "%s", problem.text);
    }
    branch->total = number_or(total, OPTIMAL_NONE);
    branch->lower_bound = number_or(lower_bound, OPTIMAL_NONE);
    bool read =
        bulls_guess_parse(findings->rules, span_of(first_guess), &branch->first_guess, error);
    for (Span rest = span_of(strategy), word; read && span_next_word(&rest, " ", &word);) {
        BullsCode guess;
        read = bulls_guess_parse(findings->rules, word, &guess, error) &&
               (ARRAY_PUSH(&branch->strategy, guess) || error_out_of_memory(error));
    }
    return read;
}

static bool read_rules(BullsRules *rules, json_t *json, Error *error)
{
    const char *alphabet = NULL;
    const char *repeats = NULL;
    int leading_zero = 0;
    json_error_t problem;
    if (json_unpack_ex(json, &problem, 0, "{s:i, s:s, s:s, s:b}", "digits", &rules->digits,
                       "alphabet", &alphabet, "repeats", &repeats, "leading_zero",
                       &leading_zero) != 0) {
        return error_set(error, "%s", problem.text);
    }
    rules->no_leading_zero = !leading_zero;
    for (int i = 0; repeats_names[i]; i++) {
        if (strcmp(repeats_names[i], repeats) == 0) {
            rules->repeats = (Repeats)i;
            return bulls_alphabet_set(rules, span_of(alphabet), error) &&
                   bulls_rules_check(*rules, error);
        }
    }
    return error_set(error, "it has an unknown rule on repeats");
}

bool findings_from_json(Findings *findings, json_t *json, Error *error)
{
    json_t *max_guesses = NULL;
    int candidates_only = 0;
    const char *objective = NULL;
    json_t *opening = NULL;
    json_t *branches = NULL;
    json_error_t problem;
    if (json_unpack_ex(json, &problem, 0, "{s:o, s:b, s:s, s:o, s:i, s:o}", "max_guesses",
                       &max_guesses, "candidates_only", &candidates_only, "objective", &objective,
                       "opening", &opening, "width", &findings->width, "branches",
                       &branches) != 0) {
        return error_set(error, "%s", problem.text);
    }
    findings->objective = strcmp(objective, objective_names[OBJECTIVE_WORST]) == 0
                              ? OBJECTIVE_WORST
                              : OBJECTIVE_TOTAL;
    if (strcmp(objective, objective_names[findings->objective]) != 0) {
        return error_set(error, "it is for another objective");
    }
    findings->counted_at = number_or(json_object_get(json, "counted_at"), 0);
    findings->max_guesses = number_or(max_guesses, 0);
    findings->candidates_only = candidates_only;
    bool read = read_rules(&findings->rules, json, error) &&
                (!json_is_string(opening) ||
                 bulls_guess_parse(findings->rules, span_of(json_string_value(opening)),
                                   &findings->opening, error));
    for (size_t i = 0; read && i < json_array_size(branches); i++) {
        read = add_branch(findings, json_array_get(branches, i), error);
    }
    return read;
}
