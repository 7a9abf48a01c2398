#include "sim/bulls/solve/request.h"

#include "base/number.h"
#include "cli/rules_options.h"
#include "os/sandbox/sandbox.h"
#include "sim/jobs/team_options.h"

#include <inttypes.h>
#include <string.h>

enum {
    ALL_SECRETS_MAX_DIGITS = 6,
    ALL_SECRETS_MAX = 151200,
    DEFAULT_SAMPLE = 1000,
    CLASS_SAMPLE = 500,
    LEAST_TOTAL_SECONDS = 30,
    MAX_TOTAL_SECONDS = 1000000,
    MAX_SAMPLE = 10000000,
    MAX_POPULATION = 100000,
};

static bool parse_digit_count(Span text, int *digits)
{
    return number_parse_int(text, BULLS_MIN_DIGITS, BULLS_MAX_DIGITS, digits) == NUMBER_OK;
}

static bool parse_digits(const Option *option, const char *text, Error *error)
{
    DigitRange *range = option->target;
    Span first;
    Span last;
    range->is_range = span_cut(span_of(text), '-', &first, &last);
    return (parse_digit_count(first, &range->first) &&
            parse_digit_count(range->is_range ? last : first, &range->last) &&
            range->first <= range->last) ||
           error_set(error, "expected a whole number from %d to %d, or a range such as 3-6",
                     BULLS_MIN_DIGITS, BULLS_MAX_DIGITS);
}

static bool add_heuristic(HeuristicList *list, Span name, Error *error)
{
    int index = 0;
    if (!heuristic_find(name, &index, error)) {
        return false;
    }
    for (int i = 0; i < list->count; i++) {
        if (list->indexes[i] == index) {
            return error_set(error, "%s is named twice", heuristic_at(index)->name);
        }
    }
    list->indexes[list->count++] = index;
    return true;
}

static bool parse_heuristics(const Option *option, const char *text, Error *error)
{
    Span rest = span_of(text);
    for (bool more = true; more;) {
        Span name;
        more = span_cut(rest, ',', &name, &rest);
        if (!add_heuristic(option->target, span_trim(name), error)) {
            return false;
        }
    }
    return true;
}

static void describe_heuristics(const Option *option, char *out, size_t size)
{
    (void)option;
    for (int i = 0; i < heuristic_count(); i++) {
        text_append(out, size, "%s%s", i > 0 ? ", " : "", heuristic_at(i)->name);
    }
    text_append(out, size, "; default all");
}

static bool parse_games(const Option *option, const char *text, Error *error)
{
    int *games = option->target;
    *games = GAMES_ALL;
    return span_is(span_of(text), "all") ||
           number_parse_int(span_of(text), 1, MAX_SAMPLE, games) == NUMBER_OK ||
           error_set(error, "expected all, or a whole number from 1 to %d", MAX_SAMPLE);
}

static bool parse_total_time(const Option *option, const char *text, Error *error)
{
    return number_parse_int(span_of(text), 1, MAX_TOTAL_SECONDS, option->target) == NUMBER_OK ||
           error_set(error, "expected a whole number from 1 to %d", MAX_TOTAL_SECONDS);
}

static bool parse_class(const Option *option, const char *text, Error *error)
{
    const char **path = option->target;
    const bool first = *path == NULL;
    *path = text;
    return first || error_set(error, "give one folder or archive; a later run with the same --out "
                                     "can add another");
}

SolverSettings solve_solver_settings(const SolveRequest *request, int digits)
{
    const bool has_opening = request->opening.text[0] != '\0';
    return (SolverSettings){.rules = solve_rules(request, digits),
                            .simd = request->simd,
                            .seed = request->run.seed.value,
                            .candidates_only = request->candidates_only,
                            .exhaustive = request->games == GAMES_ALL,
                            .opening = has_opening ? packed_from_code(&request->opening) : 0};
}

int solve_total_seconds(const SolveRequest *request)
{
    const Nanoseconds usual =
        MILLISECOND * BOT_CLASS_GAME_MS * solve_game_count(request, request->digits.first);
    return request->total_seconds > 0 ? request->total_seconds
                                      : MAX((int)(usual / SECOND), LEAST_TOTAL_SECONDS);
}

TreeTarget solve_tree_target(const SolveRequest *request)
{
    return (TreeTarget){.path = request->tree_path,
                        .rules = solve_loosest_rules(request, request->digits.first),
                        .candidates_only = request->candidates_only,
                        .opening = request->opening,
                        .overwrite = request->run.overwrite};
}

