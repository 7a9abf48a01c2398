#include "apps/common/prompt.h"

#include <stdio.h>
#include <unistd.h>

void prompt_open(Prompt *prompt)
{
    *prompt = (Prompt){
        .echoed = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO),
        .reader = {.descriptor = STDIN_FILENO, .name = "the input", .interruptible = true},
    };
}

/* A number pad may send ESC O and the character 64 places above its own. This takes the keys up to
 * such an Enter off `unread`, and decodes them in place. */
static Span take_answer(Prompt *prompt)
{
    Span *rest = &prompt->unread;
    char *answer = prompt->reader.bytes + (rest->data - prompt->reader.bytes);
    size_t length = 0;
    for (char key = '\0'; rest->length > 0 && key != '\r'; answer[length++] = key) {
        const char *keys = rest->data;
        const bool from_pad = rest->length >= 3 && keys[0] == '\033' && keys[1] == 'O' &&
                              (keys[2] == 'M' || (keys[2] >= 'j' && keys[2] <= 'y'));
        key = (char)(from_pad ? keys[2] - '@' : keys[0]);
        *rest = span_after(*rest, from_pad ? 3 : 1);
    }
    return span_trim((Span){answer, length});
}

static LineStatus read_line(Prompt *prompt)
{
    if (prompt->unread.length > 0) {
        return LINE_READ;
    }
    const bool must_wait = prompt->reader.start + prompt->reader.after_cr >= prompt->reader.end;
    if (must_wait && prompt->wait && !prompt->wait(prompt->context)) {
        return LINE_END;
    }
    Span line;
    const LineStatus status = line_reader_next(&prompt->reader, &line, &prompt->error);
    prompt->unread = status == LINE_READ ? line : prompt->unread;
    return status;
}

bool prompt_ask(Prompt *prompt, const char *question, Span *answer)
{
    for (;;) {
        fputs(question, stdout);
        if (fflush(stdout) != 0) {
            return false;
        }
        const LineStatus status = read_line(prompt);
        const bool ended = status == LINE_END || status == LINE_FAILED;
        if (ended || !prompt->echoed) {
            putchar('\n');
        }
        if (ended) {
            prompt->failed = status == LINE_FAILED;
            return false;
        }
        if (status == LINE_READ) {
            *answer = take_answer(prompt);
            return true;
        }
        printf("Refused: that line is far too long (%d bytes or more).\n", LINE_READER_LIMIT);
    }
}
