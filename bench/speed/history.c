/* The waits in `bulls` as a player feels them: with a long history, and for a hint. The real
 * program runs on pipes, and the clock runs from a line that is typed to the next prompt.
 * Last comes how good the advice is, over every secret. */
#include "bench/speed/sections.h"
#include "bench/speed/timing.h"
#include "bulls/advice/advisor.h"
#include "bulls/hand_line.h"
#include "os/net/channel.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    HANDS = 1000000,
    MOST_GUESSES = 2 * BULLS_MAX_DIGITS,
    HINTED_GAMES = 3,
    HINT_SECONDS = 2,
    PATIENCE_SECONDS = 60
};

/* Every digit count and game length is in it, and the highest index stands in the middle. */
static void write_history(Speed *speed, const char *path)
{
    Rng rng = rng_from_seed(speed->run->seed.value);
    Buffer text = {0};
    for (int64_t i = 0; i < HANDS; i++) {
        const BullsRules rules = hand_default_rules(1 + rng_below(&rng, BULLS_MAX_DIGITS));
        BullsCode guesses[MOST_GUESSES];
        Hand hand = {.index = (i + HANDS / 2) % HANDS + 1,
                     .guess_list = guesses,
                     .result = 1,
                     .rules = rules};
        const int attempts = 1 + rng_below(&rng, bulls_default_attempts(rules.digits));
        while (hand.attempt_count < attempts) {
            hand.secret = guesses[hand.attempt_count++] = bulls_secret_draw(rules, &rng);
        }
        hand_line_format(&hand, &text);
    }
    speed->ok = speed->ok && file_replace(path, &text, &speed->error);
    buffer_free(&text);
}

/* A running `bulls`. */
typedef struct {
    Process process;
    Buffer heard; /* since the last line was typed */
} BullsProcess;

/* Types `line`, and waits for a prompt: the only output that ends in a space. Returns the seconds
 * that this took. */
static double type_line(Speed *speed, BullsProcess *bulls, const char *line)
{
    const Nanoseconds start = clock_now();
    const Nanoseconds deadline = clock_after(PATIENCE_SECONDS);
    Buffer *heard = &bulls->heard;
    buffer_clear(heard);
    bool alive = speed->ok && dprintf(bulls->process.input, "%s", line) >= 0;
    while (alive && (heard->length == 0 || heard->data[heard->length - 1] != ' ')) {
        char chunk[BUFSIZ];
        const ssize_t count = channel_await(bulls->process.output, POLLIN, deadline) == CHANNEL_OK
                                  ? read(bulls->process.output, chunk, sizeof chunk)
                                  : 0;
        alive = count > 0;
        buffer_append(heard, chunk, alive ? (size_t)count : 0);
    }
    speed_require(speed, alive, "bulls did not answer");
    return clock_seconds_since(start);
}

/* Returns the wait for the first prompt. Whatever happens, stop_bulls must follow. */
static double start_bulls(Speed *speed, BullsProcess *bulls, const char *history, int digits)
{
    const ShortText count = short_text("--digits=%d", digits);
    const char *const *argv = WORDS("bulls", "--seed=1", count.text, "--history", history);
    bulls->heard = (Buffer){0};
    timing_start(speed, &bulls->process,
                 (ProcessPlan){argv, NULL, STREAM_PIPE, STREAM_PIPE, STREAM_INHERIT});
    return type_line(speed, bulls, "");
}

static void stop_bulls(BullsProcess *bulls)
{
    process_end(&bulls->process);
    buffer_free(&bulls->heard);
}

static void add_wait(Speed *speed, const char *key, const char *what, double seconds)
{
    speed_add(speed, (Figure){key, what, seconds, "s", AT_MOST, 1});
}

static void measure_long_history(Speed *speed, const char *path)
{
    BullsProcess one;
    BullsProcess other;
    const double start = start_bulls(speed, &one, path, BULLS_DEFAULT_DIGITS);
    start_bulls(speed, &other, path, BULLS_DEFAULT_DIGITS);
    const double end = type_line(speed, &one, "quit\n");
    const double shared_end = type_line(speed, &other, "quit\n");
    stop_bulls(&one);
    stop_bulls(&other);
    json_t *json = NULL;
    const Timing summary =
        timing_run(speed, WORDS("bulls", "history", "--history", path, "--json"), &json);
    const json_t *recent = json_object_get(json, "recent");
    const json_t *last = json_array_get(recent, json_array_size(recent) - 1);
    speed_require(speed, json_integer_value(json_object_get(last, "index")) == HANDS + 2,
                  "the two games did not take the next two indexes");
    json_decref(json);
    add_wait(speed, "history_start_s", "A million hands: start of a game", start);
    add_wait(speed, "history_end_s", "A million hands: end of a game", end);
    add_wait(speed, "history_shared_end_s", "The same, after another game has written", shared_end);
    speed_add_plain(speed, "history_summary_s", "A million hands: bulls history", summary.seconds,
                    "s");
}

