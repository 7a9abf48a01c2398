#include "entries/bundle.h"

#include "entries/names.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

int spool_open(Error *error)
{
    const char *folder = getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir;
    Path path;
    if (!path_format(&path, error, "%s/hunch-XXXXXX", folder)) {
        return -1;
    }
    const int spool = mkostemp(path.text, O_CLOEXEC);
    if (spool < 0) {
        error_from_errno(error, "cannot make a temporary file in %s", folder);
    } else {
        unlink(path.text);
    }
    return spool;
}

Path spool_path(int spool)
{
    Path path;
    snprintf(path.text, sizeof path.text, "/proc/%d/fd/%d", getpid(), spool);
    return path;
}

void bundle_open(Bundle *bundle)
{
    *bundle = (Bundle){0};
    bundle->spool = spool_open(&bundle->problem);
    bundle->our_fault = bundle->spool < 0;
}

void bundle_close(Bundle *bundle)
{
    for (size_t i = 0; i < bundle->members.count; i++) {
        free(bundle->members.items[i].path);
    }
    free(bundle->members.items);
    if (bundle->spool >= 0) {
        close(bundle->spool);
    }
    *bundle = (Bundle){.spool = -1, .problem = bundle->problem, .our_fault = bundle->our_fault};
}

bool bundle_refuse(Bundle *bundle, const char *format, ...)
{
    if (bundle_is_sound(bundle)) {
        FORWARD_FORMAT(format, error_vset, &bundle->problem);
    }
    return false;
}

bool bundle_fail(Bundle *bundle, const Error *trouble)
{
    bundle->our_fault |= bundle_is_sound(bundle);
    return bundle_refuse(bundle, "%s", trouble->text);
}

bool bundle_fail_to_spool(Bundle *bundle)
{
    Error trouble;
    error_from_errno(&trouble, "cannot keep a submission's files in the temporary folder");
    return bundle_fail(bundle, &trouble);
}

bool bundle_charge(Bundle *bundle, int files, int64_t bytes)
{
    if (bytes > (int64_t)ENTRY_MAX_MIB * MIB - bundle->bytes_charged) {
        return bundle_refuse(bundle, "it unpacks to more than %d MiB", ENTRY_MAX_MIB);
    }
    if (files > ENTRY_MAX_FILES - bundle->files_charged) {
        return bundle_refuse(bundle, "it has more than %d files", ENTRY_MAX_FILES);
    }
    bundle->bytes_charged += bytes;
    bundle->files_charged += files;
    return bundle_is_sound(bundle);
}

bool bundle_begin_member(Bundle *bundle, const char *path, MemberKind kind)
{
    if (!bundle_is_sound(bundle)) {
        return false;
    }
    const Member member = {.path = strdup(path), .kind = kind, .offset = bundle->spool_size};
    if (!member.path || !ARRAY_PUSH(&bundle->members, member)) {
        free(member.path);
        return bundle_fail_to_spool(bundle);
    }
    digest_begin(&bundle->hasher);
    return true;
}

bool bundle_write(Bundle *bundle, Span bytes)
{
    digest_add(&bundle->hasher, bytes);
    bundle->spool_size += (int64_t)bytes.length;
    return file_write_all(bundle->spool, bytes) || bundle_fail_to_spool(bundle);
}

void bundle_end_member(Bundle *bundle)
{
    Member *member = &bundle->members.items[bundle->members.count - 1];
    member->size = bundle->spool_size - member->offset;
    member->digest = digest_end(&bundle->hasher);
}

bool bundle_add(Bundle *bundle, const char *path, MemberKind kind, Span contents)
{
    if (bundle_begin_member(bundle, path, kind) && bundle_write(bundle, contents)) {
        bundle_end_member(bundle);
    }
    return bundle_is_sound(bundle);
}

void bundle_rename(Bundle *bundle, Member *member, const char *path)
{
    char *copy = strdup(path);
    if (copy) {
        free(member->path);
        member->path = copy;
    } else {
        bundle_fail_to_spool(bundle);
    }
}

void member_drop(Member *member)
{
    free(member->path);
    member->path = NULL;
}

static void remove_dropped(Bundle *bundle)
{
    size_t kept = 0;
    for (size_t i = 0; i < bundle->members.count; i++) {
        if (bundle->members.items[i].path) {
            bundle->members.items[kept++] = bundle->members.items[i];
        }
    }
    bundle->members.count = kept;
}

/* In this order a slash comes first, so that whatever lies within a path follows it at once. */
static int compare_paths(const char *a, const char *b)
{
    for (; *a == *b && *a != '\0'; a++, b++) {
    }
    const int first = *a == '/' ? 1 : 2 * (unsigned char)*a;
    const int second = *b == '/' ? 1 : 2 * (unsigned char)*b;
    return first - second;
}

