/* hunch-bench compare, the servers that it starts, and the soak benchmark. */
#include "os/file/file.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define BRIEFLY "--duration", is_under_valgrind() ? "2" : "0.5", "--warmup", "0", "--json"

Test(compare, the_iterative_server_keeps_clients_waiting_and_that_is_no_error)
{
    json_t *json = run_json(ARGV("hunch-bench", "compare", "--servers", "fork,iterative",
                                 "--clients", "3", "--repeats", "2", BRIEFLY, "--out", "out"));
    cr_expect(json_is_true(json_at(json, "checked")));
    cr_expect_str_eq(json_string_value(json_at(json, "results.0.server")), "iterative");
    cr_expect_leq(json_number_at(json, "results.0.in_game.high"), 2);
    cr_expect_gt(json_number_at(json, "results.1.in_game.high"),
                 json_number_at(json, "results.0.in_game.low"));
    cr_expect_eq(json_number_at(json, "results.0.errors"), 0);
    cr_expect_leq(json_number_at(json, "results.1.turns_per_s.low"),
                  json_number_at(json, "results.1.turns_per_s.high"));
    cr_expect(is_under_valgrind() || json_number_at(json, "results.1.connection_us.median") > 0);
    cr_expect_gt(json_number_at(json, "results.1.memory_per_client_kib.median"), 16);
    expect_contains(scratch_read("out/compare_measures.csv"), "\nfork,3,greeting_p99_us,");
    cr_expect_eq(occurrences(scratch_read("out/index.html"), "<img "), 8);
}

Test(compare, the_models_serve_all_that_think_and_a_given_server_that_queues_is_marked)
{
    const char *mine =
        scratch_text("it's_<b>='%s' --mode iterative --port $PORT", built_path("subhuntd"));
    json_t *json = run_json(ARGV("hunch-bench", "compare", "--servers", "prefork,threads,epoll",
                                 "--server", mine, "--clients", "3", "--think", "100", "--repeats",
                                 "1", BRIEFLY, "--out", "out"));
    expect_contains(scratch_read("out/compare_served.gp"), "$series3 << END\n0.3 ");
    expect_contains(scratch_read("out/compare_latency.gp"), "$series3 << END\nEND");
    expect_contains(scratch_read("out/index.html"), " in clients playing at once, in one run.");
    expect_lacks(scratch_read("out/index.html"), "&gt; leads");
    expect_lacks(scratch_read("out/index.html"), "&gt; tie");
    expect_contains(scratch_read("out/index.html"), " and leaves ");
    expect_contains(scratch_read("out/index.html"), " unserved.</p>");
    const char *const names[] = {"prefork", "threads", "epoll", "it's_<b>"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        json_t *result = json_array_get(json_at(json, "results"), i);
        const bool queues = i == 3;
        cr_expect_str_eq(json_string_value(json_at(result, "server")), names[i]);
        cr_expect_eq(json_number_at(result, "unserved.median") >= 2, queues, "%s", names[i]);
        cr_expect_eq(json_is_true(json_at(result, "greeting_p99_us.at_least")), queues, "%s",
                     names[i]);
        cr_expect(!queues || json_is_null(json_at(result, "connection_us.median")));
        cr_expect_gt(json_number_at(result, "memory_kib.median"), 16);
    }
}

Test(compare, a_server_that_does_not_start_stops_no_other)
{
    const Outcome outcome = run(ARGV("hunch-bench", "compare", "--servers", "epoll", "--server",
                                     "dead=echo no port >&2; exit 3", "--clients", "2", "--repeats",
                                     "2", BRIEFLY, "--out", "out"),
                                NULL);
    cr_expect_eq(outcome.status, 1);
    json_t *json = json_parse(outcome.out);
    cr_expect_eq(json_array_size(json_at(json, "failures")), 1);
    expect_contains(json_string_value(json_at(json, "failures.0")), "no port");
    cr_expect_gt(json_number_at(json, "results.0.turns_per_s.median"), 0);
    cr_expect(json_is_null(json_at(json, "results.1.turns_per_s.median")));
    expect_lacks(scratch_read("out/index.html"), "has nan");
}