bool solve_offer_tree(const SolveRequest *request, const Tree *tree, const Tally *tally,
                      bool *written, Error *error)
{
    const TreeTarget target = solve_tree_target(request);
    if (!tree_target_offer(&target, tree, tally, written, error)) {
        return false;
    }
    Tally kept;
    if (!*written && tree_target_read(&target, &kept)) {
        program_warn("%s keeps its better tree, with a total of %" PRId64 " and a worst case of "
                     "%d. --overwrite replaces it",
                     target.path, tally_total(&kept), tally_worst(&kept));
    }
    return true;
}

int solve_sample_size(const SolveRequest *request, int digits)
{
    if (request->games == GAMES_BY_SIZE && request->class_path) {
        return CLASS_SAMPLE;
    }
    if (request->games == GAMES_BY_SIZE) {
        const bool many = bulls_secret_count(solve_rules(request, digits)) > ALL_SECRETS_MAX;
        return many || digits > ALL_SECRETS_MAX_DIGITS ? DEFAULT_SAMPLE : 0;
    }
    return MAX(request->games, 0);
}

int solve_game_count(const SolveRequest *request, int digits)
{
    const int sample_size = solve_sample_size(request, digits);
    return sample_size > 0 ? sample_size : candidates_count(solve_rules(request, digits));
}

static uint64_t mix_text(uint64_t seed, const char *text)
{
    for (size_t i = 0, length = strlen(text); i <= length; i++) {
        seed = rng_derive(seed, (unsigned char)text[i]);
    }
    return seed;
}

uint64_t solve_secrets_seed(const SolveRequest *request, int digits)
{
    const BotList *bots = &request->bots;
    uint64_t seed = request->run.seed.value;
    /* Under one seed, the secrets of a small game show roughly where those of the next lie. */
    if (bots->count > 0 && request->digits.is_range) {
        seed = rng_derive(seed, (uint64_t)digits);
    }
    /* A lone bot has no rival to hide from it, and its versions should meet the same secrets. */
    for (int i = 0; bots->count > 1 && i < bots->count; i++) {
        seed = mix_text(mix_text(seed, bots->items[i].name), bots->items[i].command);
    }
    return seed;
}

/* A tree and a population each need one size, and every secret of it. */
static bool check_whole_game(const SolveRequest *request, const char *option, Error *error)
{
    if (request->digits.is_range) {
        return error_set(error, "%s needs one digit count, not a range", option);
    }
    return solve_sample_size(request, request->digits.first) == 0 ||
           error_set(error, "%s needs every secret, not a sample: use --games all", option);
}

static bool check_bots(const SolveRequest *request, Error *error)
{
    for (int i = 0; i < request->heuristics.count; i++) {
        const char *name = heuristic_at(request->heuristics.indexes[i])->name;
        if (bot_list_find(&request->bots, name)) {
            return error_set(error, "a built-in solver is called %s: give the bot another name",
                             name);
        }
    }
    const bool restricted = request->candidates_only || request->opening.text[0] != '\0';
    if (request->bots.count > 0 && request->tree_path && restricted) {
        return error_set(error, "--opening and --candidates-only bind no bot, so with --bot they "
                                "take no --tree");
    }
    return !solve_has_bots(request) || request->population == 0 ||
           error_set(error, "--population is made of built-in solvers, and takes no bots");
}

static bool check_class(const SolveRequest *request, Error *error)
{
    if (!request->class_path) {
        return request->total_seconds == 0 ||
               error_set(error, "--total-time is for the entries of --bots");
    }
    if (request->digits.is_range) {
        return error_set(error, "--bots needs one digit count, not a range");
    }
    return !request->tree_path ||
           error_set(error, "--bots writes no --tree; for one bot's strategy use --bot");
}

/* `text` may be NULL. */
static bool read_opening(SolveRequest *request, const char *text, Error *error)
{
    if (!text) {
        return true;
    }
    if (request->digits.first != request->digits.last) {
        return error_set(error, "--opening needs one digit count, not a range");
    }
    Error cause;
    if (!bulls_guess_parse(request->rules, span_trim(span_of(text)), &request->opening, &cause)) {
        return error_set(error, "--opening is no guess for %s: %s",
                         bulls_rules_describe(request->rules).text, cause.text);
    }
    return !request->candidates_only || bulls_is_secret(request->rules, &request->opening) ||
           error_set(error, "--opening cannot be the secret, which --candidates-only asks of it");
}

static bool check(SolveRequest *request, const char *opening, Error *error)
{
    if (!kernel_select(request->simd)) {
        return error_set(error, "--simd avx2: this CPU has no AVX2; use auto or scalar");
    }
    const BullsRules largest = solve_rules(request, request->digits.last);
    return bulls_rules_check(largest, error) && candidates_fit(largest, error) &&
           read_opening(request, opening, error) && check_class(request, error) &&
           check_bots(request, error) &&
           tree_file_check_options(request->tree_path, &request->run, error) &&
           (!request->tree_path || check_whole_game(request, "--tree", error)) &&
           (request->population == 0 || check_whole_game(request, "--population", error));
}

