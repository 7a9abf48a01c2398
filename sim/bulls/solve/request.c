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

TreeTarget solve_tree_target(const SolveRequest *request)
{
    TreeTarget target = {
        .path = request->tree_path, .rules = request->rules, .overwrite = request->run.overwrite};
    target.rules.repeats = request->loosest_repeats;
    return target;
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
    if (request->games == GAMES_BY_SIZE) {
        const bool many = bulls_secret_count(solve_rules(request, digits)) > ALL_SECRETS_MAX;
        return many || digits > ALL_SECRETS_MAX_DIGITS ? DEFAULT_SAMPLE : 0;
    }
    return MAX(request->games, 0);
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
    return request->bots.count == 0 || request->population == 0 ||
           error_set(error, "--population is made of built-in solvers, and takes no --bot");
}

static bool check(const SolveRequest *request, Error *error)
{
    if (!kernel_select(request->simd)) {
        return error_set(error, "--simd avx2: this CPU has no AVX2; use auto or scalar");
    }
    const BullsRules largest = solve_rules(request, request->digits.last);
    return bulls_rules_check(largest, error) && candidates_fit(largest, error) &&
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

void solve_request_parse(SolveRequest *request, int argc, char **argv)
{
    static const char *const simd_names[] = {"auto", "scalar", "avx2", NULL};
    *request = (SolveRequest){.digits = {BULLS_DEFAULT_DIGITS, BULLS_DEFAULT_DIGITS, false},
                              .times = bot_default_times()};
    int simd = SIMD_AUTO;
    RulesOptions game;
    Option solvers = option_custom("solver", "A,B", &request->heuristics, parse_heuristics,
                                   "the solvers to run");
    solvers.describe = describe_heuristics;
    const Option options[] = {
        option_custom("digits", "N", &request->digits, parse_digits,
                      "digits in a secret, or a range such as 3-6 (1 to 10; default 4)"),
        rules_options(&game, REPEATS_NONE),
        solvers,
        bot_option(&request->bots),
        bot_move_time_option(&request->times),
        bot_start_time_option(&request->times),
        bot_sandbox_option(&request->confinement),
        bot_no_sandbox_option(&request->confinement),
        bot_memory_option(&request->confinement),
        option_custom("games", "N", &request->games, parse_games,
                      "play N random secrets, or all (default all up to 6 digits and 151,200 "
                      "secrets, then 1000)"),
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
                    "  hunch-sim solve --solver entropy --tree entropy.tree\n"
                    "  hunch-sim solve --digits 1-10 --solver first,expected --out report\n"
                    "  hunch-sim solve --bot 'mine=python3 bot.py' --games 200\n"
                    "  hunch-sim solve --population 2000 --out report\n",
        .options = options,
    };
    team_options_parse(&request->run, &command, argc, argv);
    request->simd = (Simd)simd;
    request->rules = game.rules;
    request->rules.digits = request->digits.first;
    request->loosest_repeats =
        request->bots.count > 0 && !game.repeats_given ? REPEATS_GUESSES : game.rules.repeats;
    if (request->heuristics.count == 0) {
        request->tree_of_bot = request->tree_path && request->bots.count > 0;
        choose_default_heuristics(request);
    }
    Error error;
    if (!check(request, &error)) {
        program_exit(program_misused(&error));
    }
    if (request->confinement.sandbox == SANDBOX_ON && !sandbox_check(&error)) {
        program_exit(program_fail(&error));
    }
}
