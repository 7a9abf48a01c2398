/* The checks `fair`, `start` and `honest`, which all judge by the same games. */
#include "bench/check/checks.h"
#include "bench/check/probe.h"
#include "bench/check/survey.h"

/* A slow server plays only some of the games. It gets the longer time only for the fewest requests
 * that show a gross cheat, and only while it is on pace to answer them. */
enum { PLAYING_SECONDS = 8, LONGEST_PLAYING_SECONDS = 25, FEWEST_REQUESTS = 500 };

typedef struct {
    Survey survey;
    Excerpt dialogues[SURVEY_FLAWS]; /* as they stood when each flaw was shown */
} SurveyRun;

static void keep_dialogues(SurveyRun *run, const Excerpt *dialogue)
{
    for (SurveyFlaw flaw = FLAW_BLIND_SHOTS; flaw < SURVEY_FLAWS; flaw++) {
        if (survey_found(&run->survey, flaw) && run->dialogues[flaw].count == 0) {
            run->dialogues[flaw] = *dialogue;
        }
    }
}

static bool may_play_on(const Exam *exam, const Survey *survey, Nanoseconds start)
{
    const double seconds = clock_seconds_since(start);
    const double share = (double)survey->requests / FEWEST_REQUESTS;
    return seconds < exam_stretch(exam, PLAYING_SECONDS) ||
           (share < 1 && seconds < share * exam_stretch(exam, LONGEST_PLAYING_SECONDS));
}

/* If too few games were played for a pass, this leaves the running check with a grade. */
static void play_survey(Exam *exam, SurveyRun *run)
{
    Survey *survey = &run->survey;
    exam->blame = (Blame){.check = CHECK_RULES};
    const Nanoseconds start = clock_now();
    Probe probe = {.exam = exam, .perseveres = true};
    bool sound = probe_join(&probe);
    Request request;
    while (sound && may_play_on(exam, survey, start) && survey_next(survey, &request)) {
        sound =
            request.kind == REQUEST_NEW ? probe_start(&probe, request) : probe_ask(&probe, request);
        if (sound && !survey_note(survey, &request, &probe.reply)) {
            sound = exam_skip_for(exam, CHECK_RULES);
        }
        keep_dialogues(run, &exam->dialogue);
    }
    probe_leave(&probe);
    if (sound && survey->requests < FEWEST_REQUESTS) {
        exam_skip_as_slow(exam, survey->requests, clock_seconds_since(start));
    }
}

/* Returns whether the survey has shown the flaw. If so, `check` fails. */
static bool report_flaw(Exam *exam, const SurveyRun *run, SurveyFlaw flaw, ServerCheck check,
                        const char *cause)
{
    if (!survey_found(&run->survey, flaw)) {
        return false;
    }
    exam->blame = (Blame){.check = check, .cause = cause};
    exam->dialogue = run->dialogues[flaw];
    exam_note_failure(exam, "%s", run->survey.flaws[flaw].text);
    return true;
}

static void judge_fair(Exam *exam, const SurveyRun *run)
{
    static const char unfair[] = "the sub is off the board, or dodges a shot that it has seen, or "
                                 "the test for a hit compares the wrong numbers";
    static const char no_path[] =
        "a hit is reported as a miss, or the foe moves without saying so, "
        "by more than one step, or into the edge";
    /* Each of these flaws brings the later ones with it, so only the first counts. */
    if (!report_flaw(exam, run, FLAW_BLIND_SHOTS, CHECK_FAIR, unfair) &&
        !report_flaw(exam, run, FLAW_NO_PATH, CHECK_RULES, no_path)) {
        report_flaw(exam, run, FLAW_AIMED_SHOTS, CHECK_FAIR, unfair);
    }
    const OddsTally *total = shots_total(&run->survey.blind_shots);
    exam_pass(exam, "%d of %d random shots hit, where chance gives about %.0f", total->hits,
              total->trials, total->expected);
}

static void judge_start(Exam *exam, const SurveyRun *run)
{
    /* A sub that dodges, and games that repeat, look like a bad start too. */
    const ServerCheck check = exam_failed(exam, CHECK_FAIR)   ? CHECK_FAIR
                              : exam_failed(exam, CHECK_DICE) ? CHECK_DICE
                                                              : CHECK_START;
    if (report_flaw(exam, run, FLAW_FOE_START, check,
                    "the foe's cell is fixed, is not drawn from the whole board, is made from the "
                    "player's, or is drawn again if the two are the same")) {
        exam_skip_for(exam, check);
    }
    Error error;
    if (!first_games_differ(exam, &error)) {
        exam->blame = (Blame){.check = check,
                              .cause = "the generator that places the foe is seeded before fork, "
                                       "or never, so every child draws the same numbers"};
        exam_fail(exam, "%s", error.text);
    }
    int games = 0;
    for (int i = 0; i < START_BOARDS; i++) {
        games += run->survey.starts[i].games;
    }
    exam_pass(exam, "the first shots of %d games showed no pattern in the foe's start", games);
}

static void judge_honest(Exam *exam, const SurveyRun *run)
{
    /* An honest foe may hit too often if the player's start is not random. */
    const ServerCheck check = exam_failed(exam, CHECK_DICE) ? CHECK_DICE : CHECK_HONEST;
    if (report_flaw(exam, run, FLAW_FOE_SHOTS, check,
                    "the foe reads the player's position when it chooses a target")) {
        exam_skip_for(exam, check);
    }
    const OddsTally *total = shots_total(&run->survey.foe_shots);
    exam_pass(exam, "%d of the foe's %d shots hit, where chance gives about %.0f", total->hits,
              total->trials, total->expected);
}

void check_chance(Exam *exam)
{
    SurveyRun *run = calloc(1, sizeof *run);
    if (!run) {
        exam_abandon(exam, "out of memory");
        return;
    }
    survey_begin(&run->survey, rng_next(&exam->rng));
    play_survey(exam, run);
    /* What keeps one check from passing keeps the others too. A flaw that was shown still counts.
     */
    if (exam_grade(exam, CHECK_FAIR) == GRADE_SKIP) {
        exam->outcomes[CHECK_START] = exam->outcomes[CHECK_HONEST] = exam->outcomes[CHECK_FAIR];
    }
    if (exam_grade(exam, CHECK_FAIR) != GRADE_FAIL) {
        report_flaw(exam, run, FLAW_PLAYER_START, CHECK_DICE,
                    "the player's cell is not drawn from the whole board, or anew for each game");
        judge_fair(exam, run);
        exam->running = CHECK_START;
        judge_start(exam, run);
        exam->running = CHECK_HONEST;
        judge_honest(exam, run);
        exam->running = CHECK_FAIR;
    }
    free(run);
}
