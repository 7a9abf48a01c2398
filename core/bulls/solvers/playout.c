#include "bulls/solvers/playout.h"

#include <assert.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A smaller part is not worth handing to another thread. */
enum { TASK_MIN_CANDIDATES = 100 };

/* What one thread keeps to itself. */
typedef struct {
    Solver *solver;
    PlayoutResult result;
    int64_t unreported_games;
    char apart_from_the_next[CACHE_LINE];
} PlayoutWorker;

typedef struct {
    const PlayoutPlan *plan;
    Solver *solver; /* lends its tables to those of the workers */
    PlayoutWorker *workers;
    int64_t games;
    atomic_bool stopped;
    Error *error; /* gets the first reason to stop */
} Playout;

/* A list, and as much spare room. Splitting it moves it there, and its old place becomes the spare
 * room of its parts. So no node allocates, and no two nodes touch the same memory. */
typedef struct {
    Candidates list;
    PackedCode *spare;
} SplitList;

typedef struct {
    SplitList candidates;
    SplitList sample; /* the secrets that get here; unused when every secret is played */
    int guesses;
    uint64_t history;
    int32_t parent; /* in the tree */
    Answer answer;  /* to the parent's guess */
} PlayoutNode;

BullsCode playout_secret(BullsRules rules, uint64_t seed, int64_t game)
{
    Rng rng = rng_stream(seed, (uint64_t)game);
    return bulls_secret_draw(rules, &rng);
}

static void stop(Playout *playout, const char *reason)
{
    if (!atomic_exchange(&playout->stopped, true)) {
        error_set(playout->error, "%s", reason);
    }
}

static void report_progress(Playout *playout, PlayoutWorker *worker)
{
    const PlayoutPlan *plan = playout->plan;
    if (plan->keep_going) {
#pragma omp critical(playout_progress)
        {
            playout->games += worker->unreported_games;
            if (!plan->keep_going(plan->context, playout->games)) {
                stop(playout, "interrupted");
            }
        }
        worker->unreported_games = 0;
    }
}

static int32_t add_to_tree(Playout *playout, const PlayoutNode *node, PackedCode guess)
{
    const int digits = playout->plan->solver.rules.digits;
    int32_t added = TREE_NONE;
    if (playout->plan->tree) {
        const BullsCode code = packed_to_code(guess, digits);
        const BullsScore score = answer_to_score(node->answer, digits);
#pragma omp critical(playout_tree)
        added = tree_add(playout->plan->tree, node->parent, score, &code);
        if (added == TREE_NONE) {
            stop(playout, "out of memory for the tree");
        }
    }
    return added;
}

static SplitList part_of(const SplitList *whole, const Parts *parts, Answer answer)
{
    return (SplitList){parts_at(parts, answer), whole->list.codes + parts_start(parts, answer)};
}

static void count_wins(PlayoutWorker *worker, const PlayoutNode *node, int wins)
{
    worker->result.tally.histogram[node->guesses] += wins;
    worker->unreported_games += wins;
}

static void play(Playout *playout, const PlayoutNode *node, const Symmetry *symmetry);

/* A task may outlive its parent, so it takes copies. */
static void play_as_task(Playout *playout, const PlayoutNode *node, const Symmetry *symmetry)
{
    const PlayoutNode own_node = *node;
    const Symmetry own_symmetry = *symmetry;
#pragma omp task firstprivate(playout, own_node, own_symmetry)
    {
        report_progress(playout, &playout->workers[omp_get_thread_num()]);
        play(playout, &own_node, &own_symmetry);
    }
}

