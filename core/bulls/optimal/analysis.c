/* Each pass searches at one width. It lowers the totals of the guesses that are listed, and then
 * lets others challenge the last of them. Narrow passes give good guesses early, and low ceilings
 * for the exact one. */
#include "bulls/optimal/analysis.h"

#include "bulls/optimal/plan.h"

#include <assert.h>

enum { DEFAULT_MEBIBYTES = 48, MEBIBYTE = 1 << 20, WIDTH_BEFORE_PROOF = 4, WIDEST_PASS = 4096 };

typedef struct {
    Searcher search;
    const AnalysisRequest *request;
    SearchNode root;      /* borrows the candidates */
    GuessRanking ranking; /* owned */
    PackedCode *room;     /* owned; for the parts of the candidates */
    RatedGuess *best;     /* owned; in order, with room for `top` and then those of `also` */
    int best_count;
    RatedGuess *also;
} Analyst;

bool analysis_fits(BullsRules rules, int candidate_count, int64_t work)
{
    enum { FEW_SCANS = 4, WORK_TO_LIST_A_GUESS = 64 };
    const BullsRules guesses = bulls_guess_rules(rules);
    const int64_t scan = MIN(candidate_count, KERNEL_MAX_CANDIDATES) / BLOCK_LANES + 1;
    return candidates_fit(guesses, &(Error){""}) &&
           bulls_secret_count(guesses) * (WORK_TO_LIST_A_GUESS + FEW_SCANS * scan) <= work;
}

static bool go_on(void *context, int64_t work)
{
    (void)work;
    const Analyst *analyst = context;
    const AnalysisRequest *request = analyst->request;
    return !request->keep_going ||
           request->keep_going(request->context, analyst->search.budget.spent);
}

static int compare_rated(const void *left, const void *right)
{
    const RatedGuess *a = left;
    const RatedGuess *b = right;
    if (a->total != b->total || a->candidate != b->candidate) {
        return a->total != b->total ? a->total - b->total : b->candidate - a->candidate;
    }
    return (a->guess > b->guess) - (a->guess < b->guess);
}

static RatedGuess *find_rated(RatedGuess *list, size_t count, PackedCode guess)
{
    for (size_t i = 0; i < count; i++) {
        if (list[i].guess == guess) {
            return &list[i];
        }
    }
    return NULL;
}

/* The total when only the first candidate is played after the guess. That of a guess which tells
 * nothing is SEARCH_IMPOSSIBLE until the end. */
static RatedGuess rate_roughly(Analyst *analyst, PackedCode guess)
{
    const Candidates set = analyst->request->candidates;
    Parts parts;
    candidates_split(set, guess, analyst->room, &parts);
    const bool candidate = parts.sizes[ANSWER_WIN] > 0;
    if (parts.count == 1 && !candidate) {
        return (RatedGuess){.guess = guess, .total = SEARCH_IMPOSSIBLE};
    }
    Tally tally = {0};
    const PlanSite site = {.digits = analyst->request->rules.digits, .tally = &tally};
    for (int i = 0; i < parts.count; i++) {
        const bool played = plan_play(&(GuessPlan){0}, parts_at(&parts, parts.answers[i]), site);
        budget_check_allocation(&analyst->search.budget, played);
    }
    return (RatedGuess){guess, set.count + (int)tally_total(&tally), candidate, false};
}

/* False unless it found a total below `ceiling`. */
static bool try_below(Analyst *analyst, RatedGuess *rated, int ceiling)
{
    Searcher *search = &analyst->search;
    const int total =
        search_try(search, analyst->root.set, analyst->root.goal, rated->guess, ceiling);
    if (search->budget.stopped) {
        return false;
    }
    rated->total = MIN(rated->total, total);
    rated->proven = search->width == SEARCH_EVERY_GUESS;
    return total < ceiling;
}

static void refine(Analyst *analyst, RatedGuess *rated)
{
    if (!rated->proven && rated->total < SEARCH_IMPOSSIBLE) {
        try_below(analyst, rated, rated->total);
    }
}

static void sort_best(Analyst *analyst)
{
    qsort(analyst->best, (size_t)analyst->best_count, sizeof *analyst->best, compare_rated);
}

/* The last of a full list, or else one that any guess beats. */
static RatedGuess last_place(const Analyst *analyst)
{
    return analyst->best_count == analyst->request->top
               ? analyst->best[analyst->best_count - 1]
               : (RatedGuess){.total = SEARCH_IMPOSSIBLE, .candidate = true};
}

static void challenge(Analyst *analyst, RankedGuess ranked)
{
    const RatedGuess last = last_place(analyst);
    if (ranked.score > last.total ||
        find_rated(analyst->best, (size_t)analyst->best_count, ranked.guess)) {
        return;
    }
    RatedGuess rated = {ranked.guess, last.total,
                        candidates_contain(analyst->request->candidates, ranked.guess), false};
    const int ceiling = last.total + (compare_rated(&rated, &last) < 0);
    if (ranked.score < ceiling && try_below(analyst, &rated, ceiling)) {
        analyst->best_count = MIN(analyst->best_count + 1, analyst->request->top);
        analyst->best[analyst->best_count - 1] = rated;
        sort_best(analyst);
    }
}

