#include "bulls/optimal/findings.h"

#include "bulls/optimal/round.h"

#include <string.h>

static int total_or_none(int total)
{
    return total == SEARCH_IMPOSSIBLE ? OPTIMAL_NONE : total;
}

static bool collect_branch(Findings *findings, PackedCode first_guess, const OpeningBranch *branch)
{
    const int digits = findings->rules.digits;
    const BranchFinding found = {.first_guess = packed_to_code(first_guess, digits),
                                 .answer = answer_to_score(branch->answer, digits),
                                 .total = total_or_none(branch->total),
                                 .lower_bound = total_or_none(branch->lower_bound)};
    bool collected = ARRAY_PUSH(&findings->branches, found);
    for (size_t i = 0; collected && i < branch->plan.count; i++) {
        BranchFinding *last = &findings->branches.items[findings->branches.count - 1];
        collected = ARRAY_PUSH(&last->strategy, packed_to_code(branch->plan.items[i], digits));
    }
    return collected;
}

bool findings_collect(Findings *findings, OptimalSearch *search)
{
    pthread_mutex_lock(&search->lock);
    const Goal goal = search->openings.goal;
    *findings = (Findings){.rules = search->settings.rules,
                           .objective = search->settings.objective,
                           .opening = search->settings.opening,
                           .counted_at = goal.objective == OBJECTIVE_WORST ? goal.allowance : 0,
                           .max_guesses = search->settings.max_guesses,
                           .candidates_only = search->settings.candidates_only,
                           .width = search->schedule.finished};
    bool collected = true;
    for (int k = 0; k < search->openings.count; k++) {
        const Opening *opening = &search->openings.items[k];
        for (int i = 0; collected && i < opening->count; i++) {
            collected = collect_branch(findings, opening->guess, &opening->branches[i]);
        }
    }
    pthread_mutex_unlock(&search->lock);
    return collected;
}

/* The first of the settings that the findings do not share, or NULL. */
static const char *first_difference(const Findings *findings, const OptimalSettings *settings)
{
    if (!bulls_rules_equal(findings->rules, settings->rules)) {
        return "game";
    }
    if (findings->objective != settings->objective) {
        return "objective";
    }
    if (strcmp(findings->opening.text, settings->opening.text) != 0) {
        return "opening";
    }
    if (findings->max_guesses != settings->max_guesses) {
        return "limit on guesses";
    }
    return findings->candidates_only != settings->candidates_only ? "choice of guesses" : NULL;
}

bool findings_check_game(const Findings *findings, const OptimalSettings *settings, Error *error)
{
    const char *difference = first_difference(findings, settings);
    const OptimalSettings stored = {.rules = findings->rules,
                                    .opening = findings->opening,
                                    .max_guesses = findings->max_guesses,
                                    .candidates_only = findings->candidates_only};
    return !difference ||
           error_set(
               error, "it is for another %s: %s%s%s%s, by the %s", difference,
               optimal_describe(&stored).text,
               settings->opening.text[0] && !stored.opening.text[0] ? ", with any opening" : "",
               settings->max_guesses > 0 && stored.max_guesses == 0 ? ", with no limit" : "",
               settings->candidates_only && !stored.candidates_only ? ", guessing any code" : "",
               findings->objective == OBJECTIVE_WORST ? "worst case" : "total");
}

static OpeningBranch *find_branch(const Openings *openings, const BranchFinding *found)
{
    const PackedCode guess = packed_from_code(&found->first_guess);
    for (int k = 0; k < openings->count; k++) {
        Opening *opening = &openings->items[k];
        for (int i = 0; opening->guess == guess && i < opening->count; i++) {
            const Answer answer = opening->branches[i].answer;
            if (bulls_score_equal(answer_to_score(answer, openings->rules.digits), found->answer)) {
                return &opening->branches[i];
            }
        }
    }
    return NULL;
}

static bool adopt_strategy(const BranchFinding *found, OpeningBranch *branch,
                           const Openings *openings, Error *error)
{
    const int digits = openings->rules.digits;
    branch->plan.count = 0;
    for (size_t i = 0; i < found->strategy.count; i++) {
        if (!ARRAY_PUSH(&branch->plan, packed_from_code(&found->strategy.items[i]))) {
            return error_out_of_memory(error);
        }
    }
    Tally tally = {0};
    if (!plan_play(&branch->plan, branch->secrets, (PlanSite){.digits = digits, .tally = &tally})) {
        return error_out_of_memory(error);
    }
    branch->total = found->total;
    return goal_total(goal_after_guess(openings->goal), &tally) == found->total ||
           error_set(error, "a strategy in it does not have the total that it states");
}

bool findings_adopt(const Findings *findings, OptimalSearch *search, Error *error)
{
    const bool by_worst = findings->counted_at > 0;
    round_set_goal(search,
                   (Goal){.objective = by_worst ? OBJECTIVE_WORST : OBJECTIVE_TOTAL,
                          .allowance = by_worst ? findings->counted_at : search->openings.limit});
    if (search->out_of_memory) {
        return error_out_of_memory(error);
    }
    for (size_t i = 0; i < findings->branches.count; i++) {
        const BranchFinding *found = &findings->branches.items[i];
        OpeningBranch *branch = find_branch(&search->openings, found);
        if (!branch) {
            return error_set(error, "it has a first guess or an answer that this search lacks");
        }
        if (found->total != OPTIMAL_NONE && found->total <= branch->total &&
            !adopt_strategy(found, branch, &search->openings, error)) {
            return false;
        }
        branch->lower_bound = found->lower_bound == OPTIMAL_NONE
                                  ? SEARCH_IMPOSSIBLE
                                  : MAX(branch->lower_bound, found->lower_bound);
    }
    if (findings->width > 0) {
        round_finish_widening(search, findings->width, 0);
    }
    return true;
}

void findings_free(Findings *findings)
{
    for (size_t i = 0; i < findings->branches.count; i++) {
        free(findings->branches.items[i].strategy.items);
    }
    free(findings->branches.items);
    *findings = (Findings){0};
}
