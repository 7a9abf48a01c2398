#include "sim/bots/checkup.h"

#include "bots/bot_match.h"
#include "bots/diagnosis.h"
#include "os/interrupt.h"
#include "sim/bots/bulls_bot.h"
#include "subhunt/roster.h"
#include "subhunt/runner.h"

#include <assert.h>
#include <string.h>

/* Stands for the size of the board in the plan. */
enum { CONTEST_SIZE = SUBHUNT_MAX_SIZE + 1 };

enum { USUAL_CHECKS = 6 }; /* start, games twice, repeatable, pace and bye */

/* One kind of game to try. */
typedef struct {
    const char *check;
    const char *what; /* follows "it plays" */
    SubhuntRules rules;
    BullsRules bulls;
    bool add_key;
    bool lost_at_once;
} TestGame;

static const TestGame ordinary_game = {.check = "games", .what = "ordinary games"};

/* Each is for the games whose settings it has. */
static const TestGame unusual_games[] = {
    {"small_board", "with --size 3", .rules = {SUBHUNT_MIN_SIZE, SUBHUNT_DEFAULT_WIN, 0}},
    {"large_board", "with --size 16 --win 1", .rules = {SUBHUNT_MAX_SIZE, 1, 0}},
    {"lost_at_once", "with --win 1, when the reply to NEW is OVER", .rules = {CONTEST_SIZE, 1, 0},
     .lost_at_once = true},
    {"one_digit", "with --digits 1", .bulls = {.digits = 1, .symbols = BULLS_MAX_SYMBOLS}},
    {"few_symbols", "with --digits 3 --symbols 4", .bulls = {.digits = 3, .symbols = 4}},
    {"unknown_key", "with a key that it does not know on each line", .rules = {CONTEST_SIZE, 2, 0},
     .bulls = {.digits = BULLS_DEFAULT_DIGITS, .symbols = BULLS_MAX_SYMBOLS}, .add_key = true},
};

typedef struct {
    const CheckupPlan *plan;
    FILE *text;
    CheckupResult *result;
    BotTrace trace;
    Bot bot;
    Nanoseconds game_time; /* the mean of the ordinary games */
} Checkup;

static_assert(COUNT_OF(unusual_games) + USUAL_CHECKS <= CHECKUP_MAX_FINDINGS, "each has a finding");

/* If the bot has been stopped, the advice comes with the lines that led up to that. */
static Finding *begin_finding(Checkup *checkup, const char *check, Grade grade, const char *advice)
{
    Finding *finding = &checkup->result->findings[checkup->result->count];
    *finding = (Finding){.grade = grade};
    text_append(finding->name, sizeof finding->name, "%s", check);
    text_append(finding->advice.text, sizeof finding->advice.text, "%s", advice);
    if (advice[0] != '\0' && !checkup->bot.link.running) {
        excerpt_add_text(&finding->dialogue, buffer_span(&checkup->trace.transcript));
        finding->log = bot_last_lines(&checkup->bot);
    }
    return finding;
}

static void end_finding(Checkup *checkup, const Finding *finding)
{
    if (interrupt_seen() || !bot_check_resources(&checkup->bot, &(Error){""})) {
        return;
    }
    checkup->result->count++;
    if (checkup->text) {
        Buffer lines = {0};
        finding_to_text(finding, &lines);
        fputs(buffer_string(&lines), checkup->text);
        fflush(checkup->text);
        buffer_free(&lines);
    }
}

PRINTF_LIKE(5, 6)
static void add_finding(Checkup *checkup, const char *check, Grade grade, const char *advice,
                        const char *format, ...)
{
    Finding *finding = begin_finding(checkup, check, grade, advice);
    FORWARD_FORMAT(format, error_vset, &finding->detail);
    end_finding(checkup, finding);
}

static bool opens_with_a_win(SubhuntRules rules, uint64_t seed)
{
    Match match;
    Agent agent;
    match_start(&match, rules, seed);
    Runner runner = {.match = &match};
    runner_seat(&runner, SEAT_FIRST, &player_classic, &agent);
    return !runner_advance(&runner);
}

