#include "report/work.h"

#include "base/buffer.h"

#include <assert.h>
#include <getopt.h>
#include <string.h>
#include <wordexp.h>

/* The options that do not change what a result is about. One that shares its name with an
 * option that does is told from it by the name of its value. */
static const char incidental[] =
    /* What is shown, and where it is written: */
    " out label overwrite format json quiet outline top guess tree source checkpoint save-every"
    /* Luck and effort: */
    " seed jobs simd time memory width work effort games rounds repeats=N duration warmup ramp"
    /* Limits and thresholds: */
    " timeout move-time start-time bot-memory sandbox no-sandbox max-p99 max-errors no-check ";

/* The options whose values may mean other files in another folder. */
static const char naming_files[] = " bot bots server entries ";

/* getopt_long reports option i as FIRST_OPTION + i. */
enum { FIRST_OPTION = 256, OPERAND = 1 };

static bool is_among(const char *name, const char *names)
{
    return strstr(names, short_text(" %s ", name).text) != NULL;
}

static WorkOption learn_option(const Option *option)
{
    const char *value_name = option->value_name ? option->value_name : "";
    WorkOption known = {
        .name = option->name,
        .has_value = option->value_name != NULL,
        .is_incidental = is_among(option->name, incidental) ||
                         is_among(short_text("%s=%s", option->name, value_name).text, incidental),
    };
    /* An option can state its default only as --help shows it, at the end of its brackets. */
    ShortText help = {""};
    if (option->describe) {
        option->describe(option, help.text, sizeof help.text);
    } else {
        help = short_text("%s", option->help);
    }
    const char *shown = strstr(help.text, "default ");
    if (shown) {
        shown += strlen("default ");
        span_copy((Span){shown, strcspn(shown, ")")}, known.default_value,
                  sizeof known.default_value);
    }
    return known;
}

static void learn_options(WorkSyntax *syntax, const Option *options)
{
    for (const Option *option = options; option->name || option->group; option++) {
        if (option->group) {
            learn_options(syntax, option->group);
            continue;
        }
        assert(syntax->count < WORK_MAX_OPTIONS);
        syntax->options[syntax->count++] = learn_option(option);
    }
}

void work_learn_syntax(WorkSyntax *syntax, const Command *command)
{
    syntax->count = 0;
    syntax->operands_are_files = command->operand_count == 1;
    learn_options(syntax, command->options);
}

/* The values that a line gives, each followed by a line end. */
typedef struct {
    Buffer options[WORK_MAX_OPTIONS];
    Buffer operands;
} GivenValues;

static bool read_words(const WorkSyntax *syntax, int count, char **words, GivenValues *given)
{
    struct option rows[WORK_MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < syntax->count; i++) {
        const WorkOption *known = &syntax->options[i];
        rows[i] = (struct option){known->name, known->has_value ? required_argument : no_argument,
                                  NULL, FIRST_OPTION + i};
    }
    optind = 0;
    for (int key = 0; (key = getopt_long(count, words, "-:", rows, NULL)) != -1;) {
        if (key != OPERAND && key < FIRST_OPTION) {
            return false;
        }
        buffer_print(key == OPERAND ? &given->operands : &given->options[key - FIRST_OPTION],
                     "%s\n", optarg ? optarg : "yes");
    }
    for (int i = optind; i < count; i++) {
        buffer_print(&given->operands, "%s\n", words[i]);
    }
    return true;
}

/* The program's name is skipped, so that the command's word is the first, as getopt_long wants. */
static bool read_line(const WorkSyntax *syntax, const char *line, GivenValues *given)
{
    wordexp_t words;
    if (wordexp(line, &words, WRDE_NOCMD) != 0) {
        return false;
    }
    const bool read = words.we_wordc >= 2 &&
                      read_words(syntax, (int)words.we_wordc - 1, words.we_wordv + 1, given);
    wordfree(&words);
    return read;
}

static const char *unless_default(const WorkOption *option, const Buffer *values)
{
    const char *text = buffer_string(values);
    return strcmp(text, short_text("%s\n", option->default_value).text) == 0 ? "" : text;
}

WorkLikeness work_compare(const WorkSyntax *syntax, const char *line, const char *other)
{
    GivenValues first = {0};
    GivenValues second = {0};
    bool same = read_line(syntax, line, &first) && read_line(syntax, other, &second) &&
                strcmp(buffer_string(&first.operands), buffer_string(&second.operands)) == 0;
    bool names_files = syntax->operands_are_files;
    for (int i = 0; i < syntax->count; i++) {
        const WorkOption *option = &syntax->options[i];
        same &= option->is_incidental || strcmp(unless_default(option, &first.options[i]),
                                                unless_default(option, &second.options[i])) == 0;
        names_files |= first.options[i].length > 0 && is_among(option->name, naming_files);
        buffer_free(&first.options[i]);
        buffer_free(&second.options[i]);
    }
    buffer_free(&first.operands);
    buffer_free(&second.operands);
    if (!same) {
        return WORK_DIFFERS;
    }
    return names_files ? WORK_SAME_IF_FILES_ARE : WORK_SAME;
}
