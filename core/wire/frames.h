/* wire/frames.h: a replay as the text that the viewer of our web pages draws. */
#pragma once

#include "base/buffer.h"
#include "subhunt/replay.h"

/* Plays the replay to its end, and appends each frame from its present one on, with commas between
 * them. A frame is the words that parseFrame in report/web/viewer.js reads. */
void frames_format(Replay *replay, Buffer *out);
