#include "entries/pack.h"

#include "entries/names.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

enum { LONG_AGO = 946684800 /* 2000-01-01 */, MODE = 0755 };

static bool is_script(const Member *member, Span contents)
{
    const Span text = span_skip_bom(contents);
    return (text.length >= 2 && memcmp(text.data, "#!", 2) == 0) ||
           name_matches(basename(member->path), "@(run|*.sh|?(GNU)makefile|*.mk|*.java)");
}

/* A script may end in binary data, so its line ends are changed only if its first one is CRLF. */
static Buffer as_unix_text(Span contents)
{
    Span rest = span_skip_bom(contents);
    const char *first_end = memchr(rest.data, '\n', rest.length);
    Buffer text = {0};
    if (first_end && first_end > rest.data && first_end[-1] == '\r') {
        for (const char *end; (end = memmem(rest.data, rest.length, "\r\n", 2));) {
            buffer_append(&text, rest.data, (size_t)(end - rest.data));
            rest = span_after(rest, (size_t)(end - rest.data) + 1);
        }
    }
    buffer_append(&text, rest.data, rest.length);
    return text;
}

static bool write_member(struct archive *tar, const Member *member, Span contents)
{
    static const unsigned types[] = {AE_IFREG, AE_IFLNK, AE_IFDIR};
    struct archive_entry *header = archive_entry_new();
    if (!header) {
        return false;
    }
    const size_t size = member->kind == MEMBER_FILE ? contents.length : 0;
    archive_entry_set_pathname(header, member->path);
    archive_entry_set_mode(header, types[member->kind] | MODE);
    archive_entry_set_mtime(header, LONG_AGO, 0);
    archive_entry_set_size(header, (la_int64_t)size);
    if (member->kind == MEMBER_LINK) {
        Path target;
        span_copy(contents, target.text, sizeof target.text);
        archive_entry_set_symlink(header, target.text);
    }
    const bool written = archive_write_header(tar, header) == ARCHIVE_OK &&
                         archive_write_data(tar, contents.data, size) == (la_ssize_t)size;
    archive_entry_free(header);
    return written;
}

static bool pack_member(struct archive *tar, Bundle *bundle, const Member *member)
{
    const Span contents = member_map(bundle, member);
    bool written = false;
    if (member->kind == MEMBER_FILE && is_script(member, contents)) {
        Buffer text = as_unix_text(contents);
        written = !text.failed && write_member(tar, member, buffer_span(&text));
        buffer_free(&text);
    } else {
        written = write_member(tar, member, contents);
    }
    member_unmap(member, contents);
    return written;
}

/* GNU's format takes names of any length as plain bytes. */
bool bundle_pack(Bundle *bundle, int descriptor)
{
    struct archive *tar = archive_write_new();
    bool ok = tar && archive_write_set_format_gnutar(tar) == ARCHIVE_OK &&
              archive_write_open_fd(tar, descriptor) == ARCHIVE_OK;
    for (size_t i = 0; ok && i < bundle->members.count; i++) {
        ok = pack_member(tar, bundle, &bundle->members.items[i]);
    }
    if (!ok || archive_write_close(tar) != ARCHIVE_OK) {
        const int cause = tar ? archive_errno(tar) : 0;
        Error trouble;
        error_set(&trouble, "cannot write a copy of a submission: %s",
                  cause > 0 ? strerror(cause) : "out of memory");
        bundle_fail(bundle, &trouble);
    }
    archive_write_free(tar);
    return bundle_is_sound(bundle);
}
