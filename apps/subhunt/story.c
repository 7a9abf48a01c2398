#include "apps/subhunt/story.h"

void story_add_turn(Story *story, const char *who, Event event, const char *step)
{
    const char *gap = story->text[0] == '\0' ? "" : " ";
    if (event_is_shot(event)) {
        text_append(story->text, sizeof story->text, "%s%s fired at (%d,%d) and %s", gap, who,
                    event.target.x, event.target.y, event.kind == EVENT_HIT ? "HIT!" : "missed.");
    } else if (event.kind == EVENT_MOVED) {
        text_append(story->text, sizeof story->text, "%s%s moved%s%s.", gap, who, step ? " " : "",
                    step ? step : "");
    }
}

Story story_of_last_round(const Duel *duel)
{
    Story story = {""};
    const View *view = &duel->view;
    if (view->turns > 0) {
        const Action action = duel_round(duel, view->turns - 1).action;
        story_add_turn(&story, "You", view->own, direction_name(action.direction));
    }
    story_add_turn(&story, "The computer", view->foe, NULL);
    return story;
}
