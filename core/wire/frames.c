#include "wire/frames.h"

#include "wire/reply.h"

static void add_frame(Buffer *out, const ReplayFrame *frame)
{
    const Submarine *a = &frame->subs[SEAT_FIRST];
    const Submarine *b = &frame->subs[SEAT_SECOND];
    const Event event = frame->event;
    buffer_print(out, "%d %d %d %d %d %d %d %s", a->at.x, a->at.y, a->score, b->at.x, b->at.y,
                 b->score, frame->mover,
                 event.kind == EVENT_MOVED ? direction_name(frame->action.direction)
                                           : reply_event_name(event.kind));
    if (event_is_shot(event)) {
        buffer_print(out, " %d %d", event.target.x, event.target.y);
    }
}

void frames_format(Replay *replay, Buffer *out)
{
    add_frame(out, &replay->frame);
    while (replay_next(replay)) {
        buffer_print(out, ",");
        add_frame(out, &replay->frame);
    }
}
