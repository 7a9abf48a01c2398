#include "sim/subhunt/tournament/play/worker.h"

#include "bots/bot_match.h"
#include "os/interrupt.h"
#include "sim/subhunt/tournament/seeds.h"
#include "subhunt/runner.h"

#include <stdlib.h>
#include <string.h>

/* Batches are short, so that little is lost when the run is stopped. With bots each game is a batch
 * of its own, which store/reader.h relies on. */
enum { BATCH_MS = 50, LARGEST_BATCH = 512, LEAST_BATCHES_PER_JOB = 8 };

/* A band, the entry that is meeting it, and the one before: with any fewer, the entry that was used
 * longest ago would be one of the band. */
enum { RUNNING_ENTRIES = SCHEDULE_BAND + 2 };

/* In a batch it is followed by the moves, the forfeit's detail, and the report of each bot. */
typedef struct {
    Scorecard card;
    uint16_t moves_length;
    uint16_t detail_length;
} PackedGame;

typedef struct {
    const Player *player; /* NULL for a bot */
    Bot bot;
} WorkerEntrant;

typedef struct {
    Settings settings; /* its lists are the job's */
    const Schedule *schedule;
    Buffer moves;
    BotCore core;
    Bot *recent_entries[RUNNING_ENTRIES]; /* the latest first; no other entry runs */
    WorkerEntrant entrants[];
} TournamentWorker;

Bot worker_bot(const Settings *settings, int entrant)
{
    const Entrant *entered = &settings->entrants[entrant];
    const char *folder = entered->folder.text[0] ? entered->folder.text : settings->folder.text;
    const Launch launch = {.spec = &entered->spec,
                           .folder = folder[0] ? folder : NULL,
                           .confinement = settings->confinement};
    return (Bot){.launch = launch, .game = "subhunt", .times = settings->times};
}

static void close_worker(void *state)
{
    TournamentWorker *worker = state;
    for (int i = 0; i < worker->settings.entrant_count; i++) {
        bot_close(&worker->entrants[i].bot);
    }
    buffer_free(&worker->moves);
    free(worker);
}

/* An entry is not started before its first game. */
static bool open_entrant(TournamentWorker *worker, int index, Error *error)
{
    const Entrant *entrant = &worker->settings.entrants[index];
    WorkerEntrant *opened = &worker->entrants[index];
    if (!entrant_is_bot(entrant)) {
        opened->player = entrant_player(entrant, error);
        return opened->player != NULL;
    }
    opened->bot = worker_bot(&worker->settings, index);
    opened->bot.core = &worker->core;
    return entrant->kind == ENTRANT_ENTRY || bot_open(&opened->bot, error);
}

static void *open_worker(const void *flat, Error *error)
{
    const Settings settings = settings_unpack((const char *)flat + schedule_size(flat));
    TournamentWorker *worker = calloc(1, sizeof(TournamentWorker) + (size_t)settings.entrant_count *
                                                                        sizeof(WorkerEntrant));
    if (!worker) {
        error_out_of_memory(error);
        return NULL;
    }
    worker->settings = settings;
    worker->schedule = flat;
    for (int i = 0; i < settings.entrant_count; i++) {
        if (worker->schedule->plays[i] && !open_entrant(worker, i, error)) {
            close_worker(worker);
            return NULL;
        }
    }
    return worker;
}

/* Before each game of an entry: stops the one that was used longest ago, if it needs the room. */
static void make_room_for(TournamentWorker *worker, Bot *bot)
{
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
}

static void pack_game(Scorecard card, Span moves, Span detail, Buffer *results)
{
    const PackedGame packed = {card, (uint16_t)moves.length, (uint16_t)detail.length};
    buffer_append(results, &packed, sizeof packed);
    buffer_append(results, moves.data, moves.length);
    buffer_append(results, detail.data, detail.length);
}

void played_game_take(Span *batch, const Settings *settings, PlayedGame *played)
{
    Game *game = &played->game;
    PackedGame packed;
    memcpy(&packed, batch->data, sizeof packed);
    game->card = packed.card;
    game->moves = (Span){batch->data + sizeof packed, packed.moves_length};
    game->detail = (Span){game->moves.data + packed.moves_length, packed.detail_length};
    *batch = span_after(*batch, sizeof packed + packed.moves_length + packed.detail_length);
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        if (entrant_is_bot(&settings->entrants[game->fixture.seated[seat]])) {
            played->reports[seat] = bot_report_take(batch);
        }
    }
}

static bool play_bot_game(TournamentWorker *worker, Match *match, Fixture fixture, Buffer *results,
                          Error *error)
{
    SeatHolder seats[SEAT_COUNT];
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        WorkerEntrant *seated = &worker->entrants[fixture.seated[seat]];
        seats[seat] = (SeatHolder){seated->player, &seated->bot};
        if (worker->settings.entrants[fixture.seated[seat]].kind == ENTRANT_ENTRY) {
            make_room_for(worker, &seated->bot);
        }
    }
    Forfeit forfeit;
    bot_match_play(match, seats, &worker->moves, &forfeit);
    pack_game(scorecard_of(match, forfeit.cause), buffer_span(&worker->moves),
              span_of(forfeit.detail), results);
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        if (!seats[seat].player) {
            bot_report_pack(seats[seat].bot, results);
        }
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
    pack_game(card, buffer_span(&worker->moves), span_of(""), results);
}

static bool play_batch(void *state, JobRange batch, Buffer *results, Error *error)
{
    TournamentWorker *worker = state;
    for (int64_t index = batch.first; index < batch.end && !interrupt_seen(); index++) {
        const Fixture fixture = schedule_fixture(worker->schedule, &worker->settings, index);
        Match match;
        seeds_start_match(&worker->settings, index, &match);
        buffer_clear(&worker->moves);
        if (!fixture_has_bot(fixture, &worker->settings)) {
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
    buffer_append(flat, schedule, schedule_size(schedule));
    settings_pack(settings, flat);
    const int64_t games = schedule->games.end - schedule->games.first;
    /* With entries each worker needs a core of its own, or one entry could starve another. */
    const int workers = settings_have(settings, ENTRANT_ENTRY) ? MIN(jobs, job_core_count()) : jobs;
    const int threads = (int)MIN(workers, games);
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