/* A population is made from the solvers that weigh their guesses. */
static void choose_default_heuristics(SolveRequest *request)
{
    for (int i = 0; i < heuristic_count(); i++) {
        if (request->population == 0 || heuristic_at(i)->cost) {
            request->heuristics.indexes[request->heuristics.count++] = i;
        }
    }
}

/* Works out what the options leave open, and ends the program if they do not fit together. */
static void settle(SolveRequest *request, const RulesOptions *game, const char *opening)
{
    request->run.accumulates = request->class_path != NULL;
    request->rules = game->rules;
    request->rules.digits = request->digits.first;
    request->loosest_repeats =
        solve_has_bots(request) && !game->repeats_given ? REPEATS_GUESSES : game->rules.repeats;
    if (request->heuristics.count == 0) {
        request->tree_of_bot = request->tree_path && request->bots.count > 0;
        choose_default_heuristics(request);
    }
    Error error;
    if (!check(request, opening, &error)) {
        program_exit(program_misused(&error));
    }
    if (request->confinement.sandbox == SANDBOX_ON && !sandbox_check(&error)) {
        program_exit(program_fail(&error));
    }
}

void solve_request_parse(SolveRequest *request, int argc, char **argv)
{
    static const char *const simd_names[] = {"auto", "scalar", "avx2", NULL};
    *request = (SolveRequest){.digits = {BULLS_DEFAULT_DIGITS, BULLS_DEFAULT_DIGITS, false},
                              .times = bot_default_times()};
    int simd = SIMD_AUTO;
    const char *opening = NULL;
    RulesOptions game;
    Option solvers = option_custom("solver", "A,B", &request->heuristics, parse_heuristics,
                                   "the solvers to run");
    solvers.describe = describe_heuristics;
    const Option options[] = {
        option_custom("digits", "N", &request->digits, parse_digits,
                      "digits in a secret, or a range such as 3-6 (1 to 10; default 4)"),
        rules_options(&game, REPEATS_NONE),
        solvers,
        option_text("opening", "CODE", &opening, "the first guess of every built-in solver"),
        option_flag("candidates-only", &request->candidates_only,
                    "the built-in solvers guess only codes that may be the secret"),
        bot_option(&request->bots),
        option_custom("bots", "PATH", &request->class_path, parse_class,
                      "build and rank each submission in this folder or archive; a later run with "
                      "the same --out updates its own students and keeps the others"),
        bot_move_time_option(&request->times),
        bot_start_time_option(&request->times),
        option_custom("total-time", "SECONDS", &request->total_seconds, parse_total_time,
                      "how long an entry may take for all its games; by default a quarter of a "
                      "second for each, and at least 30"),
        bot_sandbox_option(&request->confinement),
        bot_no_sandbox_option(&request->confinement),
        bot_memory_option(&request->confinement),
        option_custom("games", "N", &request->games, parse_games,
                      "play N random secrets, or all (default all up to 6 digits and 151,200 "
                      "secrets, then 1000; 500 with --bots); all also tries every guess, up to "
                      "1,000,000 codes"),
        option_int("population", "N", &request->population, 1, MAX_POPULATION,
                   "make N different variants of the solvers, and rank them"),
        option_text("tree", "FILE", &request->tree_path,
                    "write the strategy of the best solver, or with only --bot of the best bot; - "
                    "for stdout"),
        option_choice("simd", "PATH", &simd, simd_names, "the split kernel"),
        {0},
    };
    const Command command = {
        .name = "hunch-sim solve",
        .summary = "Play Bulls and Cows solvers against every secret, or against a sample, and\n"
                   "rank them by the guesses that they need.",
        .examples = "  hunch-sim solve --digits 5 --out report\n"
                    "  hunch-sim solve --alphabet RGBYOP --repeats all\n"
                    "  hunch-sim solve --symbols 6 --repeats all --opening 0012\n"
                    "  hunch-sim solve --solver entropy --tree entropy.tree\n"
                    "  hunch-sim solve --digits 1-10 --solver first,expected --out report\n"
                    "  hunch-sim solve --bot 'mine=python3 bot.py' --games 200\n"
                    "  hunch-sim solve --bots class.zip --out marks\n"
                    "  hunch-sim solve --population 2000 --out report\n",
        .options = options,
    };
    team_options_parse(&request->run, &command, argc, argv);
    request->simd = (Simd)simd;
    settle(request, &game, opening);
}
