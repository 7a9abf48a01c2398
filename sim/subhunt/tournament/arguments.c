#include "sim/subhunt/tournament/arguments.h"

#include "base/number.h"
#include "sim/jobs/team_options.h"
#include "sim/subhunt/board_options.h"

enum { DEFAULT_GAMES = 1000, DEFAULT_LEAGUE_GAMES = 100, DEFAULT_SPRT_GAMES = 1000000 };

static bool parse_sprt(const Option *option, const char *text, Error *error)
{
    Settings *settings = option->target;
    Sprt *sprt = &settings->sprt;
    Span low;
    Span high;
    span_cut(span_of(text), ',', &low, &high);
    settings->has_sprt = number_parse_double(span_trim(low), -MAX_SPRT_ELO, MAX_SPRT_ELO,
                                             &sprt->elo0) == NUMBER_OK &&
                         number_parse_double(span_trim(high), -MAX_SPRT_ELO, MAX_SPRT_ELO,
                                             &sprt->elo1) == NUMBER_OK &&
                         sprt->elo0 < sprt->elo1;
    return settings->has_sprt ||
           error_set(error, "expected two Elo values from %g to %g, the lower first, as in 0,10",
                     -MAX_SPRT_ELO, MAX_SPRT_ELO);
}

static bool parse_source(const Option *option, const char *text, Error *error)
{
    const char **source = option->target;
    const bool first = *source == NULL;
    *source = text;
    return first ||
           error_set(error, "give one folder or archive; --extend can add another afterwards");
}

static bool parse_retire(const Option *option, const char *text, Error *error)
{
    RetireList *list = option->target;
    if (list->count == MAX_PLAYING) {
        return error_set(error, "at most %d can retire at once", MAX_PLAYING);
    }
    list->names[list->count++] = text;
    return true;
}

/* `given` says by StoreMode which of the three options there were. */
static void set_mode(TournamentArguments *arguments, const bool *given)
{
    int count = 0;
    for (StoreMode mode = STORE_OVERWRITE; mode <= STORE_EXTEND; mode++) {
        count += given[mode];
        arguments->mode = given[mode] ? mode : arguments->mode;
    }
    if (count > (arguments->run.out ? 1 : 0)) {
        program_warn("give one of --resume, --extend and --overwrite, and with it --out DIR");
        program_exit(STATUS_USAGE);
    }
}

/* Whatever the command line does not give keeps its value in the settings. */
static void parse_over(TournamentArguments *arguments, int argc, char **argv)
{
    Settings *settings = &arguments->settings;
    EntrantOptions *entrants = &arguments->entrants;
    bool modes[STORE_EXTEND + 1] = {0};
    const Option options[] = {
        option_text("players", "A,B", &entrants->players,
                    "built-in players, or none (default " DEFAULT_PLAYERS "; with --sprt, none)"),
        bot_option(&entrants->bots),
        option_custom("bots", "PATH", &entrants->source, parse_source,
                      "build and enter each submission in this folder or archive"),
        option_custom("retire", "NAME", &entrants->retire, parse_retire,
                      "this entrant plays no more; may be repeated"),
        option_int64("games", "N", &settings->games_per_pair, 1, MAX_GAMES_PER_PAIR,
                     "for each pair; 1000, or 100 with --bots, or up to a million with --sprt"),
        option_text("gauntlet", "NAME", &entrants->gauntlet, "play only the pairs with this one"),
        option_custom("sprt", "ELO0,ELO1", settings, parse_sprt,
                      "stop once it is clear which of these the first of two players leads by"),
        bot_move_time_option(&settings->times),
        bot_start_time_option(&settings->times),
        bot_sandbox_option(&settings->confinement),
        bot_no_sandbox_option(&settings->confinement),
        bot_memory_option(&settings->confinement),
        board_size_option(&settings->rules),
        board_win_option(&settings->rules),
        option_flag("resume", &modes[STORE_RESUME], "go on with the tournament in --out"),
        option_flag("extend", &modes[STORE_EXTEND],
                    "the same, with new or changed entries, and more --games"),
        {0},
    };
    const Command command = {
        .name = "hunch-sim tournament",
        .summary = "Play Submarine Hunter between built-in players and your own bots, and rate\n"
                   "them. The same seed gives the same games for any number of jobs.",
        .examples = "  hunch-sim tournament --games 10000 --out report\n"
                    "  hunch-sim tournament --bot mine='python3 bot.py' --gauntlet mine\n"
                    "  hunch-sim tournament --bot new=./new --bot old=./old --sprt 0,10\n"
                    "  hunch-sim tournament --bots class.zip --out contest\n"
                    "  hunch-sim tournament --extend --out contest\n"
                    "  hunch-sim tournament --resume --out report\n",
        .options = options,
    };
    entrants->bots.count = 0;
    entrants->retire.count = 0;
    entrants->source = NULL;
    team_options_parse(&arguments->run, &command, argc, argv);
    arguments->run.accumulates = true;
    modes[STORE_OVERWRITE] = arguments->run.overwrite;
    set_mode(arguments, modes);
}

void arguments_parse(TournamentArguments *arguments, int argc, char **argv)
{
    Settings *settings = &arguments->settings;
    settings->rules = subhunt_default_rules();
    settings->rules.turn_limit = SUBHUNT_TOURNAMENT_TURN_LIMIT;
    settings->times = bot_default_times();
    parse_over(arguments, argc, argv);
    settings->seed = arguments->run.seed.value;
    if (settings->games_per_pair == 0) {
        const int usual = arguments->entrants.source ? DEFAULT_LEAGUE_GAMES : DEFAULT_GAMES;
        settings->games_per_pair = settings->has_sprt ? DEFAULT_SPRT_GAMES : usual;
    }
}

void arguments_override(TournamentArguments *arguments, int argc, char **argv)
{
    /* --sandbox would refuse a stored --no-sandbox as if both had been given. */
    SandboxChoice *sandbox = &arguments->settings.confinement.sandbox;
    const SandboxChoice stored = *sandbox;
    *sandbox = SANDBOX_DEFAULT;
    parse_over(arguments, argc, argv);
    *sandbox = *sandbox == SANDBOX_DEFAULT ? stored : *sandbox;
    if (arguments->run.seed.given) {
        arguments->settings.seed = arguments->run.seed.value;
    }
}