static int compare_members(const void *first, const void *second)
{
    const Member *a = first;
    const Member *b = second;
    const int order = compare_paths(a->path, b->path);
    return order != 0 ? order : strcmp(a->digest.hex, b->digest.hex);
}

/* Drops `member` if `next`, its neighbour in the order of paths, makes it needless. */
static void settle_pair(Bundle *bundle, Member *member, const Member *next)
{
    const size_t length = strlen(member->path);
    if (strcmp(member->path, next->path) == 0) {
        if (member->kind != next->kind ||
            !(digest_equals(&member->digest, &next->digest) || path_is_document(member->path))) {
            bundle_refuse(bundle, "it has two different files called %s; hand in one", next->path);
        }
        member_drop(member);
    } else if (strncmp(member->path, next->path, length) == 0 && next->path[length] == '/') {
        if (member->kind != MEMBER_FOLDER) {
            bundle_refuse(bundle, "%s would be written through the %s %s", next->path,
                          member->kind == MEMBER_LINK ? "link" : "file", member->path);
        }
        member_drop(member);
    }
}

bool bundle_settle(Bundle *bundle)
{
    remove_dropped(bundle);
    if (bundle->members.count > 1) {
        qsort(bundle->members.items, bundle->members.count, sizeof(Member), compare_members);
    }
    for (size_t i = 1; i < bundle->members.count; i++) {
        settle_pair(bundle, &bundle->members.items[i - 1], &bundle->members.items[i]);
    }
    remove_dropped(bundle);
    return bundle_is_sound(bundle);
}

Member *bundle_find(const Bundle *bundle, const char *path)
{
    for (size_t i = 0; i < bundle->members.count; i++) {
        if (strcmp(bundle->members.items[i].path, path) == 0) {
            return &bundle->members.items[i];
        }
    }
    return NULL;
}

/* A mapping starts on a page, so this many bytes of it come before the member. */
static size_t lead_of(const Member *member)
{
    return (size_t)(member->offset % sysconf(_SC_PAGESIZE));
}

Span member_map(Bundle *bundle, const Member *member)
{
    if (member->size == 0) {
        return span_of("");
    }
    const size_t lead = lead_of(member);
    const char *pages = mmap(NULL, lead + (size_t)member->size, PROT_READ, MAP_PRIVATE,
                             bundle->spool, member->offset - (off_t)lead);
    if (pages == MAP_FAILED) {
        bundle_fail_to_spool(bundle);
        return span_of("");
    }
    return (Span){pages + lead, (size_t)member->size};
}

void member_unmap(const Member *member, Span contents)
{
    if (contents.length > 0) {
        munmap((char *)contents.data - lead_of(member), lead_of(member) + contents.length);
    }
}

/* Of a text it takes only the lines, so line ends and a byte order mark make no difference. */
static Digest digest_lines(Bundle *bundle, const Member *member)
{
    const Span contents = member_map(bundle, member);
    Digest digest = member->digest;
    if (!memchr(contents.data, '\0', contents.length)) {
        Hasher hasher;
        digest_begin(&hasher);
        for (Span rest = span_skip_bom(contents), line; span_next_word(&rest, "\r\n", &line);) {
            digest_add(&hasher, line);
            digest_add(&hasher, span_of("\n"));
        }
        digest = digest_end(&hasher);
    }
    member_unmap(member, contents);
    return digest;
}

static void digest_member(Hasher *hasher, const Member *member, const Digest *contents)
{
    static const char *const kinds[] = {"file", "link", "folder"};
    digest_add_string(hasher, member->path);
    digest_add_string(hasher, kinds[member->kind]);
    digest_add_string(hasher, contents->hex);
}

Digest bundle_digest(const Bundle *bundle)
{
    Hasher hasher;
    digest_begin(&hasher);
    for (size_t i = 0; i < bundle->members.count; i++) {
        digest_member(&hasher, &bundle->members.items[i], &bundle->members.items[i].digest);
    }
    return digest_end(&hasher);
}

Digest bundle_digest_program(Bundle *bundle)
{
    Hasher hasher;
    digest_begin(&hasher);
    size_t count = 0;
    Digest last = {""};
    for (size_t i = 0; i < bundle->members.count; i++) {
        const Member *member = &bundle->members.items[i];
        if (!path_is_document(member->path)) {
            last = digest_lines(bundle, member);
            digest_member(&hasher, member, &last);
            count++;
        }
    }
    return count <= 1 ? last : digest_end(&hasher);
}
