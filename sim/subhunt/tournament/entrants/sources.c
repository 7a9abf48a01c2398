#include "sim/subhunt/tournament/entrants/sources.h"

#include "os/interrupt.h"
#include "os/program.h"
#include "sim/subhunt/tournament/entrants/versions.h"

#include <unistd.h>

int sources_find(const Settings *settings, const char *path)
{
    for (size_t i = 0; i < settings->sources.count; i++) {
        if (file_is_same(settings->sources.items[i].text, path)) {
            return (int)i;
        }
    }
    return -1;
}

bool sources_add(Settings *settings, const char *path, Error *error)
{
    Path full = {""};
    if (!realpath(path, full.text)) {
        return error_from_errno(error, "cannot read --bots %s", path);
    }
    return sources_find(settings, path) >= 0 || ARRAY_PUSH(&settings->sources, full) ||
           error_out_of_memory(error);
}

static bool take_entries(Settings *settings, int source, const EntryList *entries, bool tell,
                         Error *error)
{
    const int earlier = settings->entrant_count;
    Buffer news = {0};
    const bool sound = versions_take(settings, entries, source, &news, error);
    if (sound && tell) {
        program_warn("read %s: %zu %s, %d new", settings->sources.items[source].text,
                     entries->count, entries->count == 1 ? "entry" : "entries",
                     settings->entrant_count - earlier);
        Span rest = buffer_span(&news);
        for (Span line; span_next_word(&rest, "\n", &line);) {
            program_warn("  %.*s", (int)line.length, line.data);
        }
    }
    buffer_free(&news);
    return sound;
}

static bool read_source(Settings *settings, int source, bool required, const Intake *intake,
                        bool tell, Error *error)
{
    const char *path = settings->sources.items[source].text;
    if (!required && access(path, F_OK) != 0) {
        program_warn("%s is no longer there; its entries play on", path);
        return true;
    }
    EntryList entries = {0};
    bool sound = entries_take_class(intake, path, &entries, error);
    if (sound) {
        sound = take_entries(settings, source, &entries, tell, error);
    } else if (!required && !interrupt_seen()) {
        program_warn("nothing new is taken from %s: %s", path, error->text);
        sound = true;
    }
    free(entries.items);
    return sound;
}

bool sources_read(Settings *settings, const char *given, const Intake *intake, bool tell,
                  Error *error)
{
    const int last = given ? sources_find(settings, given) : -1;
    for (int source = 0; source < (int)settings->sources.count; source++) {
        if (source != last && !read_source(settings, source, false, intake, tell, error)) {
            return false;
        }
    }
    return last < 0 || read_source(settings, last, true, intake, tell, error);
}
