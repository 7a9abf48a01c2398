/* Matches between built-in players: how fast they go, whole and turn by turn, and how far apart the
 * levels are. */
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"
#include "subhunt/roster.h"
#include "subhunt/runner.h"

#include <math.h>

/* The two take turns at moving first. Returns the seat that `a` had. */
static Seat play_match(Match *match, const Speed *speed, const Player *a, const Player *b, int size,
                       int index)
{
    const SubhuntRules rules = {size, SUBHUNT_DEFAULT_WIN, SUBHUNT_TOURNAMENT_TURN_LIMIT};
    const bool first = index % 2 == 0;
    match_start(match, rules, rng_derive(speed->run->seed.value, (uint64_t)index));
    runner_play_out(match, first ? a : b, first ? b : a, NULL);
    return first ? SEAT_FIRST : SEAT_SECOND;
}

typedef struct {
    double matches_per_second;
    double microseconds_per_turn;
} MatchRates;

/* The best of a few rounds. */
static MatchRates time_matches(const Speed *speed, const Player *a, const Player *b, int size,
                               int matches)
{
    double best = INFINITY;
    int64_t turns = 0;
    for (int round = 0; round < TIMING_ROUNDS; round++) {
        const Nanoseconds start = clock_now();
        turns = 0;
        for (int i = 0; i < matches; i++) {
            Match match;
            play_match(&match, speed, a, b, size, i);
            turns += match.views[SEAT_FIRST].turns + match.views[SEAT_SECOND].turns;
        }
        best = fmin(best, clock_seconds_since(start));
    }
    return (MatchRates){matches / best, best * SECOND / MICROSECOND / (double)turns};
}

void measure_matches(Speed *speed)
{
    const MatchRates rates =
        time_matches(speed, &player_classic, &player_random, SUBHUNT_DEFAULT_SIZE, 50000);
    speed_add(speed, (Figure){"matches_per_s", "classic v random, one core",
                              rates.matches_per_second, "matches/s", AT_LEAST, 200000});
}

void measure_players(Speed *speed)
{
    enum { CELLS_TO_PLAY = 50000, TARGET_MICROSECONDS = 10 };
    static const int sizes[] = {SUBHUNT_DEFAULT_SIZE, SUBHUNT_MAX_SIZE};
    for (size_t i = 0; i < COUNT_OF(sizes) * ROSTER_BASIC_COUNT; i++) {
        const int size = sizes[i / ROSTER_BASIC_COUNT];
        const Player *player = roster_at(i % ROSTER_BASIC_COUNT);
        const MatchRates rates =
            time_matches(speed, player, player, size, CELLS_TO_PLAY / (size * size));
        const ShortText key = short_text("%s_turn_us_%d", player->name, size);
        const ShortText what = short_text("A turn of %s, %d by %d", player->name, size, size);
        const bool has_target =
            (player == &player_ace || player == &player_admiral) && size == SUBHUNT_DEFAULT_SIZE;
        speed_add(speed, (Figure){key.text, what.text, rates.microseconds_per_turn, "µs",
                                  has_target ? AT_MOST : NO_TARGET, TARGET_MICROSECONDS});
    }
}

static double percent_scored(const Speed *speed, const Player *player, const Player *foe)
{
    /* A score is then within 2 points of the truth, 95 times in 100. */
    enum { GAMES = 2000 };
    int halves = 0;
#pragma omp parallel for reduction(+ : halves)
    for (int i = 0; i < GAMES; i++) {
        Match match;
        const Seat seat = play_match(&match, speed, player, foe, SUBHUNT_DEFAULT_SIZE, i);
        halves += (match_result(&match, seat) == RESULT_WIN) +
                  (match_result(&match, seat) != RESULT_LOSS);
    }
    return 100.0 * halves / (2 * GAMES);
}

void measure_ladder(Speed *speed)
{
    double least = INFINITY;
    double most = 0;
    for (int i = 1; i < LEVEL_COUNT; i++) {
        const Player *level = &player_levels[i];
        const Player *below = &player_levels[i - 1];
        const double percent = percent_scored(speed, level, below);
        speed_add_plain(speed, short_text("%s_percent", level->name).text,
                        short_text("%s against %s, 7 by 7", level->name, below->name).text, percent,
                        "%");
        least = fmin(least, percent);
        most = fmax(most, percent);
    }
    speed_add(speed, (Figure){"least_percent", "The smallest step", least, "%", AT_LEAST, 62});
    speed_add(speed, (Figure){"most_percent", "The largest step", most, "%", AT_MOST, 85});
}
