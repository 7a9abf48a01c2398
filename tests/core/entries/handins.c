#include "tests/core/entries/handins.h"

#include "bots/launch.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

static void write_item(struct archive *archive, const Item *item)
{
    Buffer contents = buffer_of(span_of(item->text ? item->text : ""));
    cr_assert(!item->from || file_read(scratch_path(item->from), &contents, &(Error){""}));
    struct archive_entry *header = archive_entry_new();
    const bool is_folder = item->path[strlen(item->path) - 1] == '/';
    archive_entry_set_pathname(header, item->path);
    archive_entry_set_mode(header, (item->link  ? AE_IFLNK
                                    : is_folder ? AE_IFDIR
                                                : AE_IFREG) |
                                       0644);
    archive_entry_set_symlink(header, item->link);
    archive_entry_set_hardlink(header, item->hard_link);
    archive_entry_set_size(header, (la_int64_t)contents.length + (la_int64_t)item->zero_mib * MIB);
    cr_assert(archive_write_header(archive, header) == ARCHIVE_OK, "%s", item->path);
    archive_write_data(archive, contents.data, contents.length);
    archive_entry_free(header);
    buffer_free(&contents);
}

void make_archive(const char *name, const Item *items)
{
    cr_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    struct archive *archive = archive_write_new();
    cr_assert(archive_write_set_format_filter_by_ext(archive, name) == ARCHIVE_OK);
    if (strncmp(name, "locked", strlen("locked")) == 0) {
        archive_write_set_options(archive, "zip:encryption=zipcrypt");
        archive_write_set_passphrase(archive, "secret");
    }
    cr_assert(archive_write_open_filename(archive, scratch_path(name)) == ARCHIVE_OK);
    for (; items->path; items++) {
        write_item(archive, items);
    }
    archive_write_free(archive);
    cr_assert(setlocale(LC_CTYPE, "C"));
}

void make_folder(const char *name, const Item *items)
{
    for (Error error; items->path; items++) {
        const char *path = scratch_path(scratch_text("%s/%s", name, items->path));
        const int above = (int)(strrchr(path, '/') - path);
        cr_assert(folder_create(scratch_text("%.*s", above, path), &error));
        if (items->link) {
            cr_assert(symlink(items->link, path) == 0);
        } else if (items->from) {
            cr_assert(run(ARGV("cp", scratch_path(items->from), path), "").status == 0);
        } else if (path[above + 1] != '\0') {
            scratch_write(scratch_text("%s/%s", name, items->path), items->text ? items->text : "");
            cr_assert(!items->zero_mib || truncate(path, (off_t)items->zero_mib * MIB) == 0);
        }
    }
}

EntryList take_class(const char *name, EntryRole role, SandboxChoice sandbox)
{
    const Intake intake = {role, scratch_path("out"), {.sandbox = sandbox}, 2};
    EntryList entries = {0};
    Error error;
    cr_assert(entries_take_class(&intake, scratch_path(name), &entries, &error), "%s", error.text);
    scratch_defer(free, entries.items);
    return entries;
}

const char *class_refusal(const char *name)
{
    const Intake intake = {ROLE_BOT, NULL, {.sandbox = SANDBOX_OFF}, 1};
    Error error;
    cr_assert(!entries_take_class(&intake, scratch_path(name), &(EntryList){0}, &error));
    return scratch_text("%s", error.text);
}

const Entry *entry_called(EntryList entries, const char *name)
{
    size_t i = 0;
    while (i < entries.count && strcmp(entries.items[i].spec.name, name) != 0) {
        i++;
    }
    cr_assert(i < entries.count, "no entry is called %s", name);
    return &entries.items[i];
}

const char *entry_output(const Entry *entry, SandboxChoice sandbox)
{
    if (entry->problem.text[0] != '\0') {
        return entry->problem.text;
    }
    BotSpec spec = entry->spec;
    cr_assert(span_copy(span_of(scratch_text("PORT=7749; %s", entry->spec.command)), spec.command,
                        sizeof spec.command));
    const Launch launch = {.spec = &spec,
                           .confinement = {.sandbox = sandbox},
                           .input = STREAM_NULL,
                           .output = STREAM_PIPE,
                           .errors = STREAM_NULL};
    Process process;
    Error error;
    cr_assert(launch_start(&process, &launch, &error), "%s", error.text);
    cr_assert(process_wait(&process, clock_after(PATIENCE_SECONDS)));
    char output[PIPE_BUF];
    const ssize_t length = read(process.output, output, sizeof output);
    process_end(&process);
    const Span line = span_trim((Span){output, (size_t)MAX(length, 0)});
    return scratch_text("%.*s", (int)line.length, line.data);
}
