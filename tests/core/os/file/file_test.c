#include "os/file/file.h"

#include "os/program.h"
#include "tests/support/expect.h"
#include "tests/support/run.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool replace(const char *path, const char *text, Error *error)
{
    Buffer contents = {0};
    buffer_print(&contents, "%s", text);
    const bool replaced = file_replace(path, &contents, error);
    buffer_free(&contents);
    return replaced;
}

Test(file, a_replacement_keeps_the_link_and_the_permissions)
{
    Error error;
    scratch_write("real", "old");
    cr_assert(chmod(scratch_path("real"), 0600) == 0 && symlink("real", scratch_path("link")) == 0);
    cr_assert(replace(scratch_path("link"), "new", &error), "%s", error.text);
    struct stat status;
    cr_expect(stat(scratch_path("real"), &status) == 0 && (status.st_mode & 0777) == 0600);
    cr_expect_str_eq(scratch_read("real"), "new");
}

Test(file, a_full_disk_leaves_the_old_file_whole_and_no_draft)
{
    scratch_write("data", "old");
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    program_start();
    Error errors[2];
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, limit.rlim_max});
    const bool checked = file_check_replaceable(scratch_path("data"), &errors[0]);
    const bool replaced = replace(scratch_path("data"), "new", &errors[1]);
    setrlimit(RLIMIT_FSIZE, &limit);

    cr_expect(!checked && !replaced);
    expect_contains(errors[1].text, "data: File too large");
    cr_expect_str_eq(scratch_read("data"), "old");
    cr_expect_str_eq(run(ARGV("ls", "-A"), NULL).out, "data\n");
    cr_expect_not(replace("/dev/full", "new", &errors[0]));
    expect_contains(errors[0].text, "No space left");
}

Test(file, folders_are_made_on_the_way_and_a_file_in_the_way_is_named)
{
    Error error;
    cr_expect(folder_create(scratch_path("a/b/c"), &error) && scratch_exists("a/b/c"));
    cr_expect(file_check_replaceable(scratch_path("a/new"), &error) && !scratch_exists("a/new"));
    cr_expect_not(file_check_replaceable(scratch_path("a"), &error));
    cr_expect_not(file_check_replaceable(scratch_path("absent/new"), &error));
    scratch_write("file", "");
    cr_expect_not(folder_create(scratch_path("file"), &error));
    expect_contains(error.text, "Not a directory");
    cr_expect_not(folder_create(scratch_path("file/below"), &error));
    cr_expect_not(folder_create(scratch_text("%5000s", "x"), &error));
    expect_contains(error.text, "longer than");
}

Test(file, a_name_for_one_of_our_descriptors_is_appended_to)
{
    scratch_write("log", "earlier\n");
    const int log = open(scratch_path("log"), O_WRONLY | O_APPEND | O_CLOEXEC);
    Error error;
    cr_assert(replace(scratch_text("/dev/fd/%d", log), "later\n", &error), "%s", error.text);
    cr_expect_str_eq(scratch_read("log"), "earlier\nlater\n");
    cr_expect(file_is_replaced(scratch_path("log")) && file_is_replaced(scratch_path("new")));
    cr_expect(!file_is_replaced("-") && !file_is_replaced("/dev/null"));
    close(log);
}

Test(file, an_endless_file_is_refused)
{
    Buffer contents = {0};
    Error error;
    cr_expect_not(file_read("/dev/zero", &contents, &error));
    cr_expect_str_eq(error.text, "/dev/zero is longer than 67108864 bytes");
    buffer_free(&contents);
}

static int status_of(pid_t child)
{
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return status;
}

Test(file, the_next_writer_removes_the_draft_of_a_killed_one)
{
    scratch_write("data", "old");
    Error error;
    const pid_t child = fork();
    if (child == 0) {
        Replacement file;
        if (replacement_open(&file, scratch_path("data"), &error)) {
            fputs("a long half of something", file.stream);
            fflush(file.stream);
        }
        raise(SIGKILL);
    }
    cr_assert(WIFSIGNALED(status_of(child)));
    expect_contains(run(ARGV("ls", "-A"), NULL).out, ".draft");
    cr_expect_str_eq(scratch_read("data"), "old");
    cr_assert(replace(scratch_path("data"), "new", &error), "%s", error.text);
    cr_expect_str_eq(scratch_read("data"), "new");
    cr_expect_str_eq(run(ARGV("ls", "-A"), NULL).out, "data\n");
}

Test(file, the_next_set_removes_the_drafts_of_a_killed_one_whatever_their_names)
{
    Error error;
    cr_assert(folder_create(scratch_path("out/below"), &error));
    const pid_t child = fork();
    FileSet set = {0};
    file_set_add(&set, buffer_of(span_of("1")), child == 0 ? "killed" : "next");
    file_set_add(&set, buffer_of(span_of("2")), child == 0 ? "below/killed" : "below/next");
    if (child == 0) {
        /* The third file is past the limit, which ends the process. */
        file_set_add(&set, buffer_of(span_of("too long")), "last");
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, 1});
        _exit(file_set_replace(&set, scratch_path("out"), &error));
    }
    cr_assert(WIFSIGNALED(status_of(child)));
    expect_contains(run(ARGV("ls", "-A", "out/below"), NULL).out, ".draft");
    cr_assert(file_set_replace(&set, scratch_path("out"), &error), "%s", error.text);
    cr_expect_str_eq(run(ARGV("sh", "-c", "find out -type f | sort"), NULL).out,
                     "out/below/next\nout/next\n");
    file_set_free(&set);
}

Test(file, two_writers_take_turns_and_the_file_is_always_whole)
{
    const char *const texts[] = {scratch_text("%9000s", "first"), "second"};
    const char *path = scratch_path("data");
    const pid_t child = fork();
    bool whole = true;
    for (int i = 0; i < 40; i++) {
        Error error;
        Buffer seen = {0};
        whole &= replace(path, texts[child == 0], &error) && file_read(path, &seen, &error) &&
                 (strcmp(seen.data, texts[0]) == 0 || strcmp(seen.data, texts[1]) == 0);
        buffer_free(&seen);
    }
    if (child == 0) {
        _exit(!whole);
    }
    cr_expect(status_of(child) == 0 && whole);
    cr_expect_str_eq(run(ARGV("ls", "-A"), NULL).out, "data\n");
}

Test(file, only_a_file_with_the_mark_or_with_nothing_to_lose_may_be_replaced)
{
    Error error;
    scratch_write("empty", "");
    scratch_write("ours", "made by us, today");
    scratch_write("theirs", "made by them");
    cr_expect(file_check_marked(scratch_path("absent"), "by us", &error));
    cr_expect(file_check_marked(scratch_path("empty"), "by us", &error));
    cr_expect(file_check_marked(scratch_path("ours"), "by us", &error));
    cr_expect(file_check_marked("-", "by us", &error));
    cr_expect_not(file_check_marked(scratch_path("theirs"), "by us", &error));
    expect_contains(error.text, "--overwrite");
}
