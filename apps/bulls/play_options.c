#include "apps/bulls/play_options.h"

static Option solver_option(PlayOptions *options, BullsSession *session)
{
    for (int i = 0; i <= advisor_optimal(); i++) {
        options->solvers[i] = i < advisor_optimal() ? heuristic_at(i)->name : "optimal";
        if (span_is(span_of(options->solvers[i]), "random")) {
            session->solver = i;
        }
    }
    return option_choice("solver", "NAME", &session->solver, options->solvers,
                         "how the computer guesses; first is the easiest, and optimal the hardest");
}

Option play_options_start(PlayOptions *options, BullsSession *session)
{
    const bool assisting = session->kind == KIND_ASSIST;
    *options = (PlayOptions){0};
    int *digits = &options->rules.rules.digits;
    Option *row = options->rows;
    *row++ =
        option_int("digits", "N", digits, BULLS_MIN_DIGITS, BULLS_MAX_DIGITS,
                   assisting ? "the length of the secret"
                             : "the length of every secret, instead of asking before each game");
    *row++ = rules_options(&options->rules, assisting ? REPEATS_NONE : REPEATS_GUESSES);
    *digits = assisting ? BULLS_DEFAULT_DIGITS : 0;
    if (assisting) {
        session->solver = advisor_optimal();
    } else if (session->kind == KIND_RACE) {
        *row++ = solver_option(options, session);
    } else {
        *row++ =
            option_int("attempts", "N", &session->attempts, 1, SESSION_MAX_ATTEMPTS,
                       "the guesses allowed, instead of twice the digit count and at least 10");
    }
    *row = seed_option(&options->seed);
    return option_group(options->rows);
}

bool play_options_apply(PlayOptions *options, BullsSession *session, Error *error)
{
    const RulesOptions *rules = &options->rules;
    if (!rules_options_check(rules, error)) {
        return false;
    }
    seed_settle(&options->seed);
    session->seed = options->seed.value;
    session->rules = rules->rules;
    session->asks_digits = rules->rules.digits == 0;
    session->lets_guesses_repeat = session->kind == KIND_ASSIST && !rules->repeats_given;
    return true;
}
