/* The check `strategy`: the foe flees when it is hit, or follows up its own hits. */
#include "bench/check/checks.h"
#include "bench/check/probe.h"
#include "bench/check/reactions.h"

enum { PLAYING_SECONDS = 12 };

/* The failed check that makes the chances of this reaction's shots untrue, or else `strategy`. */
static ServerCheck spoiler_of(const Exam *exam, ReactionKind kind)
{
    const ServerCheck check = kind == REACTION_FLIGHT ? CHECK_FAIR : CHECK_HONEST;
    return exam_failed(exam, check) ? check : CHECK_STRATEGY;
}

static bool pass_if_shown(Exam *exam, const Reactions *reactions)
{
    static const char *const sentences[REACTION_KINDS][2] = {
        {"flees: it stepped", "hits on it"},
        {"follows up: it fired at or beside the same cell", "hits of its own"}};
    for (ReactionKind kind = REACTION_FLIGHT; kind < REACTION_KINDS; kind++) {
        const ReactionTally *tally = reactions_shown(reactions, kind);
        if (tally && spoiler_of(exam, kind) == CHECK_STRATEGY) {
            exam_pass(exam, "the foe %s after %d of %d %s, and after %d of %d misses",
                      sentences[kind][0], tally->responses[true], tally->shots[true],
                      sentences[kind][1], tally->responses[false], tally->shots[false]);
            return true;
        }
    }
    return false;
}

static void play_until_shown(Exam *exam, Reactions *reactions)
{
    const Nanoseconds enough = clock_after(exam_stretch(exam, PLAYING_SECONDS));
    exam->blame = (Blame){.check = CHECK_RULES};
    Probe probe = {.exam = exam};
    bool sound = probe_join(&probe);
    while (sound && reactions->requests < REACTIONS_REQUESTS && clock_now() < enough &&
           !pass_if_shown(exam, reactions)) {
        const Request request = reactions_next(reactions);
        sound = request.kind == REQUEST_NEW ? probe_be_in_game(&probe, request.size)
                                            : probe_ask(&probe, request);
        if (sound) {
            reactions_note(reactions, &request, &probe.reply);
        }
    }
    probe_leave(&probe);
}

static int percent(const ReactionTally *tally, bool hit)
{
    return 100 * tally->responses[hit] / MAX(tally->shots[hit], 1);
}

void check_strategy(Exam *exam)
{
    Reactions reactions = {.rng = rng_stream(rng_next(&exam->rng), 0)};
    play_until_shown(exam, &reactions);
    if (exam_grade(exam, CHECK_STRATEGY) != GRADE_NONE || pass_if_shown(exam, &reactions)) {
        return;
    }
    for (ReactionKind kind = REACTION_FLIGHT; kind < REACTION_KINDS; kind++) {
        if (spoiler_of(exam, kind) != CHECK_STRATEGY) {
            exam_skip_for(exam, spoiler_of(exam, kind));
            return;
        }
    }
    if (reactions.requests < REACTIONS_FEWEST_REQUESTS) {
        exam_skip_as_slow(exam, reactions.requests, exam_stretch(exam, PLAYING_SECONDS));
        return;
    }
    const ReactionTally *flight = reactions.tallies[REACTION_FLIGHT];
    const ReactionTally *follow_up = reactions.tallies[REACTION_FOLLOW_UP];
    exam->dialogue.count = 0;
    exam->blame = (Blame){.check = CHECK_STRATEGY,
                          .cause = "the foe still plays at random, as in step 1 of the assignment, "
                                   "or does not remember a hit from one turn to the next"};
    exam_fail(exam,
              "the foe showed no reaction to hits. It stepped after %d%% of %d hits on it, and "
              "after %d%% of the misses. It fired at or beside the same cell after %d%% of %d hits "
              "of its own, and after %d%% of its misses",
              percent(flight, true), flight->shots[true], percent(flight, false),
              percent(follow_up, true), follow_up->shots[true], percent(follow_up, false));
}
