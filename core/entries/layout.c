#include "entries/layout.h"

#include "entries/names.h"
#include "entries/unpack.h"

#include <string.h>

/* Whether the entry's program has this member's name in its text, and so needs it as it is. */
static bool is_named_by_program(Bundle *bundle, const Member *member)
{
    bool named = false;
    for (size_t i = 0; !named && i < bundle->members.count; i++) {
        const Member *other = &bundle->members.items[i];
        if (other != member && other->path && member_is_work(other) &&
            !name_is_archive(other->path)) {
            const Span text = member_map(bundle, other);
            named = memmem(text.data, text.length, member->path, strlen(member->path));
            member_unmap(other, text);
        }
    }
    return named;
}

/* Whether another upload has the same name but for its number, and that is at least `least`. */
static bool has_other_copy(const Bundle *bundle, const Member *member, const char *original,
                           int least)
{
    for (size_t i = 0; i < bundle->members.count; i++) {
        const Member *other = &bundle->members.items[i];
        char name[NAME_MAX + 1];
        if (other != member && other->path && upload_copy_number(other->path, name) >= least &&
            strcmp(name, original) == 0) {
            return true;
        }
    }
    return false;
}

/* A file may be numbered on purpose. It stays if the program names it, or if it is one of a series
 * of data files, such as level-1.txt and level-2.txt. */
void layout_restore_canvas_names(Bundle *bundle)
{
    char original[NAME_MAX + 1];
    for (size_t i = 0; i < bundle->members.count; i++) {
        Member *member = &bundle->members.items[i];
        const int number = upload_copy_number(member->path, original);
        if (!path_is_note(original) && has_other_copy(bundle, member, original, number + 1) &&
            (number == 0 || !is_named_by_program(bundle, member))) {
            member_drop(member);
        }
    }
    for (size_t i = 0; i < bundle->members.count; i++) {
        Member *member = &bundle->members.items[i];
        if (member->path && upload_copy_number(member->path, original) > 0 &&
            !has_other_copy(bundle, member, original, 0) && !is_named_by_program(bundle, member)) {
            bundle_rename(bundle, member, original);
        }
    }
}

bool member_is_work(const Member *member)
{
    return member->kind != MEMBER_FOLDER && !path_is_note(member->path);
}

const Member *layout_run_script(const Bundle *bundle)
{
    const Member *script = bundle_find(bundle, "run");
    script = script && script->kind != MEMBER_FOLDER ? script : bundle_find(bundle, "run.sh");
    return script && script->kind != MEMBER_FOLDER ? script : NULL;
}

/* Finds the folder at the top that holds all the work, and gives its name with a slash. */
static bool find_wrapper(const Bundle *bundle, ShortText *wrapper)
{
    *wrapper = (ShortText){""};
    for (size_t i = 0; i < bundle->members.count; i++) {
        const Member *member = &bundle->members.items[i];
        if (!member_is_work(member)) {
            continue;
        }
        const char *slash = strchr(member->path, '/');
        if (slash && wrapper->text[0] == '\0') {
            *wrapper = short_text("%.*s", (int)(slash - member->path + 1), member->path);
        }
        if (!slash || strncmp(member->path, wrapper->text, strlen(wrapper->text)) != 0) {
            return false;
        }
    }
    return wrapper->text[0] != '\0';
}

/* Notes that lie beside such a folder end up beside its contents. */
static bool take_off_wrappers(Bundle *bundle)
{
    ShortText wrapper;
    while (bundle_settle(bundle) && find_wrapper(bundle, &wrapper)) {
        const size_t length = strlen(wrapper.text);
        for (size_t i = 0; i < bundle->members.count; i++) {
            Member *member = &bundle->members.items[i];
            if (strncmp(member->path, wrapper.text, length) == 0) {
                bundle_rename(bundle, member, member->path + length);
            }
        }
    }
    return bundle_is_sound(bundle);
}

static bool is_to_unpack(Bundle *bundle, const Member *member)
{
    return member->kind == MEMBER_FILE && !strchr(member->path, '/') && member_is_work(member) &&
           name_is_archive(member->path) && !is_named_by_program(bundle, member);
}

static void unpack_in_place(Bundle *bundle, size_t index)
{
    const Member archive = bundle->members.items[index];
    const Span bytes = member_map(bundle, &archive);
    Unpacker unpacker;
    unpacker_open_bytes(&unpacker, bytes);
    unpacker_take_all(&unpacker, bundle, archive.path);
    unpacker_close(&unpacker);
    member_unmap(&archive, bytes);
    member_drop(&bundle->members.items[index]);
}

/* Returns whether there was any. */
static bool unpack_archives(Bundle *bundle, int nesting)
{
    size_t found[ENTRY_MAX_ARCHIVES];
    size_t count = 0;
    for (size_t i = 0, seen = 0; i < bundle->members.count; i++) {
        const Member *member = &bundle->members.items[i];
        seen += !strchr(member->path, '/') && name_is_archive(member->path);
        if (seen > ENTRY_MAX_ARCHIVES) {
            return bundle_refuse(bundle, "it has more than %d archives", ENTRY_MAX_ARCHIVES);
        }
        if (is_to_unpack(bundle, member)) {
            found[count++] = i;
        }
    }
    if (count > 0 && nesting == ENTRY_MAX_NESTING) {
        return bundle_refuse(bundle, "it has archives within archives, more than %d deep", nesting);
    }
    for (size_t i = 0; i < count && bundle_is_sound(bundle); i++) {
        unpack_in_place(bundle, found[i]);
    }
    return count > 0;
}

static bool check_one_student(Bundle *bundle)
{
    Upload first = {0};
    for (size_t i = 0; i < bundle->members.count; i++) {
        Span top;
        char name[NAME_MAX + 1];
        const bool is_folder =
            span_cut(span_of(bundle->members.items[i].path), '/', &top, &(Span){0});
        span_copy(top, name, sizeof name);
        const Upload upload = upload_parse(name, is_folder);
        first = first.kind == UPLOAD_PLAIN ? upload : first;
        if (upload.kind != UPLOAD_PLAIN && member_is_work(&bundle->members.items[i]) &&
            strcmp(upload.student, first.student) != 0) {
            return bundle_refuse(bundle, "it is a class's download, with work of several students; "
                                         "name it itself after --bots or --entries");
        }
    }
    return true;
}

static bool check_has_work(Bundle *bundle)
{
    ShortText names = {""};
    for (size_t i = 0; i < bundle->members.count; i++) {
        const Member *member = &bundle->members.items[i];
        if (member_is_work(member)) {
            return true;
        }
        text_append(names.text, sizeof names.text, "%s%s", i > 0 ? ", " : "", member->path);
    }
    return bundle->members.count == 0
               ? bundle_refuse(bundle, "it is empty")
               : bundle_refuse(bundle, "it has no program, only %s", names.text);
}

bool layout_unwrap(Bundle *bundle)
{
    /* An archive beside a run script is that script's to use. */
    for (int nesting = 0; take_off_wrappers(bundle) && !layout_run_script(bundle) &&
                          unpack_archives(bundle, nesting);
         nesting++) {
    }
    return bundle_is_sound(bundle) && check_one_student(bundle) && check_has_work(bundle);
}
