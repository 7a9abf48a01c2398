/* hunch-sim analyse: ranks the guesses of one position by their exact totals. */
#include "bulls/advice/clues.h"
#include "bulls/answer.h"
#include "bulls/optimal/analysis.h"
#include "cli/rules_options.h"
#include "os/interrupt.h"
#include "report/progress.h"
#include "report/report.h"
#include "sim/commands.h"

enum {
    DEFAULT_TOP = 10,
    MAX_TOP = 1000,
    MAX_GUESSES = 100,
    WORK_UNIT = 1000000,
    DEFAULT_WORK = 5000,
    MAX_WORK = 1000000000,
    TABLE_MEBIBYTES = 1024,
};

/* They are read once the rule set is known. */
typedef struct {
    const char *texts[MAX_GUESSES];
    int count;
} GuessTexts;

typedef struct {
    RulesOptions game;
    char **answers; /* GUESS=BULLS,COWS, with NULL after the last */
    GuessTexts also;
    bool candidates_only;
    int top;
    int work; /* in millions */
    RunOptions run;
} AnalyseCommand;

static bool add_guess_text(const Option *option, const char *text, Error *error)
{
    GuessTexts *list = option->target;
    if (list->count == MAX_GUESSES) {
        return error_set(error, "at most %d guesses may be named", MAX_GUESSES);
    }
    list->texts[list->count++] = text;
    return true;
}

static bool has_digit_beyond(BullsRules rules, Span text)
{
    for (size_t i = 0; i < text.length && rules.alphabet[0] == '\0'; i++) {
        if (text.data[i] >= '0' + rules.symbols && text.data[i] <= '9') {
            return true;
        }
    }
    return false;
}

static bool read_guess(BullsRules rules, Span text, PackedCode *guess, Error *error)
{
    BullsCode code;
    if (!bulls_guess_parse(rules, span_trim(text), &code, error)) {
        if (has_digit_beyond(rules, text)) {
            error_set(error, "%s. --symbols counts from 0: for others, give --alphabet",
                      error->text);
        }
        return false;
    }
    *guess = packed_from_code(&code);
    return true;
}

static bool apply_answer(BullsRules rules, const char *text, Candidates *candidates, Error *error)
{
    Span code;
    Span answer;
    BullsScore score;
    PackedCode guess = 0;
    if (!span_cut(span_of(text), '=', &code, &answer) || !answer_parse(answer, &score)) {
        return error_set(error, "expected GUESS=BULLS,COWS, such as 0123=1,2");
    }
    if (!read_guess(rules, code, &guess, error)) {
        return false;
    }
    if (score.bulls + score.cows > rules.digits) {
        return error_set(error, "bulls and cows are %d at most, together", rules.digits);
    }
    const BullsCode played = packed_to_code(guess, rules.digits);
    if (!clues_is_possible(rules, &played, score)) {
        return error_set(error, "this answer can never occur: no secret gives it to that guess");
    }
    candidates_keep(candidates, guess, answer_from_score(score, rules.digits));
    return true;
}

static ExitStatus set_up(const AnalyseCommand *command, AnalysisRequest *request)
{
    Error error;
    const char *fatal = NULL;
    for (char **text = command->answers; *text; text++) {
        if (!apply_answer(request->rules, *text, &request->candidates, &error)) {
            error_set(&error, "'%.40s': %s", *text, error.text);
            return program_misused(&error);
        }
        fatal = !fatal && request->candidates.count == 0 ? *text : fatal;
    }
    for (int i = 0; i < command->also.count; i++) {
        const char *text = command->also.texts[i];
        if (!read_guess(request->rules, span_of(text), &request->also.codes[i], &error)) {
            error_set(&error, "--guess '%.40s': %s", text, error.text);
            return program_misused(&error);
        }
    }
    if (fatal) {
        error_set(&error, "no secret fits the answers up to %s, so one of them is wrong", fatal);
        return program_fail(&error);
    }
    for (int i = 0; request->candidates_only && i < command->also.count; i++) {
        if (!candidates_contain(request->candidates, request->also.codes[i])) {
            error_set(&error,
                      "--guess '%.40s' cannot be the secret, so --candidates-only rules it out",
                      command->also.texts[i]);
            return program_misused(&error);
        }
    }
    if (!analysis_fits(request->rules, request->candidates.count, request->work)) {
        error_set(&error, "--work %d is too little to look at %d guesses on %d candidates",
                  command->work, candidates_count(bulls_guess_rules(request->rules)),
                  request->candidates.count);
        return program_fail(&error);
    }
    return STATUS_DONE;
}

static BullsText guess_text(BullsRules rules, PackedCode guess)
{
    const BullsCode code = packed_to_code(guess, rules.digits);
    return bulls_code_text(rules, &code);
}

static json_t *report_guesses(Report *report, const AnalysisRequest *request,
                              const Analysis *analysis)
{
    static const Column columns[] = {{"guess", "Guess"},
                                     {"candidate", "Candidate"},
                                     {"total", "Total"},
                                     {"mean", "Mean"},
                                     {"proven", "Proven"}};
    Table table = {.columns = columns, .column_count = COUNT_OF(columns)};
    json_t *list = json_array();
    for (size_t i = 0; i < analysis->guesses.count; i++) {
        const RatedGuess *rated = &analysis->guesses.items[i];
        const BullsText guess = guess_text(request->rules, rated->guess);
        table_add_text(&table, guess.text);
        table_add_text(&table, rated->candidate ? "yes" : "no");
        table_add_int(&table, rated->total);
        table_add_double(&table, (double)rated->total / request->candidates.count, 4);
        table_add_text(&table, rated->proven ? "yes" : "no");
        json_array_append_new(list, json_pack("{s:s, s:b, s:i, s:b}", "guess", guess.text,
                                              "candidate", rated->candidate, "total", rated->total,
                                              "proven", rated->proven));
    }
    report_table(report, "guesses", &table);
    return list;
}

