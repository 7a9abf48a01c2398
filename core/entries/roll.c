#include "entries/roll.h"

#include <string.h>

/* Makes it printable. One that is too long loses its middle, since names that a site has made, such
 * as "assignment-3-submarine-ann", differ at their ends. */
static void fit_name(char name[BOT_NAME_SIZE], const char *student, const char *suffix)
{
    char printable[NAME_MAX + 1];
    const Span trimmed = span_trim(span_of(student));
    span_copy_printable(trimmed.length > 0 ? trimmed : span_of("?"), printable, sizeof printable);
    ShortText fitted = short_text("%s", printable);
    for (size_t columns = MIN(text_width(printable), BOT_NAME_SIZE);
         columns > 1 && strlen(fitted.text) + strlen(suffix) >= BOT_NAME_SIZE; columns--) {
        text_shorten(fitted.text, sizeof fitted.text, printable, columns);
    }
    text_copy_printable(name, BOT_NAME_SIZE - strlen(suffix), fitted.text);
    text_append(name, BOT_NAME_SIZE, "%s", suffix);
}

static bool is_same_name(const char *a, const char *b)
{
    return span_is(span_of(a), b);
}

/* What tells it from others of its name: its id, or a count if only the shortening made them
 * alike. */
static ShortText suffix_of(const SubmissionList *submissions, const EntryList *entries,
                           size_t index)
{
    const Entry *entry = &entries->items[index];
    int earlier = 0;
    for (size_t i = 0; i < entries->count; i++) {
        if (i == index || !is_same_name(entries->items[i].student, entry->student)) {
            continue;
        }
        if (entry->id[0] != '\0') {
            return short_text(" (%s)", entry->id);
        }
        earlier += i < index && !is_same_name(submissions->items[i].upload.student,
                                              submissions->items[index].upload.student);
    }
    return earlier > 0 ? short_text(" (%d)", earlier + 1) : (ShortText){""};
}

static void compare_with_earlier(const EntryList *entries, Entry *entry)
{
    for (const Entry *other = entries->items; other < entry; other++) {
        if (entry->same_as[0] == '\0' && digest_equals(&other->contents, &entry->contents)) {
            memcpy(entry->same_as, other->spec.name, sizeof entry->same_as);
        }
        if (other->problem.text[0] == '\0' && is_same_name(other->spec.name, entry->spec.name)) {
            error_set(&entry->problem, "the name of %s is taken: %s has the same name", entry->file,
                      other->file);
        }
    }
}

void roll_name_entries(const SubmissionList *submissions, EntryList *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        const Submission *submission = &submissions->items[i];
        Entry *entry = &entries->items[i];
        fit_name(entry->student, submission->upload.student, "");
        memcpy(entry->id, submission->upload.id, sizeof entry->id);
        entry->late = submission->upload.late;
        text_copy_printable(entry->file, sizeof entry->file, submission->file);
    }
    for (size_t i = 0; i < entries->count; i++) {
        const Upload *upload = &submissions->items[i].upload;
        Entry *entry = &entries->items[i];
        fit_name(entry->spec.name, upload->student, suffix_of(submissions, entries, i).text);
        const char *folder =
            upload->kind == UPLOAD_MOODLE ? upload->moodle_folder : entry->spec.name;
        text_copy_printable(entry->submission, sizeof entry->submission,
                            name_matches(folder, "@(.|..)") ? "?" : folder);
        compare_with_earlier(entries, entry);
    }
}
