#include "sim/subhunt/tournament/report/viewer.h"

#include "report/escape.h"
#include "report/html.h"
#include "wire/reply.h"

#include <inttypes.h>

extern const char web_viewer_css[];
extern const char web_viewer_html[];
extern const char web_viewer_js[];

Buffer viewer_describe_ending(const Game *game, const Settings *settings)
{
    const Scorecard *card = &game->card;
    const Seat loser = scorecard_loser(card);
    const Seat winner = seat_other(loser);
    Buffer text = {0};
    if (card->end == END_LIMIT) {
        buffer_print(&text, "A draw, after %d turns each.\n", card->turns / SEAT_COUNT);
        return text;
    }
    if (card->end == END_SURRENDER) {
        buffer_print(&text, "%s surrenders.\n", game_name_at(game, settings, loser));
    } else if (card->end == END_FORFEIT) {
        char detail[FORFEIT_DETAIL_SIZE];
        span_copy_printable(game->detail, detail, sizeof detail);
        buffer_print(&text, "%s forfeits (%s)%s%s\n", game_name_at(game, settings, loser),
                     forfeit_cause_name(card->forfeit), detail[0] ? ": it " : "", detail);
    }
    buffer_print(&text, "%s wins, with %d hit%s to %d, after %d turn%s.\n",
                 game_name_at(game, settings, winner), card->hits[winner],
                 text_plural(card->hits[winner]), card->hits[loser], card->turns,
                 text_plural(card->turns));
    return text;
}

/* The words that parseFrame in web/viewer.js reads. */
static void add_frame(Buffer *html, const ReplayFrame *frame)
{
    const Submarine *a = &frame->subs[SEAT_FIRST];
    const Submarine *b = &frame->subs[SEAT_SECOND];
    const Event event = frame->event;
    buffer_print(html, "%d %d %d %d %d %d %d %s", a->at.x, a->at.y, a->score, b->at.x, b->at.y,
                 b->score, frame->mover,
                 event.kind == EVENT_MOVED ? direction_name(frame->action.direction)
                                           : reply_event_name(event.kind));
    if (event_is_shot(event)) {
        buffer_print(html, " %d %d", event.target.x, event.target.y);
    }
}

void viewer_begin(Buffer *html)
{
    buffer_print(html, "<div class=\"viewer\">\n<select class=\"games\" aria-label=\"Game\">\n");
}

void viewer_add_game(Buffer *html, const Game *game, const Settings *settings)
{
    const char *first = game_name_at(game, settings, SEAT_FIRST);
    const char *second = game_name_at(game, settings, SEAT_SECOND);
    buffer_print(html, "<option data-size=\"%d\"", settings->rules.size);
    html_add(html, " data-first=\"", first, "\"");
    html_add(html, " data-second=\"", second, "\"");
    Buffer ending = viewer_describe_ending(game, settings);
    buffer_print(html, " data-ending=\"");
    escape_html(html, buffer_string(&ending));
    html->failed |= ending.failed;
    buffer_free(&ending);

    Replay replay;
    game_replay(game, settings, &replay);
    buffer_print(html, "\" data-frames=\"");
    add_frame(html, &replay.frame);
    while (replay_next(&replay)) {
        buffer_print(html, ",");
        add_frame(html, &replay.frame);
    }

    buffer_print(html, "\">Game %" PRId64 ": ", game->index + 1);
    escape_html(html, first);
    buffer_print(html, " %d:%d", game->card.hits[SEAT_FIRST], game->card.hits[SEAT_SECOND]);
    html_add(html, " ", second,
             game->card.end == END_FORFEIT ? " (a forfeit)</option>" : "</option>");
}

void viewer_end(Buffer *html)
{
    buffer_print(html, "</select>\n%s</div>\n<style>\n%s</style>\n<script>\n%s</script>\n",
                 web_viewer_html, web_viewer_css, web_viewer_js);
}
