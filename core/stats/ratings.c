#include "stats/ratings.h"

#include "stats/matrix.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_STEPS = 500 };

static const double close_enough = 1e-10;
static const double equal_elo = 1e-6;

/* A sweep is no surprise, at 95%, if the loser was expected to take fewer points than this. */
static const double surprising_points = 3;

/* A step of at most this much, in log odds, cannot overshoot. */
static const double safe_step = 0.5;

typedef double RatingRow[RATINGS_MAX_PLAYERS];

typedef struct {
    int players;
    const Pairing *pairings;
    int pairing_count;
    Tempering tempered;
    RatingRow strengths; /* in log odds */
    double *inverse;     /* owned; of the information matrix at those strengths, row by row */
    double stride;       /* the furthest that the next step may move a strength */
} RatingFit;

/* What one pairing tells: the points of `a`, and the variance of that sum. */
typedef struct {
    double games;
    double points;
    double variance;
} PairEvidence;

static PairEvidence evidence_of(const RatingFit *fit, const Pairing *pairing)
{
    const Results results = pairing_results(pairing);
    const double games = (double)results_games(results);
    if (games == 0) {
        return (PairEvidence){0};
    }
    const double points = (double)results.wins + (double)results.draws / 2;
    if (fit->tempered != TEMPERED_NONE && (points == 0 || points == games)) {
        return (PairEvidence){games + 1, points + 0.5, (games + 0.5) / (games + 1) / 2};
    }
    const double imagined = fit->tempered == TEMPERED_ALL;
    return (PairEvidence){games + imagined, points + imagined / 2,
                          games * results_variance(results)};
}

/* For `a`. */
static double expected_score(const RatingFit *fit, const Pairing *pairing)
{
    return 1 / (1 + exp(fit->strengths[pairing->b] - fit->strengths[pairing->a]));
}

/* Whether chains of "took points from" lead from player 0 to all, or from all to player 0. */
static bool chains_reach_all(const RatingFit *fit, bool from_first)
{
    bool reached[RATINGS_MAX_PLAYERS] = {true};
    int count = 1;
    for (int before = 0; before < count;) {
        before = count;
        for (int i = 0; i < fit->pairing_count; i++) {
            const Pairing *pairing = &fit->pairings[i];
            if (reached[pairing->a] == reached[pairing->b]) {
                continue;
            }
            const PairEvidence evidence = evidence_of(fit, pairing);
            if (reached[pairing->a] == from_first ? evidence.points > 0
                                                  : evidence.points < evidence.games) {
                reached[pairing->a] = reached[pairing->b] = true;
                count++;
            }
        }
    }
    return count == fit->players;
}

/* A finite best fit exists exactly if such a chain leads from each to each. */
static bool has_finite_fit(const RatingFit *fit)
{
    return chains_reach_all(fit, true) && chains_reach_all(fit, false);
}

static double *inverse_row(const RatingFit *fit, int row)
{
    return fit->inverse + (size_t)row * (size_t)fit->players;
}

/* How far a surplus point of `a` over `b` moves the strength of `player`. */
static double leverage(const RatingFit *fit, int player, const Pairing *pairing)
{
    return inverse_row(fit, pairing->a)[player] - inverse_row(fit, pairing->b)[player];
}

/* Of the results, if the strengths were moved by `share` of `steps`. */
static double log_likelihood(const RatingFit *fit, const RatingRow steps, double share)
{
    double sum = 0;
    for (int i = 0; i < fit->pairing_count; i++) {
        const Pairing *pairing = &fit->pairings[i];
        const PairEvidence evidence = evidence_of(fit, pairing);
        const double lead = fit->strengths[pairing->a] - fit->strengths[pairing->b] +
                            share * (steps[pairing->a] - steps[pairing->b]);
        sum += evidence.points * lead - evidence.games * (fmax(lead, 0) + log1p(exp(-fabs(lead))));
    }
    return sum;
}

