#include "sim/subhunt/tournament/play/worker.h"

#include "bots/bot_match.h"
#include "os/interrupt.h"
#include "sim/subhunt/tournament/entrants/entry_folders.h"
#include "sim/subhunt/tournament/store/store.h"
#include "subhunt/runner.h"

#include <stdlib.h>
#include <string.h>

/* Batches are short, so that little is lost when the run is stopped. With bots each game is a batch
 * of its own, which sim/subhunt/tournament/store/reader.h relies on. */
enum { BATCH_MS = 50, LARGEST_BATCH = 512, LEAST_BATCHES_PER_JOB = 8 };

/* A band, the entry that is meeting it, and the one before: with any fewer, the entry that was used
 * longest ago would be one of the band. */
enum { RUNNING_ENTRIES = SCHEDULE_BAND + 2 };

/* An entry that leaves OVER unanswered would cost a time limit in every game, and forfeit none. */
enum { LAPSES_TO_LOSE_PATIENCE = 3, IMPATIENT_MS = 20 };

/* In a batch each game is a PackedGame, and then these parts. */
enum { PART_MOVES, PART_DETAIL, PART_THINKING, PART_LOGS, PART_LAPSES = PART_LOGS + SEAT_COUNT };
enum { PART_COUNT = PART_LAPSES + SEAT_COUNT };

typedef struct {
    Scorecard card;
    uint16_t lengths[PART_COUNT];
} PackedGame;

typedef struct {
    const Player *player; /* NULL for a bot */
    Bot bot;
    size_t logged;
    int silent_lapses; /* in a row */
} WorkerEntrant;

typedef struct {
    const Settings *settings;
    const Schedule *schedule;
    Buffer moves;
    Bot *recent_entries[RUNNING_ENTRIES]; /* the latest first; no other entry runs */
    WorkerEntrant entrants[];
} TournamentWorker;

Bot worker_bot(const Settings *settings, int entrant)
{
    const Entrant *entered = &settings->entrants[entrant];
    const char *folder = entered->folder.text[0] ? entered->folder.text : settings->folder.text;
    const char *entries = NULL;
    for (int i = 0; !entries && i < settings->entry_folder_count; i++) {
        const Path *each = &settings->entry_folders[i];
        entries = entry_folder_is_gone(each) ? NULL : each->text;
    }
    const Launch launch = {.spec = &entered->spec,
                           .folder = folder[0] ? folder : NULL,
                           .confinement = settings->confinement,
                           .hidden = {settings->out.text[0] ? settings->out.text : NULL, entries}};
    return (Bot){.launch = launch, .game = "subhunt", .times = settings->times};
}

static void close_worker(void *state)
{
    TournamentWorker *worker = state;
    for (int i = 0; i < worker->settings->entrant_count; i++) {
        bot_close(&worker->entrants[i].bot);
    }
    buffer_free(&worker->moves);
    free(worker);
}

/* An entry is not started before its first game. */
static bool open_entrant(TournamentWorker *worker, int index, Error *error)
{
    const Entrant *entrant = &worker->settings->entrants[index];
    WorkerEntrant *opened = &worker->entrants[index];
    if (!entrant_is_bot(entrant)) {
        opened->player = entrant_player(entrant, error);
        return opened->player != NULL;
    }
    opened->bot = worker_bot(worker->settings, index);
    return entrant->kind == ENTRANT_ENTRY || entrant->retired || bot_open(&opened->bot, error);
}

static void *open_worker(const void *flat, Error *error)
{
    const Settings *settings = flat;
    TournamentWorker *worker = calloc(
        1, sizeof(TournamentWorker) + (size_t)settings->entrant_count * sizeof(WorkerEntrant));
    if (!worker) {
        error_out_of_memory(error);
        return NULL;
    }
    worker->settings = settings;
    worker->schedule = (const void *)((const char *)flat + settings_size(settings));
    for (int i = 0; i < settings->entrant_count; i++) {
        if (!open_entrant(worker, i, error)) {
            close_worker(worker);
            return NULL;
        }
    }
    return worker;
}

/* Before each game of an entry: stops the one that was used longest ago, if it needs the room. */
static bool call_entry(TournamentWorker *worker, int index, Error *error)
{
    const Entrant *entrant = &worker->settings->entrants[index];
    if (entrant->kind != ENTRANT_ENTRY) {
        return true;
    }
    Bot *bot = &worker->entrants[index].bot;
    Bot **recent = worker->recent_entries;
    size_t place = 0;
    while (place < RUNNING_ENTRIES - 1 && recent[place] != bot) {
        place++;
    }
    if (recent[place] && recent[place] != bot) {
        bot_close(recent[place]);
    }
    memmove(&recent[1], &recent[0], place * sizeof(Bot *));
    recent[0] = bot;
    const bool impatient = worker->entrants[index].silent_lapses >= LAPSES_TO_LOSE_PATIENCE;
    bot->over_ms = impatient ? IMPATIENT_MS : 0;
    /* Outside the sandbox an entry may write to its own folder, which is no new submission. */
    return bot->link.running || !settings_sandbox(worker->settings, index) ||
           entrant_check_unchanged(entrant, error);
}

static void pack(const Scorecard *card, const Span parts[PART_COUNT], Buffer *results)
{
    PackedGame packed;
    memset(&packed, 0, sizeof packed); /* the padding travels too */
    packed.card = *card;
    for (int i = 0; i < PART_COUNT; i++) {
        packed.lengths[i] = (uint16_t)MIN(parts[i].length, UINT16_MAX);
    }
    buffer_append(results, &packed, sizeof packed);
    for (int i = 0; i < PART_COUNT; i++) {
        if (packed.lengths[i] > 0) {
            buffer_append(results, parts[i].data, packed.lengths[i]);
        }
    }
}

