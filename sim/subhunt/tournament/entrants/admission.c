#include "sim/subhunt/tournament/entrants/admission.h"

#include "os/cpu/side_by_side.h"
#include "os/interrupt.h"
#include "sim/subhunt/tournament/play/worker.h"

/* What came of starting one bot. */
typedef struct {
    Error trouble; /* empty, or why the run cannot go on */
    Buffer log;    /* what an entry that did not start wrote */
} Trial;

typedef struct {
    Settings *settings;
    const Standings *standings;
    Trial *trials; /* by entrant */
} Admission;

static void try_bot(void *context, size_t index)
{
    const Admission *admission = context;
    Entrant *entrant = &admission->settings->entrants[index];
    Trial *trial = &admission->trials[index];
    if (interrupt_seen() || !entrant_is_bot(entrant) ||
        !standings_can_play(admission->standings, (int)index)) {
        return;
    }
    Bot bot = worker_bot(admission->settings, (int)index);
    Error error;
    if (bot_open(&bot, &error)) {
        entrant->untried = false;
    } else if (entrant->kind == ENTRANT_ENTRY && bot_check_resources(&bot, &error)) {
        text_append(entrant->set_aside_reason, REASON_SIZE, "it did not start: it %s",
                    bot.forfeit.detail);
        trial->log = buffer_of(buffer_span(&bot.link.log));
    } else {
        trial->trouble = error;
    }
    bot_close(&bot);
}

static bool try_bots(Admission *admission, int jobs, Error *error)
{
    const int count = admission->settings->entrant_count;
    side_by_side(try_bot, admission, (size_t)count, jobs);
    if (interrupt_seen()) {
        return error_set(error, "interrupted while trying the bots; nothing has changed");
    }
    for (int i = 0; i < count; i++) {
        if (admission->trials[i].trouble.text[0]) {
            *error = admission->trials[i].trouble;
            return false;
        }
    }
    return true;
}

/* Without a game there is no report, so the reasons are told here. */
static bool check_for_a_game(const Standings *standings, Error *error)
{
    int64_t missing = 0;
    if (!schedule_count_missing(standings, &missing, error)) {
        return false;
    }
    if (standings->games + missing > 0) {
        return true;
    }
    for (int i = 0; i < standings->settings->entrant_count; i++) {
        const Entrant *entrant = &standings->settings->entrants[i];
        if (entrant->set_aside_reason[0] && !entrant->retired) {
            program_warn("%s is set aside: %s", entrant->spec.name, entrant->set_aside_reason);
            for (int line = 0; line < entrant->hand_in.build_errors.count; line++) {
                program_warn("  %s", entrant->hand_in.build_errors.lines[line]);
            }
        }
    }
    return error_set(error, "no two players or bots are left to play a game");
}

bool admission_run(Settings *settings, const Standings *standings, TournamentStore *store,
                   const RunOptions *run, Error *error)
{
    Trial *trials = calloc((size_t)settings->entrant_count, sizeof *trials);
    if (!trials) {
        return error_out_of_memory(error);
    }
    Admission admission = {settings, standings, trials};
    bool sound = try_bots(&admission, run->jobs, error) && check_for_a_game(standings, error) &&
                 (!store || store_begin(store, error));
    for (int i = 0; i < settings->entrant_count; i++) {
        const BotReport report = {.cause = FORFEIT_START, .log = buffer_span(&trials[i].log)};
        sound = sound && (!store || store_log(store, i, "start", &report, error));
        buffer_free(&trials[i].log);
    }
    free(trials);
    return sound;
}
