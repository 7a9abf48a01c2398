#include "sim/subhunt/train/training.h"

#include "sim/jobs/job.h"
#include "sim/subhunt/exploit/gradient.h"
#include "sim/subhunt/exploit/sparring.h"
#include "subhunt/roster.h"

#include <math.h>

/* Both sides wait for the first rounds on each board, while the critic gets to know it. */
enum { WAITING_ROUNDS = 20, RECENT_ROUNDS = 60 };

typedef struct {
    const Training *training;
    const TrainingRound *round;
    AdmiralTables boards[ADMIRAL_BOARD_COUNT]; /* only the round's is set */
} RoundSettings;

void training_start(Training *training, const Training *before)
{
    if (before) {
        *training = *before;
        training->champion = before->mean;
        training->mean = (AdmiralTables){0};
        return;
    }
    memset(training, 0, sizeof *training);
    for (int i = 0; i < START_COUNT; i++) {
        training->exploiters[i].weights = exploiter_starts[i].weights;
    }
}

static bool is_waiting(const TrainingRound *round)
{
    return round->round < MIN(WAITING_ROUNDS, round->rounds / 2);
}

/* Most games are the usual ones. The short ones are there for an opening on the last life. */
static SubhuntRules rules_of(int size, int64_t game)
{
    static const int wins[] = {5, 5, 5, 1, 5, 5, 5, 2};
    return (SubhuntRules){size, wins[(size_t)(game / SEAT_COUNT) % COUNT_OF(wins)],
                          SUBHUNT_TOURNAMENT_TURN_LIMIT};
}

/* What the games against one rival showed. */
typedef struct {
    Lesson lesson;
    double score; /* the rival's, less its luck */
    Slope slope;
} RivalGames;

/* The other partners are greedy, and against those the champion does not use its tables. */
static Player rival_at(int index, int round, const ExploiterSettings *exploiter)
{
    if (index == TRAINING_PARTNER) {
        return sparring_at((size_t)(SPARRING_COUNT - 1 - round % SPARRING_FLAT_COUNT));
    }
    return index == TRAINING_ACE ? player_ace : exploiter_player(exploiter);
}

/* An item is all the games against one rival. An exploiter's plain weights are perturbed in each,
 * since SPSA finds whole new styles of play where exploring single choices finds none. */
static bool play_rival(void *worker, JobRange batch, Buffer *results, Error *error)
{
    const RoundSettings *settings = worker;
    const TrainingRound *round = settings->round;
    const int index = (int)batch.first;
    const LearningExploiter *learner = &settings->training->exploiters[index % START_COUNT];
    Player champion = player_admiral;
    champion.settings = settings->boards;
    Weights weights;
    const ExploiterSettings exploiter = {&champion, weights.values};
    const Player rival = rival_at(index, round->round, &exploiter);
    Rng rng = rng_stream(round->seed, (uint64_t)index);
    RivalGames result = {.slope.sizes = gradient_perturbation(false)};
    Buffer turns = {0};
    const int games = training_games_against(index, round->games);
    double squares = 0;
    for (int game = 0; game < games; game++) {
        int8_t signs[MAX_WEIGHTS];
        weights = learner->weights;
        spsa_perturb(&weights, &result.slope.sizes, &rng, signs);
        const int64_t number = (int64_t)round->round * games + game;
        Match match;
        match_start(&match, rules_of(round->size, number), rng_next(&rng));
        const double score =
            lesson_play(&result.lesson, &match, &rival, (Seat)(number % SEAT_COUNT), &champion,
                        &settings->training->critic, &turns);
        const double surprise = score - learner->recent_score;
        result.score += score / games;
        squares += surprise * surprise;
        for (int i = 0; i < SHOT_TABLE; i++) {
            result.slope.gains.values[i] += (float)(signs[i] * surprise / games);
        }
    }
    result.slope.standard_error = sqrt(squares) / games;
    buffer_append(results, &result, sizeof result);
    const bool failed = turns.failed;
    buffer_free(&turns);
    return !failed || error_out_of_memory(error);
}

static JobStatus collect(void *context, JobRange batch, Span results, Error *error)
{
    (void)error;
    RivalGames *rivals = context;
    memcpy(&rivals[batch.first], results.data, sizeof *rivals);
    return JOB_GOING;
}

