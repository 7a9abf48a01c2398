/* apps/common/prompt.h: plain mode: questions on stdout, and a line of stdin for each. */
#pragma once

#include "apps/common/word.h"
#include "os/file/line_reader.h"

typedef struct {
    bool echoed; /* whether a terminal shows what is typed, and with it the end of our line */
    bool failed; /* the input could not be read, which ends it */
    Error error; /* says why, for the caller to report */
    /* If set, it is called before input is waited for, and returns once there is some. It may do
     * other work meanwhile. False ends the question as the end of input does. */
    bool (*wait)(void *context);
    void *context;
    Span unread; /* of a line that the number pad's Enter has split */
    LineReader reader;
} Prompt;

void prompt_open(Prompt *prompt);

/* Shows the question and reads the answer, without the blanks around it. The answer may be empty,
 * and is valid until the next question. A line that is too long gets one refusal and the question
 * again. False at the end of input, after Ctrl-C, and once nobody reads our output. */
bool prompt_ask(Prompt *prompt, const char *question, Span *answer);
