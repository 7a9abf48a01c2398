#include "sim/bulls/solve/bot_row.h"

#include "bots/diagnosis.h"
#include "sim/bulls/solve/solver_result.h"

#include <inttypes.h>
#include <math.h>

/* A stream of the secrets' seed that nothing else uses. It does not lead back to the seed. */
#define STREAM_DRAW_NAME (UINT64_MAX - 3)

static Finding failure_of(const char *name, const char *advice, const BotScene *scene)
{
    Finding finding = {.grade = GRADE_FAIL};
    text_append(finding.name, sizeof finding.name, "%s", name);
    error_set(&finding.advice, "%s", advice);
    if (scene) {
        finding.dialogue = scene->dialogue;
        finding.log = scene->log;
    }
    return finding;
}

/* `format` makes the finding's detail. */
PRINTF_LIKE(3, 4)
static void add_failure(json_t *failures, Finding finding, const char *format, ...)
{
    FORWARD_FORMAT(format, error_vset, &finding.detail);
    json_array_append_new(failures, finding_to_json(&finding, FINDING_OF_BOT));
}

static void add_failed_games(json_t *failures, const BotRunPlan *plan, const BotRun *run)
{
    const int64_t lost = bot_run_lost(run);
    if (lost > 0) {
        add_failure(failures,
                    failure_of("lost",
                               "Guess only codes that fit every answer so far, and forget those "
                               "answers at each START.",
                               &run->scenes[FORFEIT_NONE]),
                    "It lost %" PRId64 " game%s: it gave up, or used all %d attempts.", lost,
                    text_plural(lost), bulls_default_attempts(plan->rules.digits));
    }
    for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        const int64_t count = run->forfeits[cause];
        const char *name = forfeit_cause_name((ForfeitCause)cause);
        if (count > 0) {
            add_failure(failures,
                        failure_of(name, diagnosis_forfeit_advice((ForfeitCause)cause),
                                   &run->scenes[cause]),
                        "It forfeited %" PRId64 " game%s (%s). In the first it %s", count,
                        text_plural(count), name, run->first_forfeits[cause].detail);
        }
    }
}

static json_t *failures_json(const BotRunPlan *plan, const BotRun *run)
{
    json_t *failures = json_array();
    add_failed_games(failures, plan, run);
    const ShortText rest = short_text("so the rest count as failed: %" PRId64 " game%s.",
                                      run->unplayed, text_plural(run->unplayed));
    if (run->out_of_time) {
        add_failure(failures,
                    failure_of("slow",
                               "Work out once what is the same in every game, such as the list of "
                               "codes and the first two guesses, and keep it.",
                               NULL),
                    "It used up the %" PRId64 " s that it had for all its games, %s",
                    plan->total_time / SECOND, rest.text);
    } else if (run->unplayed > 0) {
        add_failure(failures, failure_of("stopped", "", NULL), "It forfeited %d games in a row, %s",
                    FORFEITS_IN_A_ROW_LIMIT, rest.text);
    }
    if (run->after_over.cause != FORFEIT_NONE) {
        Finding finding = failure_of("over", "Answer OVER with NEW, and go on until BYE.", NULL);
        finding.grade = GRADE_WARN;
        add_failure(failures, finding, "It had to be restarted after a game, when it %s",
                    run->after_over.detail);
    }
    return failures;
}

/* `left` counts the secrets that fit each answer and all those before it. */
static json_t *shown_game_json(BullsRules rules, const ShownGame *shown)
{
    const BullsBotGame *game = &shown->game;
    BullsScore answers[COUNT_OF(game->guess_list)];
    int left[COUNT_OF(game->guess_list)] = {0};
    for (int i = 0; i < game->guesses; i++) {
        answers[i] = bulls_score(&shown->secret, &game->guess_list[i]);
    }
    for (int64_t rank = 0, count = bulls_secret_count(rules); rank < count; rank++) {
        const BullsCode code = bulls_secret_at(rules, rank);
        for (int i = 0; i < game->guesses &&
                        bulls_score_equal(bulls_score(&code, &game->guess_list[i]), answers[i]);
             i++) {
            left[i]++;
        }
    }
    json_t *turns = json_array();
    for (int i = 0; i < game->guesses; i++) {
        json_array_append_new(turns, json_pack("{s:s, s:i, s:i, s:i}", "guess",
                                               bulls_code_text(rules, &game->guess_list[i]).text,
                                               "bulls", answers[i].bulls, "cows", answers[i].cows,
                                               "left", left[i]));
    }
    return turns;
}

