#include "bulls/optimal/rank_guesses.h"

typedef struct {
    const Searcher *search;
    const RankRequest *request;
    DigitSet absent;
    GuessRanking *ranking;
} Ranker;

static bool wants_family(const Scan *scan, const GuessFamily *family)
{
    const Ranker *ranker = scan->context;
    const Symmetry *symmetry = ranker->request->symmetry;
    return symmetry_spares_absent(ranker->search->rules.repeats, packed_digit_set(family->sorted),
                                  ranker->absent) &&
           (!symmetry ||
            symmetry_uses_lowest(packed_digit_set(family->sorted), symmetry->unguessed));
}

/* The scan knows only the candidates that it scored. */
static bool is_candidate(Candidates candidates, ScoredGuess scored)
{
    return scored.is_candidate || (candidates.count > KERNEL_MAX_CANDIDATES &&
                                   candidates_contain(candidates, scored.guess));
}

/* A list of the best few is kept in order, and once it is full only a better guess gets in. */
static void take(Scan *scan, ScoredGuess scored)
{
    const Ranker *ranker = scan->context;
    const Symmetry *symmetry = ranker->request->symmetry;
    if ((ranker->search->candidates_only && !is_candidate(scan->candidates, scored)) ||
        (symmetry && !symmetry_is_smallest(symmetry, ranker->absent, scored.guess))) {
        return;
    }
    const RankedGuess ranked = {scored.guess, (int)scored.score};
    const size_t keep = ranker->request->keep;
    GuessRanking *ranking = ranker->ranking;
    if (!budget_check_allocation(scan->budget, ARRAY_PUSH(ranking, ranked)) ||
        keep == RANK_KEEP_ALL) {
        return;
    }
    size_t slot = ranking->count - 1;
    for (; slot > 0 && ranking->items[slot - 1].score > ranked.score; slot--) {
        ranking->items[slot] = ranking->items[slot - 1];
    }
    ranking->items[slot] = ranked;
    if (ranking->count >= keep) {
        ranking->count = keep;
        const int last = ranking->items[keep - 1].score;
        scan->limit = last > ranker->request->enough ? last - 1 : -1;
    }
}

static int compare_ranked(const void *left, const void *right)
{
    const RankedGuess *a = left;
    const RankedGuess *b = right;
    return a->score != b->score ? a->score - b->score
                                : (a->guess > b->guess) - (a->guess < b->guess);
}

void rank_guesses(Searcher *search, const RankRequest *request, GuessRanking *ranking)
{
    Ranker ranker = {search, request, symmetry_absent(search->rules, request->candidates), ranking};
    Scan scan = {
        .pool = search->pool,
        .cost = goal_cost(&search->bounds, request->goal, request->kind, request->candidates.count),
        .candidates = request->candidates,
        .candidates_only =
            search->candidates_only && request->candidates.count <= KERNEL_MAX_CANDIDATES,
        .limit = request->limit,
        .budget = &search->budget,
        .wants_family = wants_family,
        .take = take,
        .context = &ranker,
    };
    ranking->count = 0;
    if (budget_check_allocation(&search->budget, scan.cost != NULL)) {
        scan_run(search->scanner, &scan);
    }
    if (request->keep == RANK_KEEP_ALL && ranking->count > 1) {
        qsort(ranking->items, ranking->count, sizeof *ranking->items, compare_ranked);
    }
}