/* Far from the top a full step can overshoot, but a large pool has a long way to go. So the stride
 * doubles for as long as that brings a gain. */
static void take_step(RatingFit *fit, const RatingRow steps, double furthest)
{
    fit->stride = fmax(fmin(2 * fit->stride, furthest), safe_step);
    while (fit->stride > safe_step &&
           log_likelihood(fit, steps, fit->stride / furthest) < log_likelihood(fit, steps, 0)) {
        fit->stride /= 2;
    }
    for (int i = 0; i < fit->players; i++) {
        fit->strengths[i] += steps[i] / fmax(furthest / fit->stride, 1);
    }
}

/* One step of Newton's method. Returns the furthest that it asked a strength to move. */
static double improve(RatingFit *fit)
{
    /* The information matrix is built where its inverse will be. Only differences of strength
     * matter, and adding 1 to every entry pins their mean. */
    for (int i = 0; i < fit->players * fit->players; i++) {
        fit->inverse[i] = 1;
    }
    double surplus[RATINGS_MAX_PLAYERS] = {0};
    for (int i = 0; i < fit->pairing_count; i++) {
        const int a = fit->pairings[i].a;
        const int b = fit->pairings[i].b;
        const PairEvidence evidence = evidence_of(fit, &fit->pairings[i]);
        const double expected = expected_score(fit, &fit->pairings[i]);
        const double weight = evidence.games * expected * (1 - expected);
        surplus[a] += evidence.points - evidence.games * expected;
        surplus[b] -= evidence.points - evidence.games * expected;
        inverse_row(fit, a)[a] += weight;
        inverse_row(fit, b)[b] += weight;
        inverse_row(fit, a)[b] -= weight;
        inverse_row(fit, b)[a] -= weight;
    }
    matrix_invert(fit->inverse, fit->players);

    double steps[RATINGS_MAX_PLAYERS] = {0};
    double furthest = 0;
    for (int i = 0; i < fit->players; i++) {
        for (int k = 0; k < fit->players; k++) {
            steps[i] += inverse_row(fit, i)[k] * surplus[k];
        }
        furthest = fmax(furthest, fabs(steps[i]));
    }
    take_step(fit, steps, furthest);
    return furthest;
}

/* Games that all ended alike show no variance. That is believed only of a long sweep which the
 * ratings explain. Otherwise it is the model's, or what the score's margin allows if that is less.
 */
static double variance_of(const RatingFit *fit, const Pairing *pairing)
{
    const PairEvidence evidence = evidence_of(fit, pairing);
    if (evidence.variance > 0 || evidence.games == 0) {
        return evidence.variance;
    }
    const Results results = pairing_results(pairing);
    const double expected = expected_score(fit, pairing);
    if (results.draws == 0 && evidence.games >= ENOUGH_GAMES &&
        fabs(evidence.points - evidence.games * expected) < surprising_points) {
        return 0;
    }
    const double deviation = evidence.games * results_score_error(results) / Z_95;
    return fmin(evidence.games * expected * (1 - expected), deviation * deviation);
}

/* It uses the variance that each pairing showed, not the model's. So it stays right with draws, and
 * when A beats B, B beats C and C beats A. */
static void find_variances(const RatingFit *fit, RatingRow variances)
{
    for (int i = 0; i < fit->pairing_count; i++) {
        const double variance = variance_of(fit, &fit->pairings[i]);
        for (int player = 0; player < fit->players; player++) {
            const double effect = leverage(fit, player, &fit->pairings[i]);
            variances[player] += effect * effect * variance;
        }
    }
}

