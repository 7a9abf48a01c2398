#include "entries/languages.h"

#include "entries/names.h"

#include <string.h>

/* What it has made is newer than what was handed in, and a program begins as /bin/sh does. */
static const char run_make[] = "make -s -f \"$1\" >&2 || exit\n"
                               "find . -type f -mtime -1 -perm -u+x ! -name '*.so' ! -name '*.so.*'"
                               " -exec cmp -s -n 4 {} /bin/sh \\; -print";

/* The files without a main go into an archive, from which the linker takes what it needs. One that
 * does not compile may have a main, and does harm only if it is chosen or needed. */
static const char compile_c[] =
    "ar rc .hunch/others.a && echo cc >.hunch/linker || exit\n"
    "for file; do\n"
    "  case $file in *.c) cc=cc ;; *) cc=c++ && echo c++ >.hunch/linker ;; esac\n"
    "  rm -f \"$file.o\"\n"
    "  if $cc -O2 -w -pthread -I. -Iinclude -c \"$file\" -o \"$file.o\" &&\n"
    "    ! nm \"$file.o\" | grep -q ' T main$'; then ar qs .hunch/others.a \"$file.o\"\n"
    "  else echo \"$file\"; fi\n"
    "done";
static const char link_c[] =
    "[ -e \"$1.o\" ] && $(cat .hunch/linker) -pthread -o .hunch/program \"$1.o\" .hunch/others.a "
    "-lm && echo ./.hunch/program";

/* javap lists each class, and then its methods. */
static const char compile_java[] =
    "javac -nowarn -encoding UTF-8 -cp '*:lib/*' -d .hunch/classes \"$@\" || exit\n"
    "find .hunch/classes -name '*.class' -exec javap {} + |\n"
    "  sed -En '/\\{$/{s/.*(class|interface) ([^ <]+).*/\\2/; y|.|/|; h}\n"
    "           /static .*void main\\(java.lang.String/{g; p}'";

const Language languages[] = {
    {"?(GNU)makefile", run_make, NULL, ""},
    {"*.@(c|cc|cpp|cxx)", compile_c, link_c, ""},
    {"*.java", compile_java, NULL, "java -cp '.hunch/classes:.:*:lib/*' "},
    {"*.py", NULL, NULL, "python3 "},
    {"*.@(js|mjs|cjs)", NULL, NULL, "node "},
};
const size_t language_count = COUNT_OF(languages);

Buffer language_sources(const Language *language, const Bundle *bundle)
{
    Buffer names = {0};
    for (size_t i = 0; i < bundle->members.count; i++) {
        const Member *member = &bundle->members.items[i];
        if (member->kind != MEMBER_FOLDER && name_matches(member->path, language->sources) &&
            !path_has_part(member->path,
                           "@(.*|node_modules|site-packages|venv|CMakeFiles|test|tests)")) {
            buffer_print(&names, "./%s\n", member->path);
        }
    }
    return names;
}

static size_t count_of(Span text, char character)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.data[i] == character;
    }
    return count;
}

/* Without its folders and its extension. */
static Span stem_of(Span path)
{
    const char *slash = memrchr(path.data, '/', path.length);
    const Span name = slash ? span_after(path, (size_t)(slash - path.data) + 1) : path;
    const char *dot = memrchr(name.data, '.', name.length);
    return dot ? (Span){name.data, (size_t)(dot - name.data)} : name;
}

/* Returns how many with that stem are nearest the top, and gives one of them. */
static int find_called(Span names, const char *stem, Span *found)
{
    int count = 0;
    for (Span name; span_next_word(&names, "\n", &name);) {
        if (!span_is(stem_of(name), stem)) {
            continue;
        }
        if (count == 0 || count_of(name, '/') < count_of(*found, '/')) {
            *found = name;
            count = 0;
        }
        count += count_of(name, '/') == count_of(*found, '/');
    }
    return count;
}

bool language_choose_main(Span names, const char *role, Span *chosen)
{
    Span rest = names;
    if (span_next_word(&rest, "\n", chosen) && !span_next_word(&rest, "\n", &(Span){0})) {
        return true;
    }
    const int count = find_called(names, role, chosen);
    return (count > 0 ? count : find_called(names, "main", chosen)) == 1;
}
