#include "sim/bots/checkup.h"

#include "bots/bot_match.h"
#include "os/interrupt.h"
#include "sim/bots/bulls_bot.h"
#include "subhunt/roster.h"
#include "subhunt/runner.h"

#include <string.h>

/* Stands for the size of the board in the plan. */
enum { CONTEST_SIZE = SUBHUNT_MAX_SIZE + 1 };

enum { SHOWN_LINES = 6, SHOWN_LINE_SIZE = 160 };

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
    Report *report;
    CheckupResult *result;
    BotTrace trace;
    Bot bot;
} Checkup;

static void show_last_lines(Report *report, const char *heading, Span text)
{
    Span lines[SHOWN_LINES];
    size_t count = 0;
    for (Span line; span_next_word(&text, "\r\n", &line);) {
        if (!bot_is_own_note(line)) {
            lines[count++ % SHOWN_LINES] = line;
        }
    }
    if (count > 0) {
        report_say(report, "         %s", heading);
    }
    for (size_t i = count - MIN(count, SHOWN_LINES); i < count; i++) {
        char shown[SHOWN_LINE_SIZE];
        span_copy_printable(lines[i % SHOWN_LINES], shown, sizeof shown);
        report_say(report, "           %s", shown);
    }
}

/* With advice come the lines that led up to the finding. `check` is its name in the JSON. */
PRINTF_LIKE(5, 6)
static void add_finding(Checkup *checkup, const char *check, Severity severity, const char *advice,
                        const char *format, ...)
{
    static const char *const verdicts[] = {"ok", "warning", "problem"};
    if (interrupt_seen() || !bot_check_resources(&checkup->bot, &(Error){""})) {
        return;
    }
    Error text;
    FORWARD_FORMAT(format, error_vset, &text);

    Report *report = checkup->report;
    report_say(report, "%-8s %s", verdicts[severity], text.text);
    if (advice[0] != '\0') {
        if (!checkup->bot.link.running) {
            show_last_lines(report, "The last lines (< to it, > from it):",
                            buffer_span(&checkup->trace.transcript));
            show_last_lines(report, "The end of its stderr:", buffer_span(&checkup->bot.link.log));
        }
        report_say(report, "         %s", advice);
    }
    fflush(stdout);

    CheckupResult *result = checkup->result;
    if (severity > result->worst) {
        result->worst = severity;
        result->gravest = text;
    }
    json_array_append_new(result->findings,
                          json_pack("{s:s, s:s, s:s, s:s}", "check", check, "verdict",
                                    verdicts[severity], "text", text.text, "advice", advice));
}

static const char *advice_for(const Bot *bot, ForfeitCause cause)
{
    if (cause == FORFEIT_TIMEOUT && !bot->silent) {
        return "End each line with a newline.";
    }
    static const char *const advice[FORFEIT_CAUSE_COUNT] = {
        [FORFEIT_START] =
            "It started the first time, so look for what an earlier copy left behind.",
        [FORFEIT_CRASH] = "Run it by hand and type the lines that start with <, to see it end.",
        [FORFEIT_TIMEOUT] =
            "End each line with a newline and flush your output. If it is just slow, "
            "raise --move-time.",
        [FORFEIT_MALFORMED] = "Write one request for each line that you read, and nothing else. "
                              "Debugging output belongs on stderr.",
        [FORFEIT_ILLEGAL] = "Keep to the limits that START gives, and write one request for each "
                            "line that you read.",
        [FORFEIT_QUIT] = "To give up one game, say SURRENDER.",
        [FORFEIT_MEMORY] = "Keep less, and free what an earlier game used, or raise --bot-memory.",
        [FORFEIT_PROCESSES] = "Start fewer, and wait for those that have ended.",
    };
    return advice[cause];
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
    const Severity severity = test == &ordinary_game ? FINDING_PROBLEM : FINDING_WARNING;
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
        add_finding(checkup, test->check, severity, advice_for(bot, forfeit.cause),
                    "It forfeits when it plays %s. It %s", test->what, forfeit.detail);
    } else if (!bot->link.running) {
        add_finding(
            checkup, test->check, severity,
            "Answer OVER with NEW, and go on until BYE. Otherwise it is restarted for every game.",
            "It does not ask for the next game when it plays %s. It %s", test->what,
            bot->forfeit.detail);
    }
    return bot->link.running;
}

