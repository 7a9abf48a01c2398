#include "bulls/optimal/plan.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_UNLISTED = 2 };

/* It follows the search through each relabelling, and so meets the very sets that were solved. */
bool plan_record(Search *search, Candidates set, const Labels *labels, Allowance allowance,
                 PackedCode guess, Buffer *plan)
{
    if (set.count <= LARGEST_UNLISTED) {
        return true;
    }
    PackedCode *room = pulse_allocated(&search->pulse, malloc((size_t)set.count * sizeof *room));
    if (!search->pulse.stopped) {
        Parts parts;
        candidates_split(set, guess, room, &parts);
        const PackedCode restored = labels_restore(labels, search->size.digits, guess);
        buffer_append(plan, &restored, sizeof restored);
        pulse_allocated(&search->pulse, plan->failed ? NULL : plan->data);
        const Allowance left = allowance_after_guess(allowance);
        for (Answer answer = ANSWER_WIN + 1; answer < ANSWER_LIMIT && !search->pulse.stopped;
             answer++) {
            const Candidates part = parts_at(&parts, answer);
            if (part.count > LARGEST_UNLISTED) {
                Labels step;
                const PackedCode next = search_choose(search, part, left, &step);
                const Labels chained = labels_chain(labels, &step);
                plan_record(search, part, &chained, left, next, plan);
            }
        }
    }
    free(room);
    return !search->pulse.stopped;
}

/* `rest` is what has not been read of the plan. */
static bool play(Span *rest, Candidates set, PlanSite site)
{
    PackedCode guess = set.codes[0];
    if (set.count > LARGEST_UNLISTED && rest->length > 0) {
        memcpy(&guess, rest->data, sizeof guess);
        *rest = (Span){rest->data + sizeof guess, rest->length - sizeof guess};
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
    if (parts_at(&parts, ANSWER_WIN).count > 0) {
        tally_add(site.tally, site.guesses);
    }
    bool played = true;
    for (site.answer = ANSWER_WIN + 1; played && parts.starts[site.answer] < set.count;
         site.answer++) {
        const Candidates part = parts_at(&parts, site.answer);
        played = part.count == 0 || play(rest, part, site);
    }
    free(room);
    return played;
}

bool plan_play(const Buffer *plan, Candidates set, PlanSite site)
{
    Span rest = buffer_span(plan);
    return play(&rest, set, site);
}
