#include "sim/subhunt/tournament/store/resume.h"

#include "os/interrupt.h"
#include "report/progress.h"
#include "sim/subhunt/tournament/play/schedule.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { RESTORE_BATCH = 4096 };

typedef struct {
    Reader reader;
    StoredLines times;
    Standings *standings;
    int jobs;
    int waiting;
    Game to_restore[RESTORE_BATCH]; /* built-in games, whose moves the heat maps need */
    const Settings *stored;
} Resumption;

/* Plays the waiting games again. The error is that of the first one that fails. */
static bool restore_moves(Resumption *resumption, Error *error)
{
    const int count = resumption->waiting;
    int first_failed = count;
#pragma omp parallel for schedule(dynamic) num_threads(resumption->jobs)
    for (int i = 0; i < count; i++) {
        Game *game = &resumption->to_restore[i];
        Buffer moves = {0};
        Error trouble = {""};
        const bool sound =
            !interrupt_seen() && game_restore_moves(game, resumption->stored, &moves, &trouble);
#pragma omp critical(restore)
        if (sound) {
            standings_watch(resumption->standings, game);
        } else if (i < first_failed) {
            first_failed = i;
            *error = trouble;
        }
        buffer_free(&moves);
    }
    resumption->waiting = 0;
    return first_failed == count;
}

static bool add_game(Resumption *resumption, Game *game, Error *error)
{
    const LineReader *rows = &resumption->reader.games.lines;
    if (!schedule_allows(resumption->standings, game->fixture)) {
        return error_set(error, "%s: line %" PRId64 " has been changed: another pair is due there",
                         rows->name, rows->number);
    }
    standings_add(resumption->standings, game);
    if (game->fixture.round >= WATCHED_ROUNDS) {
        return true;
    }
    if (!fixture_has_bot(game->fixture, resumption->stored)) {
        resumption->to_restore[resumption->waiting++] = *game;
        return resumption->waiting < RESTORE_BATCH || restore_moves(resumption, error);
    }
    if (!game_restore_moves(game, resumption->stored, NULL, error)) {
        return false;
    }
    standings_watch(resumption->standings, game);
    return true;
}

static bool add_games(Resumption *resumption, bool quiet, Error *error)
{
    Progress progress = progress_start(quiet);
    ReadStatus status = READ_GAME;
    while (status == READ_GAME && !interrupt_seen()) {
        Game game;
        if (standings_have_verdict(resumption->standings)) {
            status = reader_expect_end(&resumption->reader, error) ? READ_END : READ_FAILED;
        } else if ((status = reader_next(&resumption->reader, &game, error)) == READ_GAME) {
            status = add_game(resumption, &game, error) ? READ_GAME : READ_FAILED;
            progress_line(&progress, "reading game %" PRId64, game.index + 1);
        }
    }
    progress_clear(&progress);
    return restore_moves(resumption, error) && status == READ_END;
}

/* The times decide no result, so a missing file or a damaged line is no reason to refuse. */
static bool add_times(Resumption *resumption, const char *path, Error *error)
{
    Standings *standings = resumption->standings;
    StoredLines *times = &resumption->times;
    if (!line_reader_open(&times->lines, path, error)) {
        return errno == ENOENT;
    }
    Span line;
    LineStatus status = LINE_READ;
    while ((status = line_reader_next(&times->lines, &line, error)) == LINE_READ) {
        ThinkingRow row;
        const bool parsed = rows_read_thinking(line, resumption->stored->entrant_count, &row);
        if (parsed ? row.index >= standings->games : times->lines.unended) {
            break;
        }
        if (parsed) {
            bot_thinking_add(&standings->entrants[row.entrant].thinking, row.thinking);
        }
        times->unended = times->lines.unended;
    }
    times->sound_length = times->lines.offset;
    line_reader_close(&times->lines);
    return status == LINE_READ || status == LINE_END;
}

bool resume_load(TournamentStore *store, const Settings *stored, Standings *standings,
                 const RunOptions *run, Error *error)
{
    Resumption *resumption = calloc(1, sizeof *resumption);
    if (!resumption) {
        return error_out_of_memory(error);
    }
    resumption->standings = standings;
    resumption->stored = stored;
    resumption->jobs = run->jobs;
    const bool sound = reader_open(&resumption->reader, &store->files, resumption->stored, error) &&
                       add_games(resumption, run->quiet, error) &&
                       add_times(resumption, store->files.times.text, error);
    store_keep(store, &resumption->reader, &resumption->times);
    reader_close(&resumption->reader);
    free(resumption);
    if (interrupt_seen()) {
        return error_set(error, "interrupted while checking the stored games; nothing has changed");
    }
    return sound;
}