Test(compare, replies_are_checked_beside_the_floor)
{
    const char *canned =
        scratch_text("mine='%s' $PORT", built_path("../libexec/hunch/hunch-floor"));
    const Outcome outcome = run(ARGV("hunch-bench", "compare", "--servers", "floor", "--server",
                                     canned, "--clients", "1", "--repeats", "1", BRIEFLY),
                                NULL);
    cr_expect_eq(outcome.status, 1);
    json_t *json = json_parse(outcome.out);
    cr_expect_eq(json_number_at(json, "results.0.errors"), 0);
    cr_expect_gt(json_number_at(json, "results.1.errors"), 0);
}

static Outcome compare_class(const char *folder)
{
    return run(ARGV("hunch-bench", "compare", "--entries", folder, "--clients", "2", "--timeout",
                    is_instrumented() ? "10" : "2", BRIEFLY, "--seed", "7654321", "--out", "out"),
               NULL);
}

Test(compare, a_class_gets_scores_and_pages_and_a_late_run_keeps_the_other_rows)
{
    require_sandbox_with("/usr/bin/python3");
    const char *const script =
        "a=Ada_11_assignsubmission_file_ b=Bob_12_assignsubmission_file_ && "
        "mkdir -p class/$a class/$b late/$b class/Cyril_13_assignsubmission_file_ && "
        "cp \"$HUNCH_SOURCE/tests/fakes/threaded_server.py\" class/$a/server.py && "
        "cp class/$a/server.py late/$b && echo 'print(\"no luck\")' >class/$b/server.py && "
        "echo essay >class/Cyril_13_assignsubmission_file_/report.pdf";
    cr_assert_eq(run(ARGV("sh", "-c", script), NULL).status, 0);
    const Outcome first = compare_class("class");
    cr_assert_eq(first.status, 1, "%s", first.err);
    json_t *json = json_parse(first.out);
    cr_expect_str_eq(json_string_value(json_at(json, "results.0.server")), "subhuntd");
    cr_expect_str_eq(json_string_value(json_at(json, "results.1.id")), "11");
    const double score = json_number_at(json, "servers.0.score");
    cr_expect_gt(json_number_at(json, "servers.0.turns_per_s"), 0);
    const char *marks = scratch_read("out/compare_marks.csv");
    cr_expect_eq(occurrences(marks, "\n"), 4);
    expect_contains(marks, "\nAda,11,no,,measured,1,");
    expect_contains(marks, "\nBob,12,no,,failed,,");
    expect_contains(marks, "\nCyril,13,no,,absent,,");
    const char *page =
        scratch_read("out/compare_feedback/Bob_12_assignsubmission_file_/feedback.html");
    expect_contains(page, "no luck");
    expect_lacks(page, "Ada");
    expect_lacks(page, "7654321");

    const Outcome late = compare_class("late");
    cr_assert_eq(late.status, 0, "%s", late.err);
    cr_expect_eq(json_number_at(json_parse(late.out), "servers.0.score"), score);
    marks = scratch_read("out/compare_marks.csv");
    expect_contains(marks, "\nBob,12,no,Ada,measured,");
    expect_contains(marks, "\nCyril,13,no,,absent,,");
}

static const char *model(const char *name)
{
    return scratch_text("%s='%s-%s' $PORT", name, built_path("../libexec/hunch/hunch"), name);
}

Test(compare, the_models_pass_every_check)
{
    json_t *json =
        run_json(ARGV("hunch-bench", "check-server", "--server", model("prefork"), "--server",
                      model("threads"), "--server", model("epoll"), "--json"));
    for (size_t i = 0; i < 3; i++) {
        json_t *server = json_array_get(json_at(json, "servers"), i);
        cr_expect_eq(json_number_at(server, "passed"),
                     (double)json_array_size(json_at(server, "checks")));
    }
}

Test(compare, a_moved_copy_finds_its_servers_and_skips_a_peer_that_is_missing)
{
    /* Of the peers, its PATH has socat alone. */
    const char *script = "mkdir -p 'a, b/bin' 'a, b/libexec/hunch' path && from=${0%/*} && "
                         "cp \"$0\" \"$from/subhuntd\" 'a, b/bin' && "
                         "cp \"$from/../libexec/hunch/hunch-floor\" 'a, b/libexec/hunch' && "
                         "ln -s \"$(command -v socat)\" path && "
                         "PATH=path exec 'a, b/bin/hunch-bench' compare \"$@\"";
    const Outcome outcome =
        run(ARGV("/bin/sh", "-c", script, built_path("hunch-bench"), "--servers",
                 "floor,tcpserver,socat", "--clients", "2, 1,2", "--repeats", "1", BRIEFLY),
            NULL);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    expect_contains(outcome.err, "skipping tcpserver: tcpserver is not in PATH");
    json_t *json = json_parse(outcome.out);
    cr_expect(json_is_true(json_at(json, "checked")));
    cr_expect_eq(json_array_size(json_at(json, "results")), 4);
    cr_expect_str_eq(json_string_value(json_at(json, "results.3.server")), "socat");
    cr_expect_eq(json_number_at(json, "results.3.clients"), 2);
    cr_expect_gt(json_number_at(json, "results.3.turns_per_s.median"), 0);
}

