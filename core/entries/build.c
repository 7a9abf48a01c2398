#include "entries/build.h"

#include "entries/languages.h"
#include "entries/layout.h"
#include "entries/names.h"
#include "entries/step.h"
#include "os/sandbox/sandbox.h"

#include <string.h>

#define ADD_A_RUN "add a script called run that starts it, such as: exec python3 mine.py"

const char *role_name(EntryRole role)
{
    return role == ROLE_BOT ? "bot" : "server";
}

static bool starts_with(Bundle *bundle, const Member *member, const char *start)
{
    const Span contents = member_map(bundle, member);
    const Span text = span_skip_bom(contents);
    const bool found = text.length >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
    member_unmap(member, contents);
    return found && member->kind == MEMBER_FILE;
}

/* The entry's only file, apart from notes, if that can be run as it is. */
static const Member *lone_program(Bundle *bundle)
{
    const Member *lone = NULL;
    for (size_t i = 0; i < bundle->members.count; i++) {
        if (member_is_work(&bundle->members.items[i])) {
            if (lone) {
                return NULL;
            }
            lone = &bundle->members.items[i];
        }
    }
    return lone && (starts_with(bundle, lone, "\177ELF") || starts_with(bundle, lone, "#!") ||
                    name_matches(lone->path, "*.sh"))
               ? lone
               : NULL;
}

/* A program of Linux or macOS, or an object or dependency file whose source is here too. */
static bool was_made_from(Bundle *bundle, const Member *member, const char *sources)
{
    const char *name = basename(member->path);
    if (name_matches(name, "?*.[od]")) {
        return strstr(sources, short_text("/%.*s.c", (int)strlen(name) - 2, name).text);
    }
    return !name_matches(name, "*.@(so|so.*)") && member_is_work(member) &&
           (starts_with(bundle, member, "\177ELF") ||
            starts_with(bundle, member, "\xcf\xfa\xed\xfe") ||
            starts_with(bundle, member, "\xca\xfe\xba\xbe"));
}

/* make would take what another machine has built for up to date. */
static bool run_make(Builder *builder)
{
    Bundle *bundle = builder->bundle;
    Buffer sources = language_sources(LANGUAGE_C, bundle);
    for (size_t i = 0; sources.length > 0 && i < bundle->members.count; i++) {
        if (was_made_from(bundle, &bundle->members.items[i], sources.data)) {
            member_drop(&bundle->members.items[i]);
        }
    }
    buffer_free(&sources);
    return bundle_settle(bundle) && step_run(builder, LANGUAGE_MAKE->compile);
}

/* Leaves the entry's sources in that language in `names`. False if it has none. */
static bool find_sources(Builder *builder, const Language *language)
{
    buffer_free(&builder->names);
    builder->names = language_sources(language, builder->bundle);
    return builder->names.length > 0;
}

static bool set_command(Builder *builder, Build *build, const char *before, Span program,
                        const char *after)
{
    Buffer command = {0};
    buffer_print(&command, "exec %s'", before);
    for (size_t i = 0; i < program.length; i++) {
        buffer_print(&command, program.data[i] == '\'' ? "'\\%c'" : "%c", program.data[i]);
    }
    buffer_print(&command, "'%s", after);
    const bool fits = program.length > 0 && !command.failed &&
                      span_copy(buffer_span(&command), build->command, sizeof build->command);
    buffer_free(&command);
    return fits || error_set(&builder->failure, "its build left no program");
}

static bool run_as_it_is(Builder *builder, Build *build, const char *path)
{
    Path program = {""};
    text_append(program.text, sizeof program.text, "./%s", path);
    return set_command(builder, build, "", span_of(program.text), "");
}

static bool refuse_choice(Builder *builder, const Language *language, EntryRole role)
{
    /* A file that did not compile may not be a main one at all, so its errors come first. */
    if (language->link && strstr(buffer_string(&builder->log), "error")) {
        return error_set(&builder->failure, "it does not build");
    }
    buffer_clear(&builder->log);
    ShortText names = {""};
    for (Span rest = buffer_span(&builder->names), name; span_next_word(&rest, "\n", &name);) {
        name = span_after(name, name.length > 2 && memcmp(name.data, "./", 2) == 0 ? 2 : 0);
        text_append(names.text, sizeof names.text, "%s%.*s", *names.text ? ", " : "",
                    (int)name.length, name.data);
    }
    return error_set(&builder->failure,
                     "it is unclear which to run of %s. Call the right one %s, or " ADD_A_RUN,
                     names.text, role_name(role));
}

