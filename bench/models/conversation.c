#include "bench/models/conversation.h"

#include "cli/seed.h"
#include "subhunt/roster.h"

#include <errno.h>
#include <unistd.h>

static Span whole(const WireLine *line)
{
    return (Span){line->text, line->length};
}

void conversation_open(Conversation *conversation, int socket)
{
    /* A seed drawn before a fork would deal every worker's clients the same games. */
    const RefereeSettings settings = {
        .opponent = &player_classic, .rules = subhunt_default_rules(), .seed = seed_secret()};
    referee_open(&conversation->referee, &settings, &conversation->reply);
    conversation->socket = socket;
    conversation->framer = (Framer){0};
    conversation->unread = (Span){conversation->chunk, 0};
    conversation->unsent = whole(&conversation->reply);
}

/* False if no whole request is left. */
static bool prepare_reply(Conversation *conversation)
{
    Span request;
    const FrameStatus frame = framer_next(&conversation->framer, &conversation->unread, &request);
    if (frame == FRAME_NONE) {
        return false;
    }
    if (frame == FRAME_LINE) {
        referee_answer(&conversation->referee, request, &conversation->reply);
    } else {
        referee_dismiss(&conversation->referee, FAULT_LIMIT, &conversation->reply);
    }
    conversation->unsent = whole(&conversation->reply);
    return true;
}

ConversationState conversation_answer(Conversation *conversation)
{
    Span *unsent = &conversation->unsent;
    do {
        while (unsent->length > 0) {
            const ssize_t count = write(conversation->socket, unsent->data, unsent->length);
            if (count < 0) {
                return errno == EAGAIN ? CONVERSATION_WRITING : CONVERSATION_OVER;
            }
            *unsent = span_after(*unsent, (size_t)count);
        }
        if (conversation->referee.state == REFEREE_CLOSED) {
            return CONVERSATION_OVER;
        }
    } while (prepare_reply(conversation));
    return CONVERSATION_READING;
}

ConversationState conversation_receive(Conversation *conversation)
{
    const ssize_t count =
        read(conversation->socket, conversation->chunk, sizeof conversation->chunk);
    if (count <= 0) {
        return count < 0 && errno == EAGAIN ? CONVERSATION_READING : CONVERSATION_OVER;
    }
    conversation->unread = (Span){conversation->chunk, (size_t)count};
    return conversation_answer(conversation);
}

void conversation_hold(int socket)
{
    Conversation conversation;
    conversation_open(&conversation, socket);
    ConversationState state = conversation_answer(&conversation);
    while (state != CONVERSATION_OVER) {
        state = conversation_receive(&conversation);
    }
    close(socket);
}