/* The processes whose environment has `mark`. A zombie has none. */
static int count_marked(const char *mark)
{
    int count = 0;
    DIR *folder = opendir("/proc");
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
        Path path;
        Error ignored;
        Buffer environment = {0};
        path_format(&path, &ignored, "/proc/%s/environ", entry->d_name);
        file_read(path.text, &environment, &ignored);
        count +=
            memmem(buffer_string(&environment), environment.length, mark, strlen(mark)) != NULL;
        buffer_free(&environment);
    }
    if (folder) {
        closedir(folder);
    }
    return count;
}

static bool marked_come_to(const char *mark, int least, int most)
{
    for (const Nanoseconds deadline = clock_after(PATIENCE_SECONDS); clock_now() < deadline;) {
        const int count = count_marked(mark);
        if (count >= least && count <= most) {
            return true;
        }
        clock_sleep(20 * MILLISECOND);
    }
    return false;
}

Test(compare, no_server_outlives_it_however_it_ends)
{
    const struct {
        const char *server;
        int signal_number;
    } cases[] = {{"fork", SIGINT},
                 {"fork", SIGKILL},
                 {"floor", SIGKILL},
                 {"socat", SIGKILL},
                 {"tcpserver", SIGKILL}};
    const char *mark = scratch_text("COMPARE_TEST=%d;", (int)getpid());
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Child *child =
            child_start(ARGV("/usr/bin/env", mark, built_path("hunch-bench"), "compare",
                             "--servers", cases[i].server, "--clients", "6", "--duration", "1000"));
        cr_assert(marked_come_to(mark, 8, INT_MAX), "%s did not start", cases[i].server);
        const Outcome outcome = child_finish(child, cases[i].signal_number);
        if (cases[i].signal_number == SIGINT) {
            cr_expect_eq(outcome.status, 1);
            cr_expect_eq(count_marked(mark), 0);
        }
        cr_expect(marked_come_to(mark, 0, 0), "%s is still there", cases[i].server);
    }
}

Test(compare, a_server_that_stops_greeting_fails_even_if_waiting_is_its_nature)
{
    /* The subhuntd beside a copy freezes as soon as it has seen off its third client. */
    scratch_write("subhuntd", "#!/bin/bash\n"
                              "exec \"$REAL\" \"${@/--quiet/--no-sandbox}\" 2> >(grep -q ' id=3 .* "
                              "end=' && kill -STOP $$)\n");
    const char *script = "chmod +x subhuntd && cp \"$0\" . && REAL=${0%/*}/subhuntd exec "
                         "./hunch-bench compare \"$@\"";
    const Outcome outcome =
        run(ARGV("/bin/sh", "-c", script, built_path("hunch-bench"), "--servers", "iterative,fork",
                 "--clients", "2", "--workload", "churn", "--repeats", "1", "--timeout", "1",
                 "--duration", "1", "--out", "out"),
            NULL);
    cr_expect_eq(outcome.status, 1);
    expect_contains(outcome.err, "iterative with 2 clients: the server stalled");
    expect_contains(outcome.err, "fork with 2 clients: the server stalled");
    expect_contains(scratch_read("out/index.html"), "fork with 2 clients: the server stalled");
}

Test(compare, a_short_soak_loses_no_game_and_leaves_nothing_behind)
{
    /* Through env it runs without valgrind, for which its idle time is too short. */
    json_t *json = run_json(ARGV("/usr/bin/env", built_path("../tools/hunch-speed"), "--only",
                                 "soak", "--connections", "200", "--json"));
    cr_expect_geq(json_number_at(json, "connections"), 200);
    cr_expect_geq(json_number_at(json, "misbehaving"), 16);
    const char *const zeros[] = {"lost_games", "tolerated", "descriptor_growth", "zombies",
                                 "children"};
    for (size_t i = 0; i < COUNT_OF(zeros); i++) {
        cr_expect_eq(json_number_at(json, zeros[i]), 0, "%s", zeros[i]);
    }
}