/* Each of these returns whether the bot won. */
static bool play_subhunt(Checkup *checkup, const TestGame *test, int number, uint64_t seed,
                         Forfeit *forfeit)
{
    const SubhuntRules board = checkup->plan->board;
    SubhuntRules rules = test == &ordinary_game ? board : test->rules;
    rules.size = rules.size == CONTEST_SIZE ? board.size : rules.size;
    rules.turn_limit = SUBHUNT_TOURNAMENT_TURN_LIMIT;
    while (test->lost_at_once && !opens_with_a_win(rules, seed)) {
        seed++;
    }
    const Seat seat = test->lost_at_once || number % 2 != 0 ? SEAT_SECOND : SEAT_FIRST;
    SeatHolder seats[SEAT_COUNT] = {{.player = &player_classic}, {.player = &player_classic}};
    seats[seat] = (SeatHolder){.bot = &checkup->bot};
    Match match;
    match_start(&match, rules, seed);
    bot_match_play(&match, seats, NULL, forfeit);
    return match_result(&match, seat) == RESULT_WIN;
}

static bool play_bulls(Bot *bot, const TestGame *test, BullsRules usual, uint64_t seed,
                       Forfeit *forfeit)
{
    BullsRules rules = test == &ordinary_game ? usual : test->bulls;
    rules.repeats = usual.repeats;
    rules.no_leading_zero = usual.no_leading_zero;
    Rng rng = rng_stream(seed, 0);
    const BullsCode secret = bulls_secret_draw(rules, &rng);
    BullsBotGame game;
    bulls_bot_play(bot, rules, &secret, rng_derive(seed, 1), &game);
    *forfeit = game.forfeit;
    return game.guesses > 0;
}

/* False if the bot failed, which has then been told. */
static bool play(Checkup *checkup, const TestGame *test, int number, int *wins)
{
    Bot *bot = &checkup->bot;
    const Grade grade = test == &ordinary_game ? GRADE_FAIL : GRADE_WARN;
    const uint64_t seed = rng_derive(checkup->plan->seed, (uint64_t)number);
    Forfeit forfeit;
    checkup->trace.add_key = test->add_key;
    const bool ready = bot_begin_game(bot);
    buffer_clear(&checkup->trace.transcript);
    buffer_clear(&bot->link.log);
    if (!ready) {
        forfeit = bot->forfeit;
    } else if (checkup->plan->game == CHECK_BULLS) {
        *wins += play_bulls(bot, test, checkup->plan->bulls, seed, &forfeit);
    } else {
        *wins += play_subhunt(checkup, test, number, seed, &forfeit);
    }

    if (forfeit.cause != FORFEIT_NONE) {
        add_finding(checkup, test->check, grade, diagnosis_forfeit_advice(forfeit.cause),
                    "It forfeits when it plays %s. It %s", test->what, forfeit.detail);
    } else if (!bot->link.running) {
        add_finding(
            checkup, test->check, grade,
            "Answer OVER with NEW, and go on until BYE. Otherwise it is restarted for every game.",
            "It does not ask for the next game when it plays %s. It %s", test->what,
            bot->forfeit.detail);
    }
    return bot->link.running;
}

static bool check_start(Checkup *checkup)
{
    if (checkup->plan->problem) {
        Finding *finding = begin_finding(checkup, "start", GRADE_FAIL, "");
        error_set(&finding->detail, "It would be set aside: %s", checkup->plan->problem);
        finding->log = checkup->plan->build_errors;
        end_finding(checkup, finding);
        return false;
    }
    Error unused;
    const Nanoseconds start = clock_now();
    if (!bot_open(&checkup->bot, &unused)) {
        add_finding(checkup, "start", GRADE_FAIL,
                    diagnosis_start_advice(checkup->bot.forfeit.cause,
                                           launch_has_sandbox(&checkup->bot.launch)),
                    "It does not start. It %s", checkup->bot.forfeit.detail);
        return false;
    }
    add_finding(checkup, "start", GRADE_PASS, "", "It starts, and says NEW after %.0f ms",
                (double)(clock_now() - start) / (double)MILLISECOND);
    return true;
}

