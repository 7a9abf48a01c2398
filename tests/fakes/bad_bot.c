/* A bot for either game that misbehaves on purpose. Usage: bad_bot VICE [LINE]
 *
 * It plays a poor but legal game. It shows its vice at its second move, and only in games with an
 * odd seed, so the same games go wrong for any number of jobs and the others show it restarted. */
#include "base/number.h"
#include "os/clock.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    LINE_SIZE = 1026,
    FLOOD_LINES = 4000,
    LATE_MS = 2500,
    LIFE_SECONDS = 300,
    SIGN_DESCRIPTOR = 9
};

static bool starts_with(const char *line, const char *word)
{
    return span_is((Span){line, MIN(strlen(line), strlen(word))}, word);
}

static uint64_t number_after(const char *line, const char *key)
{
    const char *digits = strstr(line, key);
    uint64_t number = 0;
    if (digits) {
        digits += strlen(key);
        number_parse_uint64((Span){digits, strcspn(digits, " \n")}, &number);
    }
    return number;
}

/* Returns if the bot should go on to make its move. */
static void misbehave(const char *vice, const char *words)
{
    if (strcmp(vice, "crash") == 0) {
        fputs("about to crash\n", stderr);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        signal(SIGSEGV, SIG_DFL);
        raise(SIGSEGV);
    } else if (strcmp(vice, "exit") == 0) {
        _exit(3);
    } else if (strcmp(vice, "late") == 0) {
        clock_sleep(LATE_MS * MILLISECOND);
    } else if (strcmp(vice, "say") == 0) {
        puts(words);
    } else if (strcmp(vice, "flood") == 0) {
        for (int i = 0; i < FLOOD_LINES; i++) {
            fputs("thinking very hard about the next move, and saying so\n", stderr);
        }
    } else if (strcmp(vice, "endless") == 0) {
        while (fputs(words, stdout) >= 0) {
        }
    } else if (strcmp(vice, "hang") == 0) {
        /* A test that has given it this descriptor learns that the moment has come. */
        dprintf(SIGN_DESCRIPTOR, "hanging\n");
        pause();
    }
}

int main(int argc, char **argv)
{
    alarm(LIFE_SECONDS);
    setvbuf(stdout, NULL, _IOLBF, 0);
    const char *vice = argc > 1 ? argv[1] : "";
    uint64_t seed = 0;
    uint64_t size = 0;
    uint64_t turn = 0;
    char line[LINE_SIZE];
    while (fgets(line, sizeof line, stdin) && !starts_with(line, "BYE") &&
           !starts_with(line, "ERROR")) {
        if (starts_with(line, "OVER") && strcmp(vice, "once") == 0) {
            break;
        }
        if (starts_with(line, "HELLO") || starts_with(line, "OVER")) {
            puts("NEW");
            continue;
        }
        if (starts_with(line, "START")) {
            seed = number_after(line, " seed=");
            size = number_after(line, " size=");
            turn = 0;
        }
        if (++turn == 2 && seed % 2 == 1) {
            misbehave(vice, argc > 2 ? argv[2] : "");
        }
        if (size == 0) {
            puts("GUESS 0123");
        } else {
            printf("FIRE %d %d\n", (int)(turn % size), (int)(turn / size % size));
        }
    }
    /* It may be killed at any moment now, which a leak check at exit would report. */
    _exit(0);
}
