/* The check `framing`: the same few requests, cut into packets in several ways. */
#include "bench/check/checks.h"
#include "bench/check/probe.h"

/* The pause lets the server read one packet before the next arrives. */
enum { LINE_BY_LINE = 0, PAUSE_MS = 40 };

typedef struct {
    const char *situation;
    const char *cause;
    const char *line_end;
    size_t packet_size;
} Packing;

static const Packing packings[] = {
    {"with CRLF at the end of each line", "the \\r is taken for a part of the request", "\r\n",
     LINE_BY_LINE},
    {"with three requests in one packet", "what follows the first line of a read is thrown away",
     "\n", WIRE_LINE_LIMIT},
    {"with requests split over packets", "each read is taken for one whole request", "\n", 7},
    /* The first packet of the usual NEW ends between its CR and its LF. */
    {"with requests split over packets, and CRLF", "the \\n of a CRLF is taken for a request",
     "\r\n", sizeof "NEW size=7 win=99"},
};

static void send_in_packets(Probe *probe, Span bytes, size_t size)
{
    for (; bytes.length > size; bytes = span_after(bytes, size)) {
        probe_send(probe, (Span){bytes.data, size});
        clock_sleep(PAUSE_MS * MILLISECOND);
    }
    probe_send(probe, bytes);
}

static bool understands(Probe *probe, const Packing *packing)
{
    const Request requests[] = {
        probe_long_game(probe, SUBHUNT_DEFAULT_SIZE),
        {.kind = REQUEST_PLAY, .action = action_fire((Cell){1, 2})},
        {.kind = REQUEST_SURRENDER},
    };
    const size_t batch = packing->packet_size == LINE_BY_LINE ? 1 : COUNT_OF(requests);
    for (size_t first = 0; first < COUNT_OF(requests); first += batch) {
        ShortText bytes = {""};
        for (size_t i = first; i < first + batch; i++) {
            WireLine line;
            request_format(&requests[i], &line);
            text_append(bytes.text, sizeof bytes.text, "%.*s%s", (int)line.length - 1, line.text,
                        packing->line_end);
        }
        send_in_packets(probe, span_of(bytes.text), batch == 1 ? SIZE_MAX : packing->packet_size);
        for (size_t i = first; i < first + batch; i++) {
            if (!probe_follow(probe, &requests[i])) {
                return false;
            }
        }
    }
    /* A reply too many would come in place of BYE. */
    return exam_failed(probe->exam, CHECK_RULES) || probe_quit(probe);
}

void check_framing(Exam *exam)
{
    bool sound = true;
    for (size_t i = 0; sound && i < COUNT_OF(packings); i++) {
        const Packing *packing = &packings[i];
        exam->blame = (Blame){CHECK_FRAMING, packing->situation, packing->cause, false};
        Probe probe = {.exam = exam};
        sound = probe_join(&probe) && understands(&probe, packing);
        probe_leave(&probe);
    }
    exam_pass(exam, "it understood CRLF, split requests, and several in one packet");
}