static void solve(RatingFit *fit, Ratings *ratings)
{
    const bool linked = has_finite_fit(fit);
    for (int step = 0; linked && step < MAX_STEPS && improve(fit) > close_enough; step++) {
    }
    ratings->tempered = linked ? fit->tempered : TEMPERED_NONE;
    RatingRow variances = {0};
    if (linked) {
        find_variances(fit, variances);
    }
    const double scale = linked ? ELO_PER_LOG_ODDS : NAN;
    for (int i = 0; i < fit->players; i++) {
        ratings->players[i] =
            (Rating){scale * fit->strengths[i], Z_95 * scale * sqrt(variances[i])};
        ratings->ranks[i] = 1;
    }
    for (int i = 0; i < fit->players; i++) {
        for (int k = 0; k < fit->players; k++) {
            const double lead = ratings->players[k].elo - ratings->players[i].elo;
            ratings->ranks[i] += lead > equal_elo;
            /* Rounding must not tell equals apart. */
            if (k < i && fabs(lead) <= equal_elo) {
                ratings->players[i].elo = ratings->players[k].elo;
            }
        }
    }
}

/* Whether it is a full round robin whose points give other ranks. */
static bool contradicts_points(const RatingFit *fit, const Ratings *ratings)
{
    bool full = fit->pairing_count == fit->players * (fit->players - 1) / 2;
    int64_t leads[RATINGS_MAX_PLAYERS] = {0};
    for (int i = 0; i < fit->pairing_count; i++) {
        const Results results = pairing_results(&fit->pairings[i]);
        full &= results_games(results) == results_games(pairing_results(&fit->pairings[0]));
        leads[fit->pairings[i].a] += results.wins - results.losses;
        leads[fit->pairings[i].b] -= results.wins - results.losses;
    }
    bool differs = false;
    for (int i = 0; i < fit->players; i++) {
        int rank = 1;
        for (int k = 0; k < fit->players; k++) {
            rank += leads[k] > leads[i];
        }
        differs |= rank != ratings->ranks[i];
    }
    return full && differs;
}

/* When every pair has as many games, real or imagined, the ratings rise with the points. */
bool ratings_fit(Ratings *ratings, int player_count, const Pairing *pairings, int pairing_count)
{
    RatingFit fit = {.players = player_count, .pairings = pairings, .pairing_count = pairing_count};
    fit.inverse = calloc(((size_t)player_count * (size_t)player_count) + 1, sizeof(double));
    if (!fit.inverse) {
        return false;
    }
    fit.tempered = has_finite_fit(&fit) ? TEMPERED_NONE : TEMPERED_SWEEPS;
    solve(&fit, ratings);
    if (ratings->tempered == TEMPERED_SWEEPS && contradicts_points(&fit, ratings)) {
        fit.tempered = TEMPERED_ALL;
        solve(&fit, ratings);
    }
    free(fit.inverse);
    return true;
}

/* Mantel and Haenszel's common odds ratio, with the variance of Robins, Breslow and Greenland. In
 * each pairing it sets a's odds when first against its odds when second, which is two advantages.
 */
Rating ratings_first_move(const Pairing *pairings, int pairing_count)
{
    double favour = 0;
    double against = 0;
    double favour_spread = 0;
    double mixed_spread = 0;
    double against_spread = 0;
    for (int i = 0; i < pairing_count; i++) {
        const Results first = pairings[i].as_first;
        const Results second = pairings[i].as_second;
        const double games = (double)results_games(pairing_results(&pairings[i]));
        if (games == 0) {
            continue;
        }
        const double won_first = (double)first.wins + (double)first.draws / 2;
        const double lost_first = (double)results_games(first) - won_first;
        const double won_second = (double)second.wins + (double)second.draws / 2;
        const double lost_second = (double)results_games(second) - won_second;
        const double pro = won_first * lost_second / games;
        const double contra = lost_first * won_second / games;
        const double share = (won_first + lost_second) / games;
        favour += pro;
        against += contra;
        favour_spread += share * pro;
        mixed_spread += share * contra + (1 - share) * pro;
        against_spread += (1 - share) * contra;
    }
    const double variance = (favour_spread / (favour * favour) + mixed_spread / (favour * against) +
                             against_spread / (against * against)) /
                            2;
    return (Rating){ELO_PER_LOG_ODDS * log(favour / against) / 2,
                    Z_95 * ELO_PER_LOG_ODDS * sqrt(variance) / 2};
}
