#include "entries/layout.h"

#include "entries/names.h"
#include "entries/unpack.h"

#include <string.h>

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

/* Data files may be numbered on purpose, as level-1.txt and level-2.txt are. Those stay. */
void layout_restore_canvas_names(Bundle *bundle)
{
    char original[NAME_MAX + 1];
    for (size_t i = 0; i < bundle->members.count; i++) {
        Member *member = &bundle->members.items[i];
        const int number = upload_copy_number(member->path, original);
        if (!path_is_note(original) && has_other_copy(bundle, member, original, number + 1)) {
            member_drop(member);
        }
    }
    for (size_t i = 0; i < bundle->members.count; i++) {
        Member *member = &bundle->members.items[i];
        if (member->path && upload_copy_number(member->path, original) > 0 &&
            !has_other_copy(bundle, member, original, 0)) {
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

static bool is_archive_at_top(const Member *member)
{
    return member->kind == MEMBER_FILE && !strchr(member->path, '/') && member_is_work(member) &&
           name_is_archive(member->path);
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
    bool found = false;
    for (size_t i = 0, count = bundle->members.count; i < count && bundle_is_sound(bundle); i++) {
        if (!is_archive_at_top(&bundle->members.items[i])) {
            continue;
        }
        found = true;
        if (nesting == ENTRY_MAX_NESTING) {
            bundle_refuse(bundle, "it has archives within archives, more than %d deep", nesting);
        } else {
            unpack_in_place(bundle, i);
        }
    }
    return found;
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
    return bundle_is_sound(bundle) && check_has_work(bundle);
}
