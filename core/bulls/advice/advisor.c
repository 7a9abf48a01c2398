#include "bulls/advice/advisor.h"

#include "bulls/optimal/analysis.h"

#include <assert.h>
#include <math.h>

static const char fallback_heuristic[] = "entropy";

enum {
    SAMPLED_ANSWERS = 4096,
    /* Enough to prove every second guess of four different digits. */
    PROOF_WORK = 350000000,
    /* Where four digits may repeat, this proves as many guesses after 0123, in half the time. */
    MANY_SECRETS = 10000,
    MANY_SECRETS_WORK = 200000000,
    /* In a larger game a proof is either quick or out of reach, and a short search does as well. */
    LARGE_GAME_GUESSES = 10000,
    LARGE_GAME_WORK = 100000000,
    /* The same goes for the opening, and every game has one. */
    OPENING_WORK = 30000000,
};

static double bits_per_answer(BullsRules rules)
{
    Rng rng = rng_from_seed(0);
    int counts[ANSWER_LIMIT] = {0};
    for (int i = 0; i < SAMPLED_ANSWERS; i++) {
        const BullsCode secret = bulls_secret_draw(rules, &rng);
        const BullsCode guess = bulls_secret_draw(rules, &rng);
        counts[answer_from_score(bulls_score(&secret, &guess), rules.digits)]++;
    }
    double bits = 0;
    for (Answer answer = 0; answer < ANSWER_LIMIT; answer++) {
        const double share = (double)counts[answer] / SAMPLED_ANSWERS;
        bits -= share > 0 ? share * log2(share) : 0;
    }
    return bits;
}

bool advisor_open(Advisor *advisor, BullsRules rules, int solver, uint64_t seed, Error *error)
{
    *advisor = (Advisor){.searches = solver == advisor_optimal(),
                         .bits_per_answer = bits_per_answer(rules)};
    SolverSettings settings = {.rules = rules, .heuristic = solver, .seed = seed};
    const bool sound = (!advisor->searches ||
                        heuristic_find(span_of(fallback_heuristic), &settings.heuristic, error)) &&
                       clues_open(&advisor->clues, rules, error);
    advisor->solver = sound ? solver_open(&settings, NULL, error) : NULL;
    if (!advisor->solver) {
        advisor_close(advisor);
    }
    return advisor_is_open(advisor);
}

void advisor_close(Advisor *advisor)
{
    solver_close(advisor->solver);
    clues_close(&advisor->clues);
    *advisor = (Advisor){0};
}

static PackedCode choose_by_heuristic(Advisor *advisor)
{
    const Clues *clues = &advisor->clues;
    Symmetry symmetry;
    symmetry_start(&symmetry, clues->rules);
    SolverPosition position = {clues->candidates, &symmetry, clues_count(clues), 0};
    for (int i = 0; i < clues_count(clues); i++) {
        const Clue *clue = clues_at(clues, i);
        symmetry_narrow(&symmetry, &symmetry, clue->packed);
        position.history = solver_history_after(position.history, clue->packed, clue->answer);
    }
    return solver_choose(advisor->solver, &position);
}

static int work_for(const Clues *clues)
{
    if (clues_count(clues) == 0) {
        return OPENING_WORK;
    }
    if (bulls_secret_count(bulls_guess_rules(clues->rules)) > LARGE_GAME_GUESSES) {
        return LARGE_GAME_WORK;
    }
    return bulls_secret_count(clues->rules) >= MANY_SECRETS ? MANY_SECRETS_WORK : PROOF_WORK;
}

/* Leaves the analysis empty if there is to be no search. False if memory ran out. */
static bool search(const Advisor *advisor, Candidates also, Analysis *analysis, Error *error)
{
    const Clues *clues = &advisor->clues;
    const AnalysisRequest request = {
        .rules = clues->rules,
        .candidates = clues->candidates,
        .top = 1,
        .also = also,
        .work = work_for(clues),
    };
    const bool searching = advisor->searches && clues_are_listed(clues) &&
                           analysis_fits(clues->rules, clues->candidates.count, request.work);
    return !searching || analysis_run(&request, analysis, error);
}

