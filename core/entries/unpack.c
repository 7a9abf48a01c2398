#include "entries/unpack.h"

#include "entries/names.h"
#include "os/interrupt.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

enum { BLOCK_SIZE = 1 << 16 };

static const char *cause_of(const Unpacker *unpacker)
{
    const char *text = archive_error_string(unpacker->archive);
    const bool from_system = unpacker->root_length > 0 && archive_errno(unpacker->archive) > 0;
    return from_system ? strerror(archive_errno(unpacker->archive)) : text ? text : "it is damaged";
}

static void check_opening(Unpacker *unpacker, int status)
{
    if (status != ARCHIVE_OK) {
        error_set(&unpacker->error, "%s", cause_of(unpacker));
    }
}

static bool begin(Unpacker *unpacker, struct archive *archive)
{
    *unpacker = (Unpacker){.archive = archive, .locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)};
    unpacker->usual_locale = uselocale(unpacker->locale);
    return archive || error_out_of_memory(&unpacker->error);
}

void unpacker_open_disk(Unpacker *unpacker, const char *path)
{
    if (begin(unpacker, archive_read_disk_new())) {
        unpacker->root_length = strlen(path);
        archive_read_disk_set_symlink_hybrid(unpacker->archive);
        archive_read_disk_set_behavior(unpacker->archive, ARCHIVE_READDISK_NO_XATTR |
                                                              ARCHIVE_READDISK_NO_ACL |
                                                              ARCHIVE_READDISK_NO_FFLAGS);
        check_opening(unpacker, archive_read_disk_open(unpacker->archive, path));
    }
}

/* The formats are named one by one, since for some of the others libarchive starts a program. A
 * zip is read by its directory, so that one whose end is missing is not taken for whole. */
static bool begin_archive(Unpacker *unpacker)
{
    if (!begin(unpacker, archive_read_new())) {
        return false;
    }
    archive_read_support_format_zip_seekable(unpacker->archive);
    archive_read_support_format_7zip(unpacker->archive);
    archive_read_support_format_tar(unpacker->archive);
    archive_read_support_filter_gzip(unpacker->archive);
    archive_read_support_filter_bzip2(unpacker->archive);
    archive_read_support_filter_xz(unpacker->archive);
    archive_read_support_filter_zstd(unpacker->archive);
    return true;
}

static void check_format(Unpacker *unpacker, int status)
{
    if (status != ARCHIVE_OK) {
        error_set(&unpacker->error, "it is damaged, or is no zip, tar or 7z archive (%s)",
                  cause_of(unpacker));
    }
}

void unpacker_open_archive(Unpacker *unpacker, int descriptor)
{
    if (begin_archive(unpacker)) {
        check_format(unpacker, archive_read_open_fd(unpacker->archive, descriptor, BLOCK_SIZE));
    }
}

void unpacker_open_bytes(Unpacker *unpacker, Span archive)
{
    if (begin_archive(unpacker)) {
        check_format(unpacker,
                     archive_read_open_memory(unpacker->archive, archive.data, archive.length));
    }
}

static MemberKind kind_of(struct archive_entry *header)
{
    const mode_t type = archive_entry_filetype(header);
    if (type == AE_IFLNK || archive_entry_hardlink(header)) {
        return MEMBER_LINK;
    }
    return type == AE_IFREG ? MEMBER_FILE : type == AE_IFDIR ? MEMBER_FOLDER : MEMBER_OTHER;
}

static void describe_member(Unpacker *unpacker, const char *raw_path)
{
    unpacker->kind = kind_of(unpacker->header);
    unpacker->size = MAX(archive_entry_size(unpacker->header), 0);
    if (unpacker->root_length > 0) {
        raw_path += MIN(unpacker->root_length, strlen(raw_path));
        raw_path += strspn(raw_path, "/");
    }
    unpacker->bad_path.text[0] = '\0';
    path_clean(raw_path, &unpacker->path, &unpacker->bad_path);
}

bool unpacker_next(Unpacker *unpacker)
{
    if (unpacker->error.text[0] != '\0') {
        return false;
    }
    const int status = archive_read_next_header(unpacker->archive, &unpacker->header);
    if (status == ARCHIVE_EOF) {
        return false;
    }
    const bool has_header = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    const char *raw_path = has_header ? archive_entry_pathname(unpacker->header) : NULL;
    if (!raw_path || interrupt_seen()) {
        return error_set(&unpacker->error, "%s", raw_path ? "interrupted" : cause_of(unpacker));
    }
    describe_member(unpacker, raw_path);
    return true;
}

