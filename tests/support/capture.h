/* tests/support/capture.h: what a function prints, within one test. */
#pragma once

/* From now on stdout and stderr go to scratch files. */
void capture_start(void);

/* What was printed since the last call of the same function. */
const char *captured_out(void);
const char *captured_err(void);