/* At a width it lists more than that, since this one set deserves it, and a large set gets less. */
static void list_guesses(Analyst *analyst, int width)
{
    enum { MORE = 4 };
    Searcher *search = &analyst->search;
    search->width = width == SEARCH_EVERY_GUESS ? width : MORE * (width + analyst->request->top);
    search_list(search, &analyst->root, MIN(last_place(analyst).total + 1, SEARCH_IMPOSSIBLE),
                &analyst->ranking);
    search->width = width;
}

static bool run_pass(Analyst *analyst, int width, int64_t limit)
{
    if (!budget_set_limit(&analyst->search.budget, limit)) {
        return false;
    }
    analyst->search.width = width;
    for (int i = 0; i < analyst->best_count; i++) {
        refine(analyst, &analyst->best[i]);
    }
    for (int i = 0; i < analyst->request->also.count; i++) {
        refine(analyst, &analyst->also[i]);
    }
    sort_best(analyst);
    list_guesses(analyst, width);
    for (size_t i = 0; i < analyst->ranking.count && !analyst->search.budget.stopped; i++) {
        challenge(analyst, analyst->ranking.items[i]);
    }
    return !analyst->search.budget.stopped;
}

/* So that there is an answer however little work is allowed. */
static void begin(Analyst *analyst)
{
    const AnalysisRequest *request = analyst->request;
    budget_set_limit(&analyst->search.budget, INT64_MAX);
    list_guesses(analyst, 1);
    for (size_t i = 0; i < analyst->ranking.count && analyst->best_count < request->top; i++) {
        const RatedGuess rated = rate_roughly(analyst, analyst->ranking.items[i].guess);
        if (rated.total < SEARCH_IMPOSSIBLE) {
            analyst->best[analyst->best_count++] = rated;
        }
    }
    if (analyst->best_count == 0) {
        analyst->best[analyst->best_count++] = rate_roughly(analyst, request->candidates.codes[0]);
    }
    for (int i = 0; i < request->also.count; i++) {
        analyst->also[i] = rate_roughly(analyst, request->also.codes[i]);
    }
}

/* A proof that fails leaves a quarter of the work to find better strategies with. */
static bool run_passes(Analyst *analyst)
{
    const int64_t work = analyst->request->work;
    begin(analyst);
    run_pass(analyst, 1, work);
    run_pass(analyst, WIDTH_BEFORE_PROOF, work);
    if (run_pass(analyst, SEARCH_EVERY_GUESS, work - work / 4)) {
        return true;
    }
    for (int width = 2 * WIDTH_BEFORE_PROOF; width <= WIDEST_PASS; width *= 2) {
        run_pass(analyst, width, work);
    }
    return false;
}

/* Moves those of `also` up behind the best, unless they are among them, and hands over the list. */
static void conclude(Analyst *analyst, Analysis *analysis)
{
    sort_best(analyst);
    RatedGuess *list = analyst->best;
    size_t count = (size_t)analyst->best_count;
    for (int i = 0; i < analyst->request->also.count; i++) {
        RatedGuess rated = analyst->also[i];
        if (rated.total == SEARCH_IMPOSSIBLE) {
            rated.total = analyst->request->candidates.count + list[0].total;
            rated.proven = analysis->complete;
        }
        RatedGuess *same = find_rated(list, count, rated.guess);
        if (!same) {
            list[count++] = rated;
        } else if (rated.total < same->total) {
            *same = rated;
        }
    }
    qsort(list, count, sizeof *list, compare_rated);
    analysis->guesses.items = list;
    analysis->guesses.count = analysis->guesses.capacity = count;
    analyst->best = NULL;
}

bool analysis_run(const AnalysisRequest *request, Analysis *analysis, Error *error)
{
    assert(request->candidates.count > 0 && request->top > 0);
    *analysis = (Analysis){0};
    Analyst analyst = {
        .request = request,
        .root = {.set = request->candidates,
                 .goal = {.objective = OBJECTIVE_TOTAL, .allowance = ALLOWANCE_ANY},
                 .key = canonical_key(request->candidates)},
        .room = malloc((size_t)request->candidates.count * sizeof *analyst.room),
        .best = calloc((size_t)request->top + (size_t)request->also.count, sizeof *analyst.best),
    };
    const int mebibytes = request->mebibytes > 0 ? request->mebibytes : DEFAULT_MEBIBYTES;
    TranspositionTable *table = transposition_table_open((size_t)mebibytes * MEBIBYTE);
    GuessPool pool = {0};
    bool done = analyst.room && analyst.best && table && pool_open_full(&pool, request->rules) &&
                search_open(&analyst.search, request->rules, &pool, SIMD_AUTO, table);
    if (done) {
        analyst.also = analyst.best + request->top;
        analyst.search.candidates_only = request->candidates_only;
        analyst.search.budget = (Budget){.go_on = go_on, .context = &analyst};
        analysis->complete = run_passes(&analyst);
        done = !analyst.search.budget.out_of_memory;
    }
    if (done) {
        conclude(&analyst, analysis);
    }
    search_close(&analyst.search);
    pool_close(&pool);
    transposition_table_close(table);
    free(analyst.ranking.items);
    free(analyst.room);
    free(analyst.best);
    return done || error_out_of_memory(error);
}
