/* hunch-sim replay: shows a stored game turn by turn, with both subs visible. */
#include "base/number.h"
#include "cli/command.h"
#include "report/html.h"
#include "report/json.h"
#include "report/progress.h"
#include "sim/commands.h"
#include "sim/subhunt/tournament/dialogue.h"
#include "sim/subhunt/tournament/report/viewer.h"
#include "sim/subhunt/tournament/store/reader.h"
#include "sim/subhunt/tournament/store/settings_file.h"
#include "wire/reply.h"

#include <inttypes.h>

typedef struct {
    const char *label;
    const char *html;
    const char *dialogue;
    bool overwrite;
    bool brief;
    bool json;
    bool quiet;
} ReplayOptions;

static void print_board(const ReplayFrame *frame, int size)
{
    static const char marks[] = ".AB&";
    printf("   ");
    for (int x = 0; x < size; x++) {
        printf("%3d", x);
    }
    for (int y = 0; y < size; y++) {
        printf("\n%3d ", y);
        for (int x = 0; x < size; x++) {
            const Cell cell = {x, y};
            const char mark = marks[cell_equal(cell, frame->subs[SEAT_FIRST].at) +
                                    2 * cell_equal(cell, frame->subs[SEAT_SECOND].at)];
            if (event_is_shot(frame->event) && cell_equal(cell, frame->event.target)) {
                printf("[%c]", mark);
            } else {
                printf(" %c%s", mark, x + 1 < size ? " " : "");
            }
        }
    }
    printf("\n\n");
}

static void print_position(const ReplayFrame *frame, int size, bool brief)
{
    const Submarine *a = &frame->subs[SEAT_FIRST];
    const Submarine *b = &frame->subs[SEAT_SECOND];
    printf(" A is at %d,%d and B at %d,%d. Hits: %d to %d.\n", a->at.x, a->at.y, b->at.x, b->at.y,
           a->score, b->score);
    if (!brief) {
        print_board(frame, size);
    }
}

static void print_text(const Game *game, const Settings *settings, bool brief)
{
    Replay replay;
    game_replay(game, settings, &replay);
    const ReplayFrame *frame = &replay.frame;
    const int size = settings->rules.size;
    printf("Game %" PRId64 ": %s (A) against %s (B).%s\n\nStart:", game->index + 1,
           game_name_at(game, settings, SEAT_FIRST), game_name_at(game, settings, SEAT_SECOND),
           brief ? "" : " & is both subs, and [ ] is the torpedo.");
    print_position(frame, size, brief);
    while (replay_next(&replay)) {
        const Event event = frame->event;
        printf("Turn %d: %c ", frame->number, frame->mover == SEAT_FIRST ? 'A' : 'B');
        if (event_is_shot(event)) {
            printf("fires at %d,%d and %s.", event.target.x, event.target.y,
                   event.kind == EVENT_HIT ? "HITS" : "misses");
        } else {
            printf("moves %s.", direction_name(frame->action.direction));
        }
        print_position(frame, size, brief);
    }
    Buffer ending = viewer_describe_ending(game, settings);
    fputs(buffer_string(&ending), stdout);
    buffer_free(&ending);
}

static json_t *cells_to_json(const ReplayFrame *frame)
{
    const Cell a = frame->subs[SEAT_FIRST].at;
    const Cell b = frame->subs[SEAT_SECOND].at;
    return json_pack("[[i, i], [i, i]]", a.x, a.y, b.x, b.y);
}

static bool print_json(const Game *game, const Settings *settings, Error *error)
{
    Replay replay;
    game_replay(game, settings, &replay);
    const ReplayFrame *frame = &replay.frame;
    json_t *start = cells_to_json(frame);
    json_t *turns = json_array();
    while (replay_next(&replay)) {
        const Event event = frame->event;
        const bool shot = event_is_shot(event);
        json_array_append_new(turns,
                              json_pack("{s:s, s:s, s:o, s:o}", "by",
                                        game_name_at(game, settings, frame->mover), "event",
                                        reply_event_name(event.kind), shot ? "target" : "direction",
                                        shot ? json_pack("[i, i]", event.target.x, event.target.y)
                                             : json_string(direction_name(frame->action.direction)),
                                        "cells", cells_to_json(frame)));
    }
    const Scorecard *card = &game->card;
    json_t *json =
        json_pack("{s:I, s:s, s:s, s:s, s:s, s:s?, s:[i, i], s:o, s:o}", "game",
                  (json_int_t)game->index + 1, "first", game_name_at(game, settings, SEAT_FIRST),
                  "second", game_name_at(game, settings, SEAT_SECOND), "result",
                  match_result_name(card->result), "reason", match_end_name(card->end), "forfeit",
                  card->forfeit ? forfeit_cause_name(card->forfeit) : NULL, "hits",
                  card->hits[SEAT_FIRST], card->hits[SEAT_SECOND], "start", start, "turns", turns);
    Buffer text = {0};
    json_to_text(json, &text);
    json_decref(json);
    const bool whole = !text.failed || error_out_of_memory(error);
    fputs(whole ? buffer_string(&text) : "", stdout);
    buffer_free(&text);
    return whole;
}

