#include "apps/bulls/review.h"

#include <math.h>

static const double NOTABLE_LUCK = 0.15;
static const double NOTABLE_PERCENT = 5;

Review review_start(const BullsGame *game)
{
    static const Column columns[] = {
        {"attempt", "#"}, {"guess", "Guess"}, {"answer", "Answer"}, {"fit", "Fit"},
        {"best", "Best"}, {"lost", " Lost"},  {"luck", "  Luck"},
    };
    return (Review){.game = game,
                    .lost.exact = true,
                    .luck.exact = true,
                    .chance_lost.exact = true,
                    .table = {.columns = columns, .column_count = COUNT_OF(columns)}};
}

bool review_is_complete(const Review *review)
{
    return review->rows == review->game->hand.attempt_count;
}

static Expectation plus(Expectation a, Expectation b)
{
    return (Expectation){a.guesses + b.guesses, a.exact && b.exact};
}

static Expectation minus(Expectation a, Expectation b)
{
    return plus(a, (Expectation){-b.guesses, b.exact});
}

/* Fills `next` and `next_chance` for the position after `attempts` guesses, and for the guess that
 * was played there, if any. */
static bool appraise(Review *review, int attempts, Error *error)
{
    const BullsGame *game = review->game;
    Advisor *advisor = &review->hints.advisor;
    const BullsCode *played =
        attempts < game->hand.attempt_count ? &game->hand.guess_list[attempts] : NULL;
    const int left = game->max_attempts - attempts;
    Appraisal *next = &review->next;
    *next = (Appraisal){.best.exact = true};
    review->next_chance = (Chance){0};
    if (!hints_follow(&review->hints, game, attempts, error)) {
        return false;
    }
    if (!played && game->state == BULLS_WON) {
        return true;
    }
    review->next_chance = (Chance){.scarce = true, .exact = true}; /* if no attempt is left */
    return advisor_appraise(advisor, played, next, error) &&
           (left == 0 ||
            chance_assess(&advisor->clues, left, &next->best_guess,
                          played ? played : &next->best_guess, &review->next_chance, error));
}

/* Starts a row, up to the cells of what was lost and of the luck. */
static void add_guess_cells(Review *review, const BullsCode *best)
{
    const Clues *clues = &review->hints.advisor.clues;
    const Clue *clue = clues_at(clues, review->rows);
    Table *table = &review->table;
    table_add_int(table, ++review->rows);
    table_add_text(table, bulls_code_text(clues->rules, &clue->guess).text);
    table_add_text(table, message_for_score_in_brief(clue->score).text);
    if (clue->fitting.exact) {
        table_add_int(table, clue->fitting.least);
    } else {
        table_add_text(table, message_for_count(clue->fitting).text);
    }
    table_add_text(table, bulls_code_text(clues->rules, best).text);
}

static void add_figure_cells(Review *review, Expectation lost, Expectation luck, bool in_percent)
{
    const int decimals = in_percent ? 0 : 2;
    const double scale = in_percent ? 1 : 100;
    const char *unit = in_percent ? "%" : "";
    const double saved = round(luck.guesses * scale) / scale + 0.0; /* as shown, and never -0 */
    const bool notable = fabs(saved) >= (in_percent ? NOTABLE_PERCENT : NOTABLE_LUCK);
    const char *mood = !notable ? "fair" : saved > 0 ? "kind" : "harsh";
    Table *table = &review->table;
    review->estimated |= !lost.exact || !luck.exact;
    if (isnan(lost.guesses)) {
        table_add_text(table, " -");
        table_add_text(table, "  -");
        return;
    }
    table_add_text(
        table, short_text("%c%.*f%s", lost.exact ? ' ' : '~', decimals, lost.guesses, unit).text);
    table_add_text(
        table,
        short_text("%c%+.*f%s %s", luck.exact ? ' ' : '~', decimals, saved, unit, mood).text);
}

/* Once the latest guess has had its answer, on the same scale as the appraisal of that guess. */
static Expectation guesses_with_answer(const Review *review, const Appraisal *before)
{
    const Advisor *advisor = &review->hints.advisor;
    const bool won = clues_at(&advisor->clues, review->rows)->answer == ANSWER_WIN;
    const Expectation rough = {advisor_rough_guesses(advisor, advisor->clues.fitting.least), false};
    return plus((Expectation){1, true}, before->rough && !won ? rough : review->next.best);
}