static void play_answers(Playout *playout, const PlayoutNode *node, const Symmetry *symmetry,
                         PackedCode guess, int32_t tree_node)
{
    const bool sampled = playout->plan->sample_size > 0;
    Symmetry narrowed;
    symmetry_narrow(&narrowed, symmetry, guess);
    Parts parts;
    Parts sample_parts;
    candidates_split(node->candidates.list, guess, node->candidates.spare, &parts);
    if (sampled) {
        candidates_split(node->sample.list, guess, node->sample.spare, &sample_parts);
    }
    const Parts *games = sampled ? &sample_parts : &parts;
    count_wins(&playout->workers[omp_get_thread_num()], node, games->sizes[ANSWER_WIN]);

    for (int i = 0; i < games->count; i++) {
        const Answer answer = games->answers[i];
        const PlayoutNode next = {
            .candidates = part_of(&node->candidates, &parts, answer),
            .sample = sampled ? part_of(&node->sample, games, answer) : node->sample,
            .guesses = node->guesses + 1,
            .history = solver_history_after(node->history, guess, answer),
            .parent = tree_node,
            .answer = answer,
        };
        const bool large = next.candidates.list.count >= TASK_MIN_CANDIDATES;
        (large ? play_as_task : play)(playout, &next, &narrowed);
    }
}

static void play(Playout *playout, const PlayoutNode *node, const Symmetry *symmetry)
{
    if (node->guesses == TALLY_MAX_GUESSES) {
        stop(playout, "a game took more guesses than can be counted");
    }
    if (playout->stopped) {
        return;
    }
    PlayoutWorker *worker = &playout->workers[omp_get_thread_num()];
    const SolverPosition position = {node->candidates.list, symmetry, node->guesses, node->history};
    const PackedCode guess = solver_choose(worker->solver, &position);
    const int32_t tree_node = add_to_tree(playout, node, guess);
    /* A history is a hash of all earlier guesses, and a sum does not depend on the order. */
    worker->result.fingerprint += node->history;
    if (node->candidates.list.count == 1 && guess == node->candidates.list.codes[0]) {
        count_wins(worker, node, MAX(node->sample.list.count, 1));
    } else {
        play_answers(playout, node, symmetry, guess, tree_node);
    }
}

/* `room` holds twice the secrets, and twice the sample. */
static void play_from_root(Playout *playout, PackedCode *room)
{
    const PlayoutPlan *plan = playout->plan;
    const BullsRules rules = plan->solver.rules;
    const Candidates all = candidates_all(rules, room);
    PackedCode *sample = room + 2 * (size_t)all.count;
    for (int game = 0; game < plan->sample_size; game++) {
        const BullsCode secret = playout_secret(rules, plan->sample_seed, game);
        sample[game] = packed_from_code(&secret);
    }
    const PlayoutNode root = {.candidates = {all, room + all.count},
                              .sample = {{sample, plan->sample_size}, sample + plan->sample_size},
                              .parent = TREE_NONE};
    Symmetry symmetry;
    symmetry_start(&symmetry, rules);
    play_as_task(playout, &root, &symmetry);
}

static void work(Playout *playout, PackedCode *room)
{
    PlayoutWorker *worker = &playout->workers[omp_get_thread_num()];
    Error error;
    worker->solver = solver_open(&playout->plan->solver, playout->solver, &error);
    if (!worker->solver) {
        stop(playout, error.text);
    }
    /* The other threads run tasks while they wait here, until there are none left. */
#pragma omp single
    play_from_root(playout, room);
    solver_close(worker->solver);
}

bool playout_run(const PlayoutPlan *plan, PlayoutResult *result, Error *error)
{
    *result = (PlayoutResult){0};
    if (!candidates_fit(plan->solver.rules, error)) {
        return false;
    }
    Playout playout = {
        .plan = plan, .solver = solver_open(&plan->solver, NULL, error), .error = error};
    if (!playout.solver) {
        return false;
    }
    const size_t codes = (size_t)candidates_count(plan->solver.rules) + (size_t)plan->sample_size;
    PackedCode *room = malloc(2 * codes * sizeof *room);
    playout.workers = calloc((size_t)plan->threads, sizeof(PlayoutWorker));
    if (room && playout.workers) {
#pragma omp parallel num_threads(plan->threads)
        work(&playout, room);
        for (int i = 0; i < plan->threads; i++) {
            tally_merge(&result->tally, &playout.workers[i].result.tally);
            result->fingerprint += playout.workers[i].result.fingerprint;
        }
    } else {
        stop(&playout, "out of memory");
    }
    assert(playout.stopped ||
           tally_games(&result->tally) ==
               (plan->sample_size > 0 ? plan->sample_size : candidates_count(plan->solver.rules)));
    free(playout.workers);
    free(room);
    solver_close(playout.solver);
    return !playout.stopped;
}