static void teach_exploiter(LearningExploiter *exploiter, const Weights *start,
                            const RivalGames *games, const TrainingRound *round)
{
    static const double rates[CHOICE_COUNT] = {
        [CHOICE_SHOT] = 0.001, [CHOICE_DODGE] = 0.004, [CHOICE_STEP] = 0.002};
    static const double spsa_rate = 0.04;
    /* This pull keeps the exploiters different. Without it they would all take to the same style,
     * and the champion would learn to beat that one at the cost of losing to its opposite. */
    static const float pull = 0.0005F;
    const double pace = is_waiting(round) ? 0 : 1;
    for (size_t choice = 0; choice < CHOICE_COUNT; choice++) {
        natural_gradient_step(&exploiter->gradients[choice],
                              &exploiter->weights.values[SHOT_TABLE + choice * TABLE_SIZE],
                              games->lesson.exploiter[choice], pace * rates[choice]);
    }
    spsa_step(&exploiter->weights, &games->slope, pace * spsa_rate);
    weights_move_towards(&exploiter->weights, start, pull);
    exploiter->recent_score +=
        (games->score - exploiter->recent_score) / MIN(round->round + 1, RECENT_ROUNDS);
}

static void teach_champion(Training *training, const Lesson *lesson, const TrainingRound *round)
{
    static const double rates[JUDGEMENT_COUNT] = {
        [JUDGE_AIM] = 0.0016, [JUDGE_HIDE] = 0.0005, [JUDGE_MOVE] = 0.004, [JUDGE_LEAVE] = 0.004};
    /* A weight that no game bears on fades, so that the champion plays there as ace does. */
    static const float kept = 0.9998F;
    const double pace = is_waiting(round) ? 0 : spsa_decay(round->round, round->rounds);
    const int first_counted = round->rounds / 2;
    const float share =
        round->round < first_counted ? 0 : 1 / (float)(round->rounds - first_counted);
    for (int i = 0; i < JUDGEMENT_COUNT; i++) {
        float *table = training->champion.by_judgement[i];
        natural_gradient_step(&training->gradients[i], table, lesson->champion.by_judgement[i],
                              pace * rates[i]);
        for (int j = 0; j < TABLE_SIZE; j++) {
            table[j] *= kept;
            training->mean.by_judgement[i][j] += share * table[j];
        }
    }
}

/* How much a game against this rival counts. The champion learns from the exploiters that hurt it
 * most. From a weaker one it would learn to prey on that one's mistakes, and so lay itself open. */
static float share_of(const Training *training, int rival)
{
    static const float fixed[] = {[TRAINING_ACE] = 2, [TRAINING_PARTNER] = 1};
    static const double too_far_behind = 0.03;
    if (rival >= START_COUNT) {
        return fixed[rival];
    }
    double behind = 0;
    for (int i = 0; i < START_COUNT; i++) {
        behind = MAX(behind, training->exploiters[i].recent_score -
                                 training->exploiters[rival].recent_score);
    }
    return (float)MAX(1 - behind / too_far_behind, 0);
}

bool training_play(Training *training, const TrainingRound *round,
                   double scores[TRAINING_RIVAL_COUNT], Error *error)
{
    static const JobKind kind = {.run = play_rival};
    RoundSettings settings = {.training = training, .round = round};
    settings.boards[admiral_board(round->size)] = training->champion;
    RivalGames rivals[TRAINING_RIVAL_COUNT];
    const Job job = {.kind = &kind,
                     .settings = &settings,
                     .items = {0, TRAINING_RIVAL_COUNT},
                     .batch_size = 1,
                     .threads = round->threads,
                     .collect = collect,
                     .context = rivals};
    if (job_run(&job, error) != JOB_FINISHED) {
        return false;
    }
    Lesson all = {0};
    for (int i = 0; i < TRAINING_RIVAL_COUNT; i++) {
        scores[i] = rivals[i].score;
        lesson_add(&all, share_of(training, i), &rivals[i].lesson);
        if (i < START_COUNT) {
            teach_exploiter(&training->exploiters[i], &exploiter_starts[i].weights, &rivals[i],
                            round);
        }
    }
    teach_champion(training, &all, round);
    critic_learn(&training->critic, &all.critic);
    return true;
}