static const char *advice_on_starting(const Bot *bot)
{
    if (bot->silent) {
        return "A bot must answer HELLO with NEW, and flush its output after every line: "
               "print(..., flush=True) in Python, or fflush(stdout) in C.";
    }
    if (bot->link.process.excess != EXCESS_NONE) {
        return advice_for(bot, bot->forfeit.cause);
    }
    return launch_has_sandbox(&bot->launch)
               ? "It must answer HELLO with NEW. In the sandbox it has only its own files and the "
                 "programs in /usr, and can write only to /tmp."
               : "Run the command by hand and type the line that starts with <. It must answer "
                 "NEW.";
}

static bool check_start(Checkup *checkup)
{
    if (checkup->plan->problem) {
        add_finding(checkup, "start", FINDING_PROBLEM, "", "It does not start: %s",
                    checkup->plan->problem);
        return false;
    }
    Error unused;
    const Nanoseconds start = clock_now();
    if (!bot_open(&checkup->bot, &unused)) {
        add_finding(checkup, "start", FINDING_PROBLEM, advice_on_starting(&checkup->bot),
                    "It does not start. It %s", checkup->bot.forfeit.detail);
        return false;
    }
    add_finding(checkup, "start", FINDING_OK, "", "It starts, and says NEW after %.0f ms",
                (double)(clock_now() - start) / (double)MILLISECOND);
    return true;
}

static bool check_ordinary_games(Checkup *checkup)
{
    const int games = checkup->plan->games;
    int wins = 0;
    Buffer first = {0};
    bool ok = true;
    for (int number = 0; ok && number < games; number++) {
        ok = play(checkup, &ordinary_game, number, &wins);
        if (number == 0) {
            buffer_print(&first, "%s", buffer_string(&checkup->trace.transcript));
        }
    }
    if (ok) {
        const bool bulls = checkup->plan->game == CHECK_BULLS;
        add_finding(checkup, "games", bulls && wins < games ? FINDING_WARNING : FINDING_OK, "",
                    "It plays %d game%s by the rules, and %s %d", games, text_plural(games),
                    bulls ? "finds the secret in" : "beats classic in", wins);
        ok = play(checkup, &ordinary_game, 0, &wins);
    }
    if (ok && strcmp(buffer_string(&first), buffer_string(&checkup->trace.transcript)) == 0) {
        add_finding(checkup, "repeatable", FINDING_OK, "",
                    "It plays the same game in the same way again");
    } else if (ok) {
        add_finding(
            checkup, "repeatable", FINDING_WARNING,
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
            add_finding(checkup, test->check, FINDING_OK, "", "It plays %s", test->what);
        }
    }
}

static void check_move_time(Checkup *checkup)
{
    const double slowest_ms = (double)checkup->trace.slowest_move / (double)MILLISECOND;
    const int allowed_ms = checkup->plan->times.move_ms;
    const bool close = 2 * slowest_ms > allowed_ms;
    add_finding(checkup, "pace", close ? FINDING_WARNING : FINDING_OK, "",
                "Its slowest answer takes %.1f of the %d ms allowed%s", slowest_ms, allowed_ms,
                close ? ", so on a busy machine it may forfeit" : "");
}

bool checkup_run(const CheckupPlan *plan, Report *report, CheckupResult *result, Error *error)
{
    *result = (CheckupResult){.findings = json_array()};
    Checkup checkup = {.plan = plan, .report = report, .result = result};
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
        add_finding(&checkup, "bye", FINDING_WARNING, "",
                    "It does not end on BYE or at the end of its input, and has to be killed");
    } else if (running) {
        add_finding(&checkup, "bye", FINDING_OK, "",
                    "It ends by itself after BYE and the end of its input");
    }
    buffer_free(&checkup.trace.transcript);
    return bot_check_resources(&checkup.bot, error);
}
