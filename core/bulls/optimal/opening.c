#include "bulls/optimal/opening.h"

#include <stdlib.h>
#include <string.h>

static void add_branch(const Openings *openings, Opening *opening, OpeningBranch branch)
{
    const Candidates secrets = branch.secrets;
    memcpy(branch.set.codes, secrets.codes, (size_t)secrets.count * sizeof *secrets.codes);
    branch.key = canonical_relabel(openings->rules, branch.set, &branch.labels);

    int slot = opening->count++;
    for (; slot > 0 && opening->branches[slot - 1].set.count > secrets.count; slot--) {
        opening->branches[slot] = opening->branches[slot - 1];
    }
    opening->branches[slot] = branch;
}

static bool add_opening(Openings *openings, const Searcher *search, PackedCode guess)
{
    const size_t secrets = (size_t)candidates_count(search->rules);
    Opening *opening = &openings->items[openings->count++];
    *opening = (Opening){.guess = guess, .lists = malloc(2 * secrets * sizeof *opening->lists)};
    if (!opening->lists) {
        return false;
    }
    /* The second list holds every secret until they are split, and then the canonical sets. */
    PackedCode *second = opening->lists + secrets;
    Parts parts;
    candidates_split(candidates_all(search->rules, second), guess, opening->lists, &parts);
    opening->is_secret = parts.sizes[ANSWER_WIN] > 0;
    for (int i = 0; i < parts.count; i++) {
        const Answer answer = parts.answers[i];
        const Candidates part = parts_at(&parts, answer);
        const Candidates set = {second + parts_start(&parts, answer), part.count};
        add_branch(openings, opening,
                   (OpeningBranch){.answer = answer, .secrets = part, .set = set});
    }
    return true;
}

int64_t opening_squares(const Opening *opening)
{
    int64_t sum = 0;
    for (int i = 0; i < opening->count; i++) {
        sum += (int64_t)opening->branches[i].set.count * opening->branches[i].set.count;
    }
    return sum;
}

static int compare_openings(const void *left, const void *right)
{
    const Opening *a = left;
    const Opening *b = right;
    const int64_t difference = opening_squares(a) - opening_squares(b);
    return difference != 0 ? (difference > 0) - (difference < 0)
                           : (a->guess > b->guess) - (a->guess < b->guess);
}

/* One whole strategy is enough to start from, and in a large game each takes a second. So of the
 * later openings only the small branches play an empty plan. */
static bool set_goal(Openings *openings, Opening *opening, const GoalBounds *bounds)
{
    enum { SMALL_BRANCH = 4096 };
    const Goal goal = goal_after_guess(openings->goal);
    int worst = 0;
    bool played = true;
    opening->given_up = false;
    for (int i = 0; played && i < opening->count; i++) {
        OpeningBranch *branch = &opening->branches[i];
        branch->lower_bound = branch->counted = goal_least(bounds, goal, branch->set.count);
        branch->total = SEARCH_IMPOSSIBLE;
        branch->widened = 0;
        if (opening == openings->items || branch->set.count <= SMALL_BRANCH ||
            branch->plan.count > 0) {
            Tally tally = {0};
            const PlanSite site = {.digits = openings->rules.digits, .tally = &tally};
            played = plan_play(&branch->plan, branch->secrets, site);
            branch->total = goal_total(goal, &tally);
            worst = MAX(worst, tally_worst(&tally));
        } else {
            worst = TALLY_MAX_GUESSES;
        }
    }
    openings->shallowest = MIN(openings->shallowest, 1 + worst);
    return played;
}

bool openings_set_goal(Openings *openings, const GoalBounds *bounds, Goal goal)
{
    openings->goal = goal;
    openings->shallowest = ALLOWANCE_ANY;
    bool set = true;
    for (int i = 0; i < openings->count && set; i++) {
        set = set_goal(openings, &openings->items[i], bounds);
    }
    return set;
}

bool openings_open(Openings *openings, const Searcher *search, PackedCode first, Allowance limit)
{
    const BullsRules rules = search->rules;
    PackedCode room[SYMMETRY_MAX_OPENINGS];
    const Candidates guesses =
        first != 0
            ? (Candidates){&first, 1}
            : symmetry_openings(search->candidates_only ? rules : bulls_guess_rules(rules), room);
    *openings = (Openings){
        .rules = rules, .limit = limit, .items = malloc((size_t)guesses.count * sizeof(Opening))};
    bool opened = openings->items != NULL;
    for (int i = 0; i < guesses.count && opened; i++) {
        opened = add_opening(openings, search, guesses.codes[i]);
    }
    if (opened) {
        qsort(openings->items, (size_t)openings->count, sizeof(Opening), compare_openings);
    }
    return opened && openings_set_goal(openings, &search->bounds,
                                       (Goal){.objective = OBJECTIVE_TOTAL, .allowance = limit});
}

void openings_close(Openings *openings)
{
    for (int k = 0; k < openings->count; k++) {
        Opening *opening = &openings->items[k];
        for (int i = 0; i < opening->count; i++) {
            free(opening->branches[i].plan.items);
        }
        free(opening->lists);
    }
    free(openings->items);
}

OpeningSums opening_sums(const Openings *openings, const Opening *opening)
{
    const int charge = goal_charge(openings->goal, candidates_count(openings->rules));
    OpeningSums sums = {charge, charge};
    for (int i = 0; i < opening->count; i++) {
        const OpeningBranch *branch = &opening->branches[i];
        sums.total = MIN(sums.total + branch->total, SEARCH_IMPOSSIBLE);
        sums.lower_bound = MIN(sums.lower_bound + branch->lower_bound, SEARCH_IMPOSSIBLE);
    }
    return sums;
}

OpeningSums openings_least(const Openings *openings)
{
    OpeningSums least = {SEARCH_IMPOSSIBLE, SEARCH_IMPOSSIBLE};
    for (int i = 0; i < openings->count; i++) {
        const OpeningSums sums = opening_sums(openings, &openings->items[i]);
        least.total = MIN(least.total, sums.total);
        least.lower_bound = MIN(least.lower_bound, sums.lower_bound);
    }
    return least;
}

bool openings_are_settled(const Openings *openings)
{
    const OpeningSums least = openings_least(openings);
    return least.lower_bound >=
           (openings_exceed_limit(openings) ? MIN(least.total, 1) : least.total);
}

int openings_counted_worst(const Openings *openings, const GoalBounds *bounds)
{
    int largest = CANDIDATES_MAX;
    for (int i = 0; i < openings->count; i++) {
        const Opening *opening = &openings->items[i];
        largest =
            MIN(largest, opening->count > 0 ? opening->branches[opening->count - 1].set.count : 0);
    }
    int later = 0;
    while (goal_found(bounds, (Goal){0}, later) < largest) {
        later++;
    }
    return 1 + later;
}

bool openings_play(const Openings *openings, Tree *tree, Tally *tally)
{
    const Opening *opening = openings->items;
    while (opening_sums(openings, opening).total > openings_least(openings).total) {
        opening++;
    }
    const int digits = openings->rules.digits;
    const BullsCode guess = packed_to_code(opening->guess, digits);
    bool played = tree_add(tree, TREE_NONE, (BullsScore){0}, &guess) == TREE_ROOT;
    if (opening->is_secret) {
        tally_add(tally, 1);
    }
    for (int i = 0; i < opening->count && played; i++) {
        const OpeningBranch *branch = &opening->branches[i];
        const PlanSite site = {digits, tally, 1, tree, TREE_ROOT, branch->answer};
        played = plan_play(&branch->plan, branch->secrets, site);
    }
    return played;
}