bool unpacker_is_solid(const Unpacker *unpacker)
{
    return archive_filter_count(unpacker->archive) > 1 ||
           archive_format(unpacker->archive) == ARCHIVE_FORMAT_7ZIP;
}

/* A header may lie about the size, so whatever comes beyond it is charged too. */
static bool take_file(Unpacker *unpacker, Bundle *bundle, const char *path)
{
    if (archive_entry_is_encrypted(unpacker->header)) {
        return bundle_refuse(bundle, "%s is locked with a password", path);
    }
    if (!bundle_begin_member(bundle, path, MEMBER_FILE)) {
        return false;
    }
    char block[BLOCK_SIZE];
    int64_t paid = unpacker->size;
    for (la_ssize_t length; (length = archive_read_data(unpacker->archive, block, sizeof block));) {
        if (length < 0) {
            return bundle_refuse(bundle, "%s cannot be read: %s", path, cause_of(unpacker));
        }
        if (!bundle_charge(bundle, 0, MAX(length - paid, 0)) ||
            !bundle_write(bundle, (Span){block, (size_t)length})) {
            return false;
        }
        paid = MAX(paid - length, 0);
    }
    bundle_end_member(bundle);
    return true;
}

/* A hard link names its target from the top of the archive. It becomes a symbolic one, by the
 * shortest way, which stays right when the folders above the two are taken off. */
static bool take_hard_link(const Unpacker *unpacker, Bundle *bundle, const char *path)
{
    Path target;
    Error error;
    if (!path_clean(archive_entry_hardlink(unpacker->header), &target, &error)) {
        return bundle_refuse(bundle, "%s", error.text);
    }
    const char *own = unpacker->path.text;
    size_t shared = 0;
    for (size_t i = 0; own[i] != '\0' && own[i] == target.text[i]; i++) {
        shared = own[i] == '/' ? i + 1 : shared;
    }
    Path way = {""};
    for (const char *slash = strchr(own + shared, '/'); slash; slash = strchr(slash + 1, '/')) {
        text_append(way.text, sizeof way.text, "../");
    }
    text_append(way.text, sizeof way.text, "%s", target.text + shared);
    return bundle_add(bundle, path, MEMBER_LINK, span_of(way.text));
}

static bool take_link(const Unpacker *unpacker, Bundle *bundle, const char *path)
{
    if (archive_entry_hardlink(unpacker->header)) {
        return take_hard_link(unpacker, bundle, path);
    }
    const char *text = archive_entry_symlink(unpacker->header);
    return text && *text && strlen(text) < ENTRY_MAX_PATH
               ? bundle_add(bundle, path, MEMBER_LINK, span_of(text))
               : bundle_refuse(bundle, "the link %s is damaged", path);
}

bool unpacker_take(Unpacker *unpacker, Bundle *bundle, const char *path)
{
    if (unpacker->bad_path.text[0] != '\0') {
        return bundle_refuse(bundle, "%s", unpacker->bad_path.text);
    }
    if (!bundle_charge(bundle, 1, unpacker->size) || path_is_litter(path)) {
        return bundle_is_sound(bundle);
    }
    if (unpacker->kind == MEMBER_FOLDER && unpacker->root_length > 0) {
        archive_read_disk_descend(unpacker->archive);
    }
    switch (*path == '\0' ? MEMBER_OTHER : unpacker->kind) {
    case MEMBER_FILE:
        return take_file(unpacker, bundle, path);
    case MEMBER_LINK:
        return take_link(unpacker, bundle, path);
    case MEMBER_FOLDER:
        return bundle_add(bundle, path, MEMBER_FOLDER, span_of(""));
    default:
        return true;
    }
}

bool unpacker_take_all(Unpacker *unpacker, Bundle *bundle, const char *name)
{
    while (unpacker_next(unpacker) && unpacker_take(unpacker, bundle, unpacker->path.text)) {
    }
    if (unpacker->error.text[0] != '\0') {
        bundle_refuse(bundle, "%s cannot be unpacked: %s", name, unpacker->error.text);
    }
    return bundle_is_sound(bundle);
}

void unpacker_close(Unpacker *unpacker)
{
    archive_read_free(unpacker->archive);
    if (unpacker->locale) {
        uselocale(unpacker->usual_locale);
        freelocale(unpacker->locale);
    }
}