void played_game_take(Span *batch, PlayedGame *played)
{
    PackedGame packed;
    memcpy(&packed, batch->data, sizeof packed);
    *batch = span_after(*batch, sizeof packed);
    Span parts[PART_COUNT];
    for (int i = 0; i < PART_COUNT; i++) {
        parts[i] = (Span){batch->data, packed.lengths[i]};
        *batch = span_after(*batch, packed.lengths[i]);
    }
    *played = (PlayedGame){
        .game = {.card = packed.card, .moves = parts[PART_MOVES], .detail = parts[PART_DETAIL]},
        .logs = {parts[PART_LOGS], parts[PART_LOGS + 1]},
        .lapses = {parts[PART_LAPSES], parts[PART_LAPSES + 1]},
    };
    memcpy(played->thinking, parts[PART_THINKING].data, parts[PART_THINKING].length);
}

static void pack_bot_game(TournamentWorker *worker, const Match *match, const Forfeit *forfeit,
                          WorkerEntrant *const seated[SEAT_COUNT], Buffer *results)
{
    const Scorecard card = scorecard_of(match, forfeit->cause);
    const BotThinking thinking[] = {seated[SEAT_FIRST]->bot.thinking,
                                    seated[SEAT_SECOND]->bot.thinking};
    Span parts[PART_COUNT] = {buffer_span(&worker->moves),
                              span_of(forfeit->detail),
                              {(const char *)thinking, sizeof thinking}};
    for (Seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        const Bot *bot = &seated[seat]->bot;
        if (seated[seat]->logged < STORE_LOG_LIMIT) {
            parts[PART_LOGS + seat] = buffer_span(&bot->link.log);
            seated[seat]->logged += bot->link.log.length;
        }
        const bool forfeited = card.end == END_FORFEIT && scorecard_loser(&card) == seat;
        const ForfeitCause lapse = forfeited ? FORFEIT_NONE : bot->forfeit.cause;
        if (lapse != FORFEIT_NONE) {
            parts[PART_LAPSES + seat] = span_of(bot->forfeit.detail);
        }
        int *silent = &seated[seat]->silent_lapses;
        *silent = lapse == FORFEIT_TIMEOUT ? MIN(*silent + 1, LAPSES_TO_LOSE_PATIENCE) : 0;
    }
    pack(&card, parts, results);
}

static bool play_bot_game(TournamentWorker *worker, Match *match, Fixture fixture, Buffer *results,
                          Error *error)
{
    WorkerEntrant *seated[SEAT_COUNT];
    SeatHolder seats[SEAT_COUNT];
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        if (!call_entry(worker, fixture.seated[seat], error)) {
            return false;
        }
        seated[seat] = &worker->entrants[fixture.seated[seat]];
        seats[seat] = (SeatHolder){seated[seat]->player, &seated[seat]->bot};
        seated[seat]->bot.forfeit.cause = FORFEIT_NONE;
        seated[seat]->bot.thinking = (BotThinking){0};
    }
    Forfeit forfeit;
    bot_match_play(match, seats, &worker->moves, &forfeit);
    pack_bot_game(worker, match, &forfeit, seated, results);
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        buffer_clear(&seats[seat].bot->link.log);
    }
    return bot_check_resources(seats[SEAT_FIRST].bot, error) &&
           bot_check_resources(seats[SEAT_SECOND].bot, error);
}

static void play_built_in_game(TournamentWorker *worker, Match *match, Fixture fixture,
                               Buffer *results)
{
    const bool watched = worker->schedule->watched && fixture.round < WATCHED_ROUNDS;
    runner_play_out(match, worker->entrants[fixture.seated[SEAT_FIRST]].player,
                    worker->entrants[fixture.seated[SEAT_SECOND]].player,
                    watched ? &worker->moves : NULL);
    const Scorecard card =
        scorecard_of(match, match->end == END_FORFEIT ? FORFEIT_ILLEGAL : FORFEIT_NONE);
    const Span parts[PART_COUNT] = {buffer_span(&worker->moves)};
    pack(&card, parts, results);
}

static bool play_batch(void *state, JobRange batch, Buffer *results, Error *error)
{
    TournamentWorker *worker = state;
    for (int64_t index = batch.first; index < batch.end && !interrupt_seen(); index++) {
        const Fixture fixture = schedule_fixture(worker->schedule, worker->settings, index);
        Match match;
        settings_start_match(worker->settings, index, &match);
        buffer_clear(&worker->moves);
        if (!fixture_has_bot(fixture, worker->settings)) {
            play_built_in_game(worker, &match, fixture, results);
        } else if (!play_bot_game(worker, &match, fixture, results, error)) {
            return false;
        }
        results->failed |= worker->moves.failed;
    }
    return true;
}

const JobKind tournament_job = {.open = open_worker, .run = play_batch, .close = close_worker};

Job worker_job(const Settings *settings, const Schedule *schedule, int jobs, Buffer *flat)
{
    buffer_append(flat, settings, settings_size(settings));
    buffer_append(flat, schedule, schedule_size(schedule));
    const int64_t games = schedule->games.end - schedule->games.first;
    const int threads = (int)MIN(jobs, games);
    const int64_t share = games / threads / LEAST_BATCHES_PER_JOB;
    return (Job){
        .kind = &tournament_job,
        .settings = flat->data,
        .settings_size = flat->length,
        .items = schedule->games,
        .batch_size = settings_have_bots(settings) ? 1 : MIN(share + 1, LARGEST_BATCH),
        .batch_time = BATCH_MS * MILLISECOND,
        .threads = threads,
    };
}
