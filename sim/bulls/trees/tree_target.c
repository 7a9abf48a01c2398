#include "sim/bulls/trees/tree_target.h"

#include "os/file/file.h"
#include "os/program.h"

#include <string.h>

/* What a file holds. */
typedef struct {
    Tally tally;
    bool repeats_unused; /* the game allows repeats in guesses only, and the tree has none */
} OldTree;

static bool leaves_repeats_unused(const Tree *tree, BullsRules rules)
{
    bool unused = rules.repeats == REPEATS_GUESSES && rules.digits > 1;
    rules.repeats = REPEATS_NONE;
    Error ignored;
    for (int32_t node = 0; unused && node < tree->count; node++) {
        unused = bulls_guess_check(rules, &tree->nodes[node].guess, &ignored);
    }
    return unused;
}

static bool check_game(const TreeTarget *target, const Verifier *verifier, Error *error)
{
    const int worst = tally_worst(&verifier->tally);
    if (!bulls_rules_equal(verifier->rules, target->rules)) {
        return error_set(error, "%s holds a tree for %s", target->path,
                         bulls_rules_describe(verifier->rules).text);
    }
    if (target->max_guesses > 0 && worst > target->max_guesses) {
        return error_set(error, "%s holds a tree that needs up to %d guesses", target->path, worst);
    }
    const BullsCode *opening = &verifier->tree.nodes[TREE_ROOT].guess;
    if (target->opening.text[0] != '\0' && strcmp(opening->text, target->opening.text) != 0) {
        return error_set(error, "%s holds a tree that opens with %s", target->path,
                         bulls_code_text(target->rules, opening).text);
    }
    /* Each guess of a tree of candidates finds a secret. */
    return !target->candidates_only || verifier->tree.count == tally_games(&verifier->tally) ||
           error_set(error, "%s holds a tree that guesses more than candidates", target->path);
}

/* For a file that is not sound under the target's rules. `error` says why, and gets a better cause
 * if the file is sound under rules of its own. */
static void explain_other(const char *path, Error *error)
{
    Verifier verifier = {0};
    if (tree_file_verify(path, &verifier, &(Error){""})) {
        error_set(error, "%s holds a tree for %s", path, bulls_rules_describe(verifier.rules).text);
    } else {
        error_set(error, "%s holds no sound tree for this game (%s)", path, error->text);
    }
    verifier_free(&verifier);
}

/* The file must be occupied. False unless it holds a tree for the target's game. */
static bool read_old(const TreeTarget *target, OldTree *old, Error *error)
{
    Verifier verifier = {.seen.demand = {target->rules, true}};
    const bool sound = tree_file_verify(target->path, &verifier, error);
    const bool same_game = sound && check_game(target, &verifier, error);
    *old = (OldTree){verifier.tally,
                     same_game && leaves_repeats_unused(&verifier.tree, target->rules)};
    verifier_free(&verifier);
    if (!sound) {
        explain_other(target->path, error);
    }
    return same_game;
}

static bool check_replaceable(const TreeTarget *target, OldTree *old, Error *error)
{
    *old = (OldTree){0};
    return target->overwrite || !file_is_occupied(target->path) || read_old(target, old, error) ||
           error_set(error, "%s. " FILE_OVERWRITE_ADVICE, error->text);
}

/* Reads the file beside the target's, for the best tree by the other objective. `other` borrows
 * `path`. --overwrite is no way past a refusal here, since it would replace the target's file. */
static bool read_other(const TreeTarget *target, TreeTarget *other, Path *path, OldTree *old,
                       Error *error)
{
    *old = (OldTree){0};
    *other =
        (TreeTarget){.path = path->text, .rules = target->rules, .by_worst = !target->by_worst};
    if (!path_format(path, error, "%s.%s", target->path, other->by_worst ? "worst" : "total")) {
        return false;
    }
    return !file_is_occupied(other->path) || read_old(other, old, error) ||
           error_set(error, "%s. Rename it, since the tree in %s may have to move there",
                     error->text, target->path);
}

/* Each objective settles its ties by the other's figures. An empty tally is never the better. */
static bool is_better(const Tally *tally, const Tally *other, bool by_worst)
{
    const int worst = tally_worst(tally);
    if (worst == 0) {
        return false;
    }
    const int64_t in_total = tally_total(other) - tally_total(tally);
    int64_t in_worst = tally_worst(other) - worst;
    in_worst = in_worst ? in_worst : other->histogram[worst - 1] - tally->histogram[worst - 1];
    return ((by_worst && in_worst != 0) || in_total == 0 ? in_worst : in_total) > 0;
}

/* Copies the target's tree, whose figures are `tally`, to the file for the other objective. */
static bool keep_for_other_objective(const TreeTarget *target, const Tally *tally, Error *error)
{
    Path path;
    TreeTarget other;
    OldTree rival;
    if (!read_other(target, &other, &path, &rival, error)) {
        return false;
    }
    if (is_better(&rival.tally, tally, other.by_worst)) {
        return true;
    }
    Verifier verifier = {.seen.demand = {target->rules, true}};
    const bool kept = tree_file_verify(target->path, &verifier, error) &&
                      tree_file_write(other.path, &verifier.tree, other.rules, error);
    verifier_free(&verifier);
    if (kept) {
        program_warn("the tree that %s held has the better %s, so it is kept as %s", target->path,
                     other.by_worst ? "worst case" : "total", other.path);
    }
    return kept;
}

bool tree_target_prepare(const TreeTarget *target, Report *report, Error *error)
{
    if (!target->path) {
        return true;
    }
    if (!report->options->json && file_is_standard_output(target->path)) {
        report->text = stderr;
    }
    OldTree old;
    if (!file_check_replaceable(target->path, error) || !check_replaceable(target, &old, error)) {
        return false;
    }
    Path path;
    TreeTarget other;
    if (tally_games(&old.tally) > 0 && !read_other(target, &other, &path, &(OldTree){0}, error)) {
        return false;
    }
    if (old.repeats_unused && !target->candidates_only) {
        program_warn("%s holds a tree without repeats. Only --overwrite lets one with repeats "
                     "replace it",
                     target->path);
    }
    return true;
}

bool tree_target_read(const TreeTarget *target, Tally *tally)
{
    OldTree old = {0};
    const bool held = file_is_occupied(target->path) && read_old(target, &old, &(Error){""});
    *tally = old.tally;
    return held;
}

/* A file does not say which game it was made for. A tree without repeats may come from this same
 * work or from the game that bans them, and only the new tree tells the two apart. */
bool tree_target_offer(const TreeTarget *target, const Tree *tree, const Tally *tally,
                       bool *written, Error *error)
{
    *written = false;
    OldTree old;
    if (!check_replaceable(target, &old, error)) {
        return false;
    }
    if (is_better(&old.tally, tally, target->by_worst)) {
        return true;
    }
    if (old.repeats_unused && !leaves_repeats_unused(tree, target->rules)) {
        return error_set(error, "%s holds a tree for the game without repeats. %s", target->path,
                         FILE_OVERWRITE_ADVICE);
    }
    *written = (!is_better(&old.tally, tally, !target->by_worst) ||
                keep_for_other_objective(target, &old.tally, error)) &&
               tree_file_write(target->path, tree, target->rules, error);
    return *written;
}