bool advisor_suggest(Advisor *advisor, Suggestion *suggestion, Error *error)
{
    const Clues *clues = &advisor->clues;
    const BullsRules rules = clues->rules;
    assert(clues->candidates.count > 0);
    const bool all_alike =
        clues_count(clues) == 0 && rules.repeats == REPEATS_NONE && !rules.no_leading_zero;
    Analysis analysis = {0};
    if (!all_alike && !search(advisor, (Candidates){0}, &analysis, error)) {
        return false;
    }
    const PackedCode guess =
        analysis.guesses.count > 0 ? analysis.guesses.items[0].guess : choose_by_heuristic(advisor);
    free(analysis.guesses.items);
    suggestion->guess = packed_to_code(guess, rules.digits);
    suggestion->is_candidate = clues_allow(clues, &suggestion->guess);
    return true;
}

/* One guess to name the secret, after enough answers to single it out. But no strategy finds more
 * than one secret with its first guess. */
double advisor_rough_guesses(const Advisor *advisor, int64_t secrets)
{
    const double count = (double)secrets;
    return secrets <= 1 ? count : fmax(1 + log2(count) / advisor->bits_per_answer, 2 - 1 / count);
}

static Expectation rough_expectation(const Advisor *advisor, PackedCode guess)
{
    const Candidates candidates = advisor->clues.candidates;
    int sizes[ANSWER_LIMIT] = {0};
    for (int i = 0; i < candidates.count; i++) {
        sizes[packed_answer(candidates.codes[i], guess)]++;
    }
    double total = candidates.count;
    for (Answer answer = ANSWER_WIN + 1; answer < ANSWER_LIMIT; answer++) {
        total += sizes[answer] * advisor_rough_guesses(advisor, sizes[answer]);
    }
    return (Expectation){total / candidates.count, false};
}

static Appraisal appraise_roughly(Advisor *advisor, PackedCode played)
{
    const Clues *clues = &advisor->clues;
    const PackedCode best = choose_by_heuristic(advisor);
    const bool listed = clues_are_listed(clues);
    return (Appraisal){
        .best_guess = packed_to_code(best, clues->rules.digits),
        .best = listed ? rough_expectation(advisor, best)
                       : (Expectation){advisor_rough_guesses(advisor, clues->fitting.least), false},
        .played = listed ? rough_expectation(advisor, played) : (Expectation){(double)NAN, false},
        .rough = true,
    };
}

static Appraisal read_analysis(const Clues *clues, const Analysis *analysis, PackedCode played)
{
    const RatedGuess *rated = analysis->guesses.items;
    const double count = clues->candidates.count;
    Appraisal appraisal = {.best_guess = packed_to_code(rated[0].guess, clues->rules.digits),
                           .best = {rated[0].total / count, analysis->complete},
                           .played = {(double)NAN, false}};
    for (size_t i = 0; i < analysis->guesses.count; i++) {
        if (rated[i].guess == played) {
            appraisal.played = (Expectation){rated[i].total / count, rated[i].proven};
        }
    }
    return appraisal;
}

bool advisor_appraise(Advisor *advisor, const BullsCode *played, Appraisal *appraisal, Error *error)
{
    const Clues *clues = &advisor->clues;
    assert(clues->candidates.count > 0);
    PackedCode guess = played ? packed_from_code(played) : clues->candidates.codes[0];
    Analysis analysis = {0};
    if (!search(advisor, (Candidates){&guess, played ? 1 : 0}, &analysis, error)) {
        return false;
    }
    *appraisal = analysis.guesses.count > 0 ? read_analysis(clues, &analysis, guess)
                                            : appraise_roughly(advisor, guess);
    free(analysis.guesses.items);
    if (played && appraisal->played.guesses <= appraisal->best.guesses) {
        appraisal->best_guess = *played;
        appraisal->best.guesses = appraisal->played.guesses;
    }
    return true;
}
