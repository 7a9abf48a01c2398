/* The page has no environment. The C library would ask the system for it on loading the locale that
 * any text beyond ASCII needs. */
#include <stdlib.h>

char *getenv(const char *name)
{
    (void)name;
    return NULL;
}