/* Plays whole games from the hints, and adds the longest wait for one. The last game asks only
 * after many guesses that rule little out, which leaves the most work to a single hint. */
static void measure_hints(Speed *speed, int digits)
{
    BullsProcess bulls;
    start_bulls(speed, &bulls, "/dev/null", digits);
    double longest = 0;
    for (int games = 0; speed->ok && games < HINTED_GAMES;) {
        longest = fmax(longest, type_line(speed, &bulls, "hint\n"));
        const char *hint = strstr(buffer_string(&bulls.heard), "Try ");
        speed_require(speed, hint != NULL, "bulls gave no hint");
        const ShortText guess = short_text("%.*s\n", digits, hint ? hint + strlen("Try ") : "");
        type_line(speed, &bulls, guess.text);
        if (strstr(buffer_string(&bulls.heard), "Play again")) {
            type_line(speed, &bulls, "yes\n");
            games++;
        }
    }
    for (int i = 1; digits > 1 && i < bulls_default_attempts(digits); i++) {
        type_line(speed, &bulls, short_text("%0*d\n", digits, 0).text);
    }
    longest = fmax(longest, type_line(speed, &bulls, "hint\n"));
    stop_bulls(&bulls);
    const ShortText key = short_text("hint_%d_digits_s", digits);
    const ShortText what = short_text("Slowest hint, %d digit%s", digits, text_plural(digits));
    speed_add(speed, (Figure){key.text, what.text, longest, "s", AT_MOST, HINT_SECONDS});
}

/* Adds the guesses that following the advice takes, over all the secrets that fit. */
static bool add_advised_guesses(Advisor *advisor, int *total, Error *error)
{
    Clues *clues = &advisor->clues;
    Suggestion next;
    bool sound = advisor_suggest(advisor, &next, error);
    bool given[ANSWER_LIMIT] = {0};
    for (int i = 0; sound && i < clues->candidates.count; i++) {
        given[packed_answer(clues->candidates.codes[i], packed_from_code(&next.guess))] = true;
    }
    *total += clues->candidates.count;
    for (Answer answer = ANSWER_WIN + 1; sound && answer < ANSWER_LIMIT; answer++) {
        if (given[answer]) {
            if (!clues_add(clues, &next.guess, answer_to_score(answer, clues->rules.digits),
                           error)) {
                return false;
            }
            sound = add_advised_guesses(advisor, total, error);
            clues_remove(clues, clues_count(clues) - 1);
        }
    }
    return sound;
}

static void measure_advice(Speed *speed, const char *key, BullsRules rules)
{
    Advisor advisor = {0};
    int total = 0;
    speed->ok = speed->ok && advisor_open(&advisor, rules, advisor_optimal(), 0, &speed->error) &&
                add_advised_guesses(&advisor, &total, &speed->error);
    advisor_close(&advisor);
    const ShortText what = short_text("Total of the advice: %d/%d, repeats %s", rules.digits,
                                      rules.symbols, repeats_names[rules.repeats]);
    speed_add_plain(speed, key, what.text, total, "guesses");
}

void measure_history(Speed *speed)
{
    Path path = {""};
    speed->ok = path_beside_program(&path, "million-hands.txt", &speed->error);
    write_history(speed, path.text);
    measure_long_history(speed, path.text);
    unlink(path.text);
    for (int digits = BULLS_MIN_DIGITS; digits <= BULLS_MAX_DIGITS; digits++) {
        measure_hints(speed, digits);
    }
    measure_advice(speed, "assist_total", (BullsRules){.digits = 4, .symbols = 10});
    measure_advice(speed, "mastermind_total",
                   (BullsRules){.digits = 4, .symbols = 6, .repeats = REPEATS_ALL});
}
