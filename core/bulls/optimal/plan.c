#include "bulls/optimal/plan.h"

#include <assert.h>

enum { LARGEST_UNLISTED = 2 };

/* It follows the search through each relabelling, and so meets the very sets that were solved. */
bool plan_record(Searcher *search, Candidates set, const Labels *labels, Goal goal,
                 PackedCode guess, GuessPlan *plan)
{
    if (set.count <= LARGEST_UNLISTED) {
        return true;
    }
    PackedCode *room = malloc((size_t)set.count * sizeof *room);
    if (budget_check_allocation(&search->budget, room != NULL) && !search->budget.stopped) {
        Parts parts;
        candidates_split(set, guess, room, &parts);
        const PackedCode restored = labels_restore(labels, search->rules.digits, guess);
        budget_check_allocation(&search->budget, ARRAY_PUSH(plan, restored));
        const Goal left = goal_after_guess(goal);
        for (int i = 0; i < parts.count && !search->budget.stopped; i++) {
            const Candidates part = parts_at(&parts, parts.answers[i]);
            if (part.count > LARGEST_UNLISTED) {
                Labels step;
                const PackedCode next = search_choose(search, part, left, &step);
                const Labels chained = labels_chain(labels, &step);
                plan_record(search, part, &chained, left, next, plan);
            }
        }
    }
    free(room);
    return !search->budget.stopped;
}

/* `rest` is what has not been read of the plan. */
static bool play(GuessPlan *rest, Candidates set, PlanSite site)
{
    PackedCode guess = set.codes[0];
    if (set.count > LARGEST_UNLISTED && rest->count > 0) {
        guess = *rest->items++;
        rest->count--;
    }
    site.guesses++;
    if (site.tree) {
        const BullsCode code = packed_to_code(guess, site.digits);
        site.parent =
            tree_add(site.tree, site.parent, answer_to_score(site.answer, site.digits), &code);
        if (site.parent == TREE_NONE) {
            return false;
        }
    }
    if (set.count == 1) {
        tally_add(site.tally, site.guesses);
        return true;
    }
    PackedCode *room = malloc((size_t)set.count * sizeof *room);
    if (!room) {
        return false;
    }
    Parts parts;
    candidates_split(set, guess, room, &parts);
    if (parts.sizes[ANSWER_WIN] > 0) {
        tally_add(site.tally, site.guesses);
    }
    bool played = true;
    for (int i = 0; played && i < parts.count; i++) {
        site.answer = parts.answers[i];
        played = play(rest, parts_at(&parts, site.answer), site);
    }
    free(room);
    return played;
}

bool plan_play(const GuessPlan *plan, Candidates set, PlanSite site)
{
    GuessPlan rest = *plan;
    const bool played = play(&rest, set, site);
    assert(!played || rest.count == 0);
    return played;
}