ShortText bot_row_draw(uint64_t secrets_seed)
{
    return short_text("%016" PRIx64, rng_derive(secrets_seed, STREAM_DRAW_NAME));
}

static json_t *record_json(const BotRunPlan *plan, const BotRun *run)
{
    const ShortText draw = bot_row_draw(plan->secrets_seed);
    json_t *record = json_pack("{s:s, s:s, s:o}", "games", buffer_string(&run->games), "draw",
                               draw.text, "failures", failures_json(plan, run));
    if (bot_spec_is_entry(plan->spec)) {
        json_object_set_new(record, "longest", shown_game_json(plan->rules, &run->longest));
        json_object_set_new(record, "log_end", excerpt_to_json(&run->log_end));
    }
    return record;
}

static json_t *forfeits_json(const BotRun *run)
{
    json_t *counts = json_object();
    for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        if (run->forfeits[cause] > 0) {
            json_object_set_new(counts, forfeit_cause_name((ForfeitCause)cause),
                                json_integer(run->forfeits[cause]));
        }
    }
    return counts;
}

json_t *bot_row_absent(const char *reason)
{
    return json_pack("{s:s, s:{s:[]}}", "reason", reason, "record", "failures");
}

static json_t *row_without_start(const BotRunPlan *plan, const BotRun *run)
{
    const bool sandboxed = confinement_has_sandbox(plan->confinement, true);
    Error reason;
    error_set(&reason, "it does not start: it %s", run->no_start.detail);
    json_t *row = bot_row_absent(reason.text);
    add_failure(json_object_get(row_record(row), "failures"),
                failure_of("start", diagnosis_start_advice(run->no_start.cause, sandboxed),
                           &run->scenes[FORFEIT_START]),
                "It does not start. It %s", run->no_start.detail);
    return row;
}

json_t *bot_row(const BotRunPlan *plan, const BotRun *run, double seconds)
{
    if (run->no_start.cause != FORFEIT_NONE) {
        return row_without_start(plan, run);
    }
    json_t *row =
        solver_result_json(&(SolverResult){.name = plan->spec->name,
                                           .tally = run->tally,
                                           .failed = run->failed,
                                           .bot = run,
                                           .sampled = plan->sample_size > 0 || run->varies,
                                           .seconds = seconds});
    json_t *think = run->thinking.moves == 0 ? json_null()
                                             : json_pack("{s:f, s:f}", "mean", bot_run_mean_ms(run),
                                                         "max", bot_run_longest_ms(run));
    json_object_update_new(row,
                           json_pack("{s:o, s:I, s:o, s:n, s:o}", "forfeits", forfeits_json(run),
                                     "unplayed", (json_int_t)run->unplayed, "think_ms", think,
                                     "log", "record", record_json(plan, run)));
    return row;
}

double row_number(const json_t *row, const char *key)
{
    const json_t *value = json_object_get(row, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

bool row_flag(const json_t *row, const char *key)
{
    return json_is_true(json_object_get(row, key));
}

int64_t row_forfeits(const json_t *row)
{
    const json_t *counts = json_object_get(row, "forfeits");
    int64_t sum = 0;
    for (int cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
        sum += json_integer_value(json_object_get(counts, forfeit_cause_name((ForfeitCause)cause)));
    }
    return sum;
}

ShortText row_describe_mean(const json_t *row)
{
    const double error = row_number(row, "mean_error");
    return short_text("%.4f%s guesses a game", row_number(row, "mean"),
                      error > 0 ? short_text(" ± %.4f", error).text : "");
}

bool row_failure(const json_t *row, size_t index, Finding *finding)
{
    const json_t *failures = json_object_get(row_record(row), "failures");
    return finding_from_json(json_array_get(failures, index), FINDING_OF_BOT, finding);
}