static json_t *report_analysis(Report *report, const AnalyseCommand *command,
                               const AnalysisRequest *request, const Analysis *analysis)
{
    const ShortText rules = bulls_rules_describe(request->rules);
    const int count = request->candidates.count;
    const RatedGuess *best = analysis->guesses.items;
    const char *const kind = command->answers[0] ? "guess" : "opening";
    report_title(report, "The best %s for %s%s", command->answers[0] ? "guesses" : "openings",
                 rules.text, request->candidates_only ? ", guessing only candidates" : "");
    report_subject(report, "%s, %s", bulls_game_name(request->rules), rules.text);
    ShortText position = {""};
    for (char **answer = command->answers; *answer; answer++) {
        text_append(position.text, sizeof position.text, "%s %s",
                    answer == command->answers ? " after" : "", *answer);
    }
    report_finding(report, "With %d candidate%s%s, the best %s%s is %s, for a total of %d.", count,
                   text_plural(count), position.text, kind,
                   analysis->complete ? "" : " that was found",
                   guess_text(request->rules, best->guess).text, best->total);
    report_say(report, "%d candidate%s. A total counts the guesses from here on, over all of them.",
               count, text_plural(count));
    json_t *guesses = report_guesses(report, request, analysis);
    if (!analysis->complete) {
        report_say(report,
                   "%s before the search was done. A total that is not proven may be too high, and "
                   "a better guess may be missing.",
                   interrupt_seen() ? "It was interrupted" : "The budget of --work ran out");
    }
    return rules_json(request->rules,
                      json_pack("{s:i, s:b, s:b, s:i, s:o}", "candidates", count, "candidates_only",
                                request->candidates_only, "complete", analysis->complete, "work",
                                command->work, "guesses", guesses));
}

typedef struct {
    Progress progress;
    int budget;
} AnalysisProgress;

static bool keep_going(void *context, int64_t work)
{
    AnalysisProgress *shown = context;
    progress_bar(&shown->progress, "of --work", MIN(work / WORK_UNIT, shown->budget),
                 shown->budget);
    return !interrupt_seen();
}

static ExitStatus run(const AnalyseCommand *command, AnalysisRequest request)
{
    Error error;
    Report report;
    Analysis analysis;
    AnalysisProgress shown = {progress_start(command->run.quiet), command->work};
    request.keep_going = keep_going;
    request.context = &shown;
    interrupt_catch();
    const bool done = report_open(&report, &command->run, "analyse", &error) &&
                      analysis_run(&request, &analysis, &error);
    progress_clear(&shown.progress);
    if (!done) {
        return program_fail(&error);
    }
    json_t *summary = report_analysis(&report, command, &request, &analysis);
    free(analysis.guesses.items);
    return report_finish(&report, summary);
}

static ExitStatus analyse(const AnalyseCommand *command)
{
    Error error;
    const BullsRules rules = command->game.rules;
    if (!candidates_fit(rules, &error)) {
        return program_fail(&error);
    }
    if (!candidates_fit(bulls_guess_rules(rules), &error)) {
        error_set(&error, "these rules have %lld guesses, too many to rank; try --repeats none",
                  (long long)bulls_secret_count(bulls_guess_rules(rules)));
        return program_fail(&error);
    }
    PackedCode *room = malloc((size_t)candidates_count(rules) * sizeof *room);
    if (!room) {
        error_out_of_memory(&error);
        return program_fail(&error);
    }
    PackedCode also[MAX_GUESSES];
    AnalysisRequest request = {.rules = rules,
                               .candidates = candidates_all(rules, room),
                               .top = command->top,
                               .also = {also, command->also.count},
                               .candidates_only = command->candidates_only,
                               .work = (int64_t)command->work * WORK_UNIT,
                               .mebibytes = TABLE_MEBIBYTES};
    ExitStatus status = set_up(command, &request);
    status = status == STATUS_DONE ? run(command, request) : status;
    free(room);
    return status;
}

ExitStatus analyse_command(int argc, char **argv)
{
    AnalyseCommand request = {.top = DEFAULT_TOP, .work = DEFAULT_WORK, .run.jobs = 1};
    const Option rules = rules_options(&request.game, REPEATS_GUESSES);
    const Option options[] = {
        rules_digits_option(&request.game),
        rules,
        option_flag("candidates-only", &request.candidates_only,
                    "guess only codes that can still be the secret"),
        option_int("top", "N", &request.top, 1, MAX_TOP, "how many of the best guesses to list"),
        option_custom("guess", "CODE", &request.also, add_guess_text,
                      "list this guess too; may be repeated"),
        option_int("work", "N", &request.work, 1, MAX_WORK,
                   "the budget, in units of a millisecond or two"),
        {0},
    };
    const Command command = {
        .name = "hunch-sim analyse",
        .operands = "[GUESS=BULLS,COWS]...",
        .operand_count = ANY_OPERANDS,
        .summary =
            "Rank the guesses of a position by the guesses that they need in all, with best\n"
            "play from there on. Without an answer, rank the openings. Past its budget it\n"
            "marks its totals as unproven.",
        .examples = "  hunch-sim analyse 0123=1,3\n"
                    "  hunch-sim analyse 0123=0,1 1456=1,1 --top 3 --guess 7856\n"
                    "  hunch-sim analyse --symbols 6 --repeats all\n",
        .options = options,
    };
    request.answers = run_options_parse(&request.run, &command, argc, argv);
    Error error;
    return rules_options_check(&request.game, &error) ? analyse(&request) : program_misused(&error);
}
