#include "report/label.h"

#include <fontconfig/fontconfig.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_LATIN_1 = 0xFF };

/* Fontconfig keeps the fonts that it has loaded, which a leak checker would report. */
static void free_fonts_at_exit(void)
{
    atexit(FcFini);
}

/* XML has no U+FFFE or U+FFFF. Where no font has a character, cairo covers the whole picture with
 * a stand-in that is hundreds of times too large. */
bool label_can_draw(unsigned code, ImageFormat format)
{
    if (format == IMAGE_SVG || code <= LAST_LATIN_1) {
        return code != 0 && code != 0xFFFE && code != 0xFFFF;
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, free_fonts_at_exit);
    const FcFontSet *fonts = FcConfigGetFonts(NULL, FcSetSystem);
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        FcCharSet *characters = NULL;
        if (FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, code)) {
            return true;
        }
    }
    return false;
}

static Label shorten(const char *name, size_t columns)
{
    Label label;
    text_shorten(label.text, sizeof label.text - sizeof " (9999)", name, columns);
    return label;
}

Label label_of(const char *const *names, size_t count, size_t index, size_t columns,
               ImageFormat format)
{
    Label label = shorten(names[index], columns);
    bool unclear = false;
    for (size_t i = 0; i < count && strcmp(label.text, names[index]) != 0; i++) {
        unclear |= strcmp(names[i], names[index]) != 0 &&
                   strcmp(shorten(names[i], columns).text, label.text) == 0;
    }
    for (Span rest = span_of(label.text); !unclear && rest.length > 0;) {
        const Character next = span_first_character(rest);
        unclear = !label_can_draw(next.code, format);
        rest = span_after(rest, next.length);
    }
    if (unclear) {
        label = shorten(names[index], columns - 4);
        text_append(label.text, sizeof label.text, " (%zu)", index + 1);
    }
    return label;
}
