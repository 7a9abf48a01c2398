/* The names and the layout of a class. Each line of the input is a member of a tar file: a path,
 * and then "=TEXT" for a file, ">TARGET" for a link, "+TARGET" for a hard link, or nothing for a
 * folder.
 */
#include "entries/languages.h"
#include "entries/layout.h"
#include "entries/roll.h"
#include "tests/fuzz/fuzz.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

static void write_member(struct archive *tar, char *line)
{
    char *rest = line + strcspn(line, "=>+");
    const char sign = *rest;
    *rest = '\0';
    rest += sign != '\0';
    struct archive_entry *header = archive_entry_new();
    archive_entry_set_pathname(header, line);
    archive_entry_set_filetype(header, sign == '>' ? AE_IFLNK : sign ? AE_IFREG : AE_IFDIR);
    archive_entry_set_symlink(header, sign == '>' ? rest : NULL);
    archive_entry_set_hardlink(header, sign == '+' ? rest : NULL);
    archive_entry_set_size(header, sign == '=' ? (la_int64_t)strlen(rest) : 0);
    if (archive_write_header(tar, header) == ARCHIVE_OK && sign == '=') {
        archive_write_data(tar, rest, strlen(rest));
    }
    archive_entry_free(header);
}

static Path write_class(Span lines)
{
    const Path path = fuzz_file(0, span_of(""));
    struct archive *tar = archive_write_new();
    archive_write_set_format_gnutar(tar);
    REQUIRE(archive_write_open_filename(tar, path.text) == ARCHIVE_OK);
    Path copy;
    for (Span line; span_next_word(&lines, "\n", &line);) {
        if (span_copy(line, copy.text, sizeof copy.text) && strcspn(copy.text, "=>+") > 0) {
            write_member(tar, copy.text);
        }
    }
    archive_write_free(tar);
    return path;
}

/* Whatever is let in stays within its folder, and is written through no other member. */
static void require_safe(const Bundle *bundle)
{
    const Member *members = bundle->members.items;
    for (size_t i = 0; i < bundle->members.count; i++) {
        const char *path = members[i].path;
        REQUIRE(path[0] != '\0' && path[0] != '/' && !path_has_part(path, "@(.|..)"));
        for (size_t k = 0; k < bundle->members.count; k++) {
            REQUIRE(k == i || strncmp(members[k].path, path, strlen(path)) != 0 ||
                    !strchr("/", members[k].path[strlen(path)]));
        }
    }
    for (size_t i = 0; i < language_count; i++) {
        Buffer names = language_sources(&languages[i], bundle);
        Span chosen;
        REQUIRE(!language_choose_main(buffer_span(&names), "bot", &chosen) || chosen.length > 0);
        buffer_free(&names);
    }
}

static void require_fit_names(const SubmissionList *submissions)
{
    EntryList entries = {calloc(submissions->count, sizeof(Entry)), submissions->count, 0};
    roll_name_entries(submissions, &entries);
    for (const Entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
        REQUIRE(entry->spec.name[0] != '\0' && fuzz_is_printable(entry->spec.name));
        REQUIRE(!name_matches(entry->submission, "?(.|..|*/*)"));
        for (const Entry *other = entries.items; other < entry; other++) {
            REQUIRE(entry->problem.text[0] != '\0' ||
                    !span_is(span_of(other->spec.name), entry->spec.name));
        }
    }
    free(entries.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Path class = write_class((Span){(const char *)data, size});
    SubmissionList submissions = {0};
    Error error = {""};
    if (submissions_read_class(&submissions, class.text, NULL, &error)) {
        require_fit_names(&submissions);
    }
    REQUIRE(fuzz_is_printable(error.text));
    for (size_t i = 0; i < submissions.count; i++) {
        Bundle *bundle = &submissions.items[i].bundle;
        if (submissions.items[i].upload.kind == UPLOAD_CANVAS) {
            layout_restore_canvas_names(bundle);
        }
        if (layout_unwrap(bundle)) {
            require_safe(bundle);
        }
        REQUIRE(!bundle->our_fault && fuzz_is_printable(bundle->problem.text));
    }
    submissions_free(&submissions);
    return 0;
}
