#include "sim/bulls/solve/solver_result.h"

#include "stats/elo.h"

#include <math.h>

int64_t solver_result_games(const SolverResult *result)
{
    return tally_games(&result->tally) + result->failed;
}

double solver_result_total(const SolverResult *result)
{
    return result->bot && result->bot->varies ? NAN : (double)tally_total(&result->tally);
}

/* Past the table, the first terms of Fisher's series are right to a thousandth of the value. */
double student_95(int64_t degrees)
{
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447,
                                   2.365,  2.306, 2.262, 2.228, 2.201};
    static const double terms[] = {2.37227, 2.82250};
    const double count = (double)degrees;
    return degrees <= (int64_t)COUNT_OF(table) ? table[degrees - 1]
                                               : Z_95 + (terms[0] + terms[1] / count) / count;
}

double solver_result_mean_error(const SolverResult *result)
{
    const Tally *tally = &result->tally;
    const double games = (double)tally_games(tally);
    if (!result->sampled && !(result->bot && result->bot->broke_off)) {
        return games > 0 ? 0 : NAN;
    }
    const double mean = tally_mean(tally);
    double squares = 0;
    for (int i = 0; i < tally_worst(tally); i++) {
        squares += (double)tally->histogram[i] * (i + 1 - mean) * (i + 1 - mean);
    }
    /* Games that were all equally long say nothing of the spread. */
    return squares > 0 ? student_95(tally_games(tally) - 1) * sqrt(squares / (games - 1) / games)
                       : NAN;
}

json_t *solver_result_json(const SolverResult *result)
{
    const Tally *tally = &result->tally;
    const int worst = tally_worst(tally);
    const double total = solver_result_total(result);
    return json_pack("{s:s, s:I, s:b, s:b, s:I, s:o, s:o, s:o, s:o, s:o, s:f}", "name",
                     result->name, "games", (json_int_t)solver_result_games(result), "sampled",
                     result->sampled, "guesses_sampled", result->guesses_sampled, "failed",
                     (json_int_t)result->failed, "total",
                     isnan(total) ? json_null() : json_integer((json_int_t)total), "mean",
                     json_measure(tally_mean(tally)), "mean_error",
                     json_measure(solver_result_mean_error(result)), "worst",
                     worst > 0 ? json_integer(worst) : json_null(), "histogram",
                     json_counts(tally->histogram, (size_t)worst), "seconds", result->seconds);
}