/* It replaces a file only if that shows the same game. */
static bool write_page(const Game *game, const Settings *settings, ReplayOptions wanted,
                       Error *error)
{
    Buffer html = {0};
    html_begin(&html, short_text("Submarine Hunter, game %" PRId64, game->index + 1).text);
    viewer_begin(&html);
    const size_t game_start = html.length;
    viewer_add_game(&html, game, settings);
    const bool may_write = wanted.overwrite ||
                           file_check_marked(wanted.html, buffer_string(&html) + game_start, error);
    viewer_end(&html);
    const bool written = may_write && file_replace(wanted.html, &html, error);
    buffer_free(&html);
    return written;
}

static bool print_dialogue(const Game *game, const Settings *settings, const char *name,
                           Error *error)
{
    for (Seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        if (entrant_names_match(name, game_name_at(game, settings, seat))) {
            Buffer lines = dialogue_sent(game, settings, seat);
            const bool whole = !lines.failed || error_out_of_memory(error);
            fputs(whole ? buffer_string(&lines) : "", stdout);
            buffer_free(&lines);
            return whole;
        }
    }
    return error_set(error, "--dialogue '%s': game %" PRId64 " was between '%s' and '%s'", name,
                     game->index + 1, game_name_at(game, settings, SEAT_FIRST),
                     game_name_at(game, settings, SEAT_SECOND));
}

static bool show(const Game *game, const Settings *settings, ReplayOptions wanted, Error *error)
{
    if (wanted.dialogue) {
        return print_dialogue(game, settings, wanted.dialogue, error);
    }
    if (wanted.html && !write_page(game, settings, wanted, error)) {
        return false;
    }
    if (wanted.json) {
        return print_json(game, settings, error);
    }
    if (!wanted.html || wanted.brief) {
        print_text(game, settings, wanted.brief);
    }
    return true;
}

static bool find_game(Reader *reader, int64_t number, bool quiet, Game *game, Error *error)
{
    Progress progress = progress_start(quiet);
    ReadStatus status = READ_GAME;
    do {
        status = reader_next(reader, game, error);
        progress_bar(&progress, "rows", reader->next_index, number);
    } while (status == READ_GAME && reader->next_index < number);
    progress_clear(&progress);
    if (status == READ_END) {
        error_set(error, "there is no game %" PRId64 ": %s holds %" PRId64 ", numbered from 1",
                  number, reader->games.lines.name, reader->next_index);
    }
    return status == READ_GAME;
}

static bool show_stored(const char *folder, int64_t number, ReplayOptions wanted, Error *error)
{
    Settings settings = {0};
    RunFiles files;
    Reader reader = {0};
    Buffer moves = {0};
    Game game;
    const bool shown = run_files_locate(&files, folder, wanted.label, error) &&
                       settings_load(&settings, files.settings.text, error) &&
                       reader_open(&reader, &files, &settings, error) &&
                       find_game(&reader, number, wanted.quiet, &game, error) &&
                       game_restore_moves(&game, &settings, &moves, error) &&
                       show(&game, &settings, wanted, error);
    buffer_free(&moves);
    reader_close(&reader);
    settings_free(&settings);
    return shown;
}

ExitStatus replay_command(int argc, char **argv)
{
    ReplayOptions wanted = {0};
    const Option options[] = {
        option_flag("brief", &wanted.brief, "one line for each turn, and no boards"),
        option_text("html", "FILE", &wanted.html, "write a page that plays the game in a browser"),
        option_flag("overwrite", &wanted.overwrite, "replace that file, whatever it holds"),
        option_text("dialogue", "NAME", &wanted.dialogue,
                    "print only the lines that this player was sent, to pipe into the bot"),
        option_text("label", "NAME", &wanted.label,
                    "the tournament that was run with this --label"),
        option_flag("json", &wanted.json, "print one JSON object instead"),
        option_flag("quiet", &wanted.quiet, "show no progress while looking for the game"),
        {0},
    };
    const Command command = {
        .name = "hunch-sim replay",
        .operands = "DIR GAME",
        .operand_count = 2,
        .summary = "Show a game of the tournament in DIR turn by turn, with both subs visible.\n"
                   "GAME is its number in games.csv. No bot is run.",
        .examples = "  hunch-sim replay report 17 | less\n"
                    "  hunch-sim replay report 17 --brief\n"
                    "  hunch-sim replay report 17 --html game.html\n"
                    "  hunch-sim replay report 17 --dialogue mine | python3 bot.py\n",
        .options = options,
    };
    char **operands = command_parse(&command, argc, argv);
    Error error;
    int64_t number = 0;
    if (number_parse_int64(span_of(operands[1]), 1, INT64_MAX, &number) != NUMBER_OK) {
        error_set(&error, "GAME '%s': expected a game's number, from 1", operands[1]);
        return program_misused(&error);
    }
    if (wanted.dialogue && (wanted.brief || wanted.html || wanted.json)) {
        error_set(&error, "--dialogue prints nothing else; leave out --brief, --html and --json");
        return program_misused(&error);
    }
    return show_stored(operands[0], number, wanted, &error) ? STATUS_DONE : program_fail(&error);
}