/* `names` has those that could be the main one. */
static bool finish(Builder *builder, const Language *language, EntryRole role, Build *build)
{
    Span chosen;
    if (!language_choose_main(buffer_span(&builder->names), role_name(role), &chosen)) {
        return refuse_choice(builder, language, role);
    }
    const Buffer only = buffer_of(chosen);
    buffer_free(&builder->names);
    builder->names = only;
    return (!language->link || step_run(builder, language->link)) &&
           set_command(builder, build, language->run, span_trim(buffer_span(&builder->names)),
                       role == ROLE_SERVER ? " \"$PORT\"" : "");
}

/* A Makefile beside sources that need no build, with a target such as `test`, is not how they are
 * run. So when make has failed, only such a language may still apply. */
static bool build_by_language(Builder *builder, EntryRole role, Build *build)
{
    bool make_failed = false;
    for (const Language *language = languages; language < languages + language_count; language++) {
        if (!bundle_is_sound(builder->bundle) || !find_sources(builder, language)) {
            continue;
        }
        if (language == LANGUAGE_MAKE) {
            make_failed = !run_make(builder);
        } else if (language->compile && (make_failed || !step_run(builder, language->compile))) {
            return false;
        }
        if (builder->names.length > 0 && !(language == LANGUAGE_MAKE && make_failed)) {
            return finish(builder, language, role, build);
        }
    }
    return !make_failed &&
           error_set(&builder->failure,
                     "it has no main program in a language that hunch knows; " ADD_A_RUN);
}

/* Fails for a script whose #! line names a program that the sandbox lacks, as one from a Mac may.
 */
static bool check_interpreter(Builder *builder, const Member *script)
{
    if (!confinement_has_sandbox(builder->confinement, true) ||
        !starts_with(builder->bundle, script, "#!")) {
        return true;
    }
    const Span contents = member_map(builder->bundle, script);
    Span line;
    Span word = span_of("");
    span_cut(span_after(span_skip_bom(contents), strlen("#!")), '\n', &line, &(Span){0});
    span_next_word(&line, " \t\r", &word);
    const bool by_name = span_is(word, "/usr/bin/env") && span_next_word(&line, " \t\r", &word);
    const ShortText program = short_text("%.*s", (int)MIN(word.length, NAME_MAX), word.data);
    member_unmap(script, contents);
    const bool found = by_name ? strpbrk(program.text, "-=/") ||
                                     sandbox_has(short_text("/usr/bin/%s", program.text).text) ||
                                     sandbox_has(short_text("/usr/local/bin/%s", program.text).text)
                               : name_matches(program.text, "@([!/]|" SANDBOX_FOLDER "/)*") ||
                                     sandbox_has(program.text);
    return found || error_set(&builder->failure,
                              "the #! line of %s names %s, which the sandbox does not have",
                              script->path, program.text);
}

static bool has_language(const Member *member)
{
    for (size_t i = 0; i < language_count; i++) {
        if (name_matches(member->path, languages[i].sources)) {
            return true;
        }
    }
    return false;
}

static bool build_any(Builder *builder, EntryRole role, Build *build)
{
    const Member *lone = lone_program(builder->bundle);
    const Member *script = layout_run_script(builder->bundle);
    if ((lone || script) && !check_interpreter(builder, lone ? lone : script)) {
        return lone && has_language(lone) && build_by_language(builder, role, build);
    }
    if (lone || script) {
        run_as_it_is(builder, build, lone ? lone->path : script->path);
        return lone || !find_sources(builder, LANGUAGE_MAKE) || run_make(builder);
    }
    return build_by_language(builder, role, build);
}

/* Warnings may come before the errors. A log that has no such word is shown by its end. */
static void keep_first_errors(Span log, Excerpt *errors)
{
    bool found = false;
    for (Span line; span_next_word(&log, "\n", &line);) {
        if (!found && (memmem(line.data, line.length, "error: ", strlen("error: ")) ||
                       memmem(line.data, line.length, "undefined ref", strlen("undefined ref")))) {
            found = true;
            *errors = (Excerpt){0};
        }
        if (!found || errors->count < EXCERPT_LINES) {
            excerpt_add(errors, line);
        }
    }
}

bool build_entry(Bundle *bundle, EntryRole role, Confinement confinement, Build *build)
{
    *build = (Build){0};
    Builder builder = {
        .bundle = bundle, .confinement = confinement, .deadline = clock_after(BUILD_SECONDS)};
    if (!build_any(&builder, role, build) || !bundle_is_sound(bundle)) {
        build->command[0] = '\0';
        build->problem = bundle_is_sound(bundle) ? builder.failure : bundle->problem;
        keep_first_errors(buffer_span(&builder.log), &build->errors);
    }
    buffer_free(&builder.names);
    buffer_free(&builder.log);
    return !bundle->our_fault;
}