/* A row without figures adds only doubt. */
static void add_to_sum(Expectation *sum, Expectation term)
{
    *sum = plus(*sum, isnan(term.guesses) ? (Expectation){0, false} : term);
}

/* An estimate that rounds to a sure win does not show that the limit mattered. */
static bool limit_matters(const Chance *chance)
{
    return chance->scarce && (chance->exact || round(100 * chance->played) < 100);
}

static void add_row_in_guesses(Review *review, const Appraisal *before)
{
    const Expectation lost = minus(before->played, before->best);
    const Expectation luck = minus(before->played, guesses_with_answer(review, before));
    add_guess_cells(review, &before->best_guess);
    add_figure_cells(review, lost, luck, false);
    add_to_sum(&review->lost, lost);
    add_to_sum(&review->luck, luck);
}

static void add_row_in_percent(Review *review, const Chance *before)
{
    const Chance *next = &review->next_chance;
    const Expectation played = {100 * before->played, before->exact};
    const Expectation lost = minus((Expectation){100 * before->best, before->exact}, played);
    const Expectation after =
        next->scarce ? (Expectation){100 * next->best, next->exact} : (Expectation){100, true};
    add_guess_cells(review, &before->best_guess);
    add_figure_cells(review, lost, minus(after, played), true);
    add_to_sum(&review->chance_lost, lost);
    review->scarce_rows++;
}

bool review_add_row(Review *review, Error *error)
{
    if (review->rows == 0) {
        if (!appraise(review, 0, error)) {
            return false;
        }
        review->opening = review->next;
        review->opening_chance = review->next_chance;
    }
    const Appraisal before = review->next;
    const Chance chance = review->next_chance;
    if (!appraise(review, review->rows + 1, error)) {
        return false;
    }
    if (limit_matters(&chance)) {
        add_row_in_percent(review, &chance);
    } else {
        add_row_in_guesses(review, &before);
    }
    buffer_clear(&review->text);
    table_to_text(&review->table, &review->text);
    return !review->text.failed || error_out_of_memory(error);
}

static ShortText amount(Expectation expectation)
{
    return short_text("%s%.2f", expectation.exact ? "" : "~", fabs(expectation.guesses));
}

static ShortText describe_best_play(const Review *review)
{
    const Chance *chance = &review->opening_chance;
    if (limit_matters(chance) && chance->best < 1) {
        return short_text("In these attempts best play wins %s%.1f%% of games.",
                          chance->exact ? "" : "at least ", floor(1000 * chance->best) / 10);
    }
    /* A rough figure serves to compare guesses, but may be a whole guess off. */
    return review->opening.rough
               ? short_text("This game is too large to tell what best play takes.")
               : short_text("Best play takes %s guesses on average.",
                            amount(review->opening.best).text);
}

ShortText review_summary(const Review *review)
{
    const ShortText best = describe_best_play(review);
    if (review->scarce_rows > 0) {
        const ShortText guesses = review->scarce_rows < review->rows
                                      ? short_text("%s guesses, and ", amount(review->lost).text)
                                      : (ShortText){""};
        return short_text("%s\nYou lost %s%s%.0f%% of the chance to win.", best.text, guesses.text,
                          review->chance_lost.exact ? "" : "~", review->chance_lost.guesses);
    }
    return short_text("%s\nYour choices lost %s, and luck %s you %s.", best.text,
                      amount(review->lost).text, review->luck.guesses < 0 ? "cost" : "saved",
                      amount(review->luck).text);
}

ShortText review_key(const Review *review)
{
    return short_text("%s%s%s", REVIEW_KEY, review->scarce_rows > 0 ? REVIEW_CHANCE_KEY : "",
                      review->estimated ? REVIEW_ESTIMATE_KEY : "");
}

void review_free(Review *review)
{
    hints_free(&review->hints);
    table_free(&review->table);
    buffer_free(&review->text);
    *review = (Review){0};
}