static bool check_ordinary_games(Checkup *checkup)
{
    const int games = checkup->plan->games;
    int wins = 0;
    Buffer first = {0};
    bool ok = true;
    const Nanoseconds start = clock_now();
    for (int number = 0; ok && number < games; number++) {
        ok = play(checkup, &ordinary_game, number, &wins);
        if (number == 0) {
            buffer_print(&first, "%s", buffer_string(&checkup->trace.transcript));
        }
    }
    checkup->game_time = (clock_now() - start) / games;
    if (ok) {
        const bool bulls = checkup->plan->game == CHECK_BULLS;
        add_finding(checkup, "games", bulls && wins < games ? GRADE_WARN : GRADE_PASS, "",
                    "It plays %d game%s by the rules, and %s %d", games, text_plural(games),
                    bulls ? "finds the secret in" : "beats classic in", wins);
        ok = play(checkup, &ordinary_game, 0, &wins);
    }
    if (ok && strcmp(buffer_string(&first), buffer_string(&checkup->trace.transcript)) == 0) {
        add_finding(checkup, "repeatable", GRADE_PASS, "",
                    "It plays the same game in the same way again");
    } else if (ok) {
        add_finding(
            checkup, "repeatable", GRADE_WARN,
            "Seed your random generator from the seed key of START, and carry nothing over between "
            "games.",
            "It plays the same game in another way the second time, so --seed cannot repeat a run");
    }
    buffer_free(&first);
    return ok;
}

static void check_other_games(Checkup *checkup)
{
    const bool bulls = checkup->plan->game == CHECK_BULLS;
    for (size_t i = 0; i < COUNT_OF(unusual_games) && !interrupt_seen(); i++) {
        const TestGame *test = &unusual_games[i];
        int wins = 0;
        if ((bulls ? test->bulls.digits : test->rules.size) > 0 && play(checkup, test, 0, &wins)) {
            add_finding(checkup, test->check, GRADE_PASS, "", "It plays %s", test->what);
        }
    }
}

static void check_move_time(Checkup *checkup)
{
    const double slowest_ms = (double)checkup->trace.slowest_move / (double)MILLISECOND;
    const int allowed_ms = checkup->plan->times.move_ms;
    const double game_ms = (double)checkup->game_time / (double)MILLISECOND;
    if (checkup->plan->game == CHECK_BULLS && game_ms > BOT_CLASS_GAME_MS) {
        add_finding(
            checkup, "pace", GRADE_WARN, "",
            "It takes %.0f ms a game, and %.1f of the %d allowed for its slowest answer. In "
            "a class it has %d ms a game by default, so it may run out of time",
            game_ms, slowest_ms, allowed_ms, BOT_CLASS_GAME_MS);
        return;
    }
    const bool close = 2 * slowest_ms > allowed_ms;
    add_finding(checkup, "pace", close ? GRADE_WARN : GRADE_PASS, "",
                "Its slowest answer takes %.1f of the %d ms allowed%s", slowest_ms, allowed_ms,
                close ? ", so on a busy machine it may forfeit" : "");
}

bool checkup_run(const CheckupPlan *plan, FILE *text, CheckupResult *result, Error *error)
{
    result->count = 0;
    Checkup checkup = {.plan = plan, .text = text, .result = result};
    checkup.bot = (Bot){.launch = plan->launch,
                        .game = plan->game == CHECK_BULLS ? "bulls" : "subhunt",
                        .times = plan->times,
                        .trace = &checkup.trace};
    if (check_start(&checkup) && check_ordinary_games(&checkup)) {
        check_other_games(&checkup);
        check_move_time(&checkup);
    }
    const bool running = checkup.bot.link.running;
    if (!bot_close(&checkup.bot)) {
        add_finding(&checkup, "bye", GRADE_WARN, "",
                    "It does not end on BYE or at the end of its input, and has to be killed");
    } else if (running) {
        add_finding(&checkup, "bye", GRADE_PASS, "",
                    "It ends by itself after BYE and the end of its input");
    }
    buffer_free(&checkup.trace.transcript);
    return bot_check_resources(&checkup.bot, error);
}
