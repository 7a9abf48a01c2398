/* What admiral's tables must achieve against fixed foes. Each bound leaves three standard errors,
 * which the control variate makes about half a point against a strong foe. */
#include "sim/subhunt/exploit/control_variate.h"
#include "sim/subhunt/exploit/sparring.h"
#include "subhunt/players/ace/ace.h"
#include "subhunt/roster.h"
#include "subhunt/runner.h"

#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <math.h>

typedef struct {
    double mean;
    double variance; /* of the mean */
} Estimate;

/* The control variate is made for even games, and only adds noise to one-sided ones. */
static Estimate score_of(const Player *champion, const Player *foe, int size, int games, bool even)
{
    games = is_instrumented() ? 10 : games;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < games; i++) {
        const Seat seat = (Seat)(i % SEAT_COUNT);
        Match match;
        match_start(&match, (SubhuntRules){size, SUBHUNT_DEFAULT_WIN, 0}, (uint64_t)i);
        const double luck = control_variate_play_out(&match, foe, seat, champion);
        const double score = (match_result(&match, seat) == RESULT_LOSS) + (even ? luck : 0);
        sum += score;
        squares += score * score;
    }
    return (Estimate){sum / games, (squares / games - pow(sum / games, 2) + 1.0 / games) / games};
}

Test(admiral, it_holds_its_own_against_ace_on_every_trained_board)
{
    for (int size = SUBHUNT_MIN_SIZE; size <= ADMIRAL_LAST_BOARD; size++) {
        const Estimate score = score_of(&player_admiral, &player_ace, size, 1500, true);
        cr_expect_geq(score.mean + 3 * sqrt(score.variance), 0.5, "%d: %g", size, score.mean);
    }
}

Test(admiral, it_is_within_a_point_of_ace_against_simpler_foes)
{
    for (size_t i = 0; i < SPARRING_COUNT + 2; i++) {
        const Player foe = i < SPARRING_COUNT ? sparring_at(i)
                           : i % 2            ? player_classic
                                              : player_tracker;
        const bool even = strstr(foe.name, "flat");
        const Estimate admiral = score_of(&player_admiral, &foe, SUBHUNT_DEFAULT_SIZE, 500, even);
        const Estimate ace = score_of(&player_ace, &foe, SUBHUNT_DEFAULT_SIZE, 500, even);
        cr_expect_geq(admiral.mean + 3 * sqrt(admiral.variance + ace.variance), ace.mean - 0.01,
                      "%s: %g against %g", foe.name, admiral.mean, ace.mean);
    }
}

Test(admiral, it_makes_aces_moves_on_a_board_without_tables)
{
    for (int size = ADMIRAL_LAST_BOARD; size <= SUBHUNT_MAX_SIZE; size++) {
        Buffer moves[2] = {0};
        for (int i = 0; i < 2; i++) {
            Match match;
            match_start(&match, (SubhuntRules){size, 3, 200}, 1);
            runner_play_out(&match, i ? &player_admiral : &player_ace, &player_ace, &moves[i]);
        }
        cr_expect_eq(strcmp(moves[0].data, moves[1].data) == 0, size > ADMIRAL_LAST_BOARD, "%d",
                     size);
        buffer_free(&moves[0]);
        buffer_free(&moves[1]);
    }
}
