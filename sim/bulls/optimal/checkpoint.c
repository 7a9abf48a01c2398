#include "sim/bulls/optimal/checkpoint.h"

#include "bulls/optimal/snapshot.h"
#include "os/file/file_lock.h"
#include "sim/bulls/optimal/checkpoint_1.h"
#include "sim/bulls/optimal/findings_json.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The first line is this in format 1, and has the format's number after it in later ones. */
#define HEADING "hunch-sim optimal checkpoint"
#define FORMAT_2 " 2"

/* 64-bit FNV-1a, stored with its lowest byte first. */
#define CHECKSUM_START UINT64_C(0xCBF29CE484222325)

static uint64_t checksum_after(uint64_t checksum, Span bytes)
{
    for (size_t i = 0; i < bytes.length; i++) {
        checksum = (checksum ^ (unsigned char)bytes.data[i]) * UINT64_C(0x100000001B3);
    }
    return checksum;
}

bool checkpoint_open(Checkpoint *checkpoint, const char *path, Error *error)
{
    checkpoint->path = path;
    if (!file_is_replaced(path)) {
        return error_set(error, "a checkpoint must be an ordinary file, and %s is not", path);
    }
    if (!path_hidden_beside(&checkpoint->lock_path, path, ".hunch.lock", error)) {
        return false;
    }
    checkpoint->lock = file_lock_take(checkpoint->lock_path.text, FILE_LOCK_TRY);
    if (checkpoint->lock < 0 && errno == EWOULDBLOCK) {
        return error_set(error, "%s is in use by another search, which is running or suspended",
                         path);
    }
    return checkpoint->lock >= 0 || error_from_errno(error, "cannot write %s (its lock is %s)",
                                                     path, checkpoint->lock_path.text);
}

void checkpoint_close(Checkpoint *checkpoint)
{
    file_lock_release(checkpoint->lock_path.text, checkpoint->lock);
}

/* Takes the findings off `rest`. */
static bool read_format_2(Findings *findings, Span *rest, Error *error)
{
    Span line;
    span_cut(*rest, '\n', &line, rest);
    json_error_t problem;
    json_t *json = json_loadb(line.data, line.length, 0, &problem);
    const bool read =
        json ? findings_from_json(findings, json, error) : error_set(error, "%s", problem.text);
    json_decref(json);
    return read;
}

static bool parse(Span contents, Findings *findings, Span *snapshot, Error *error)
{
    const size_t heading = strlen(HEADING);
    if (memcmp(contents.data, HEADING, MIN(heading, contents.length)) != 0) {
        return error_set(error, "it is not a checkpoint");
    }
    uint64_t checksum = 0;
    if (contents.length < heading + sizeof checksum) {
        return error_set(error, "it is damaged");
    }
    contents.length -= sizeof checksum;
    memcpy(&checksum, contents.data + contents.length, sizeof checksum);
    Span format;
    span_cut(span_after(contents, heading), '\n', &format, snapshot);
    const bool is_format_1 = format.length == 0;
    if ((is_format_1 ? checksum : le64toh(checksum)) != checksum_after(CHECKSUM_START, contents)) {
        return error_set(error, "it is damaged");
    }
    if (is_format_1) {
        const Span body = *snapshot;
        *snapshot = (Span){0};
        return checkpoint_1_read(findings, body, error);
    }
    return span_is(format, FORMAT_2) ? read_format_2(findings, snapshot, error)
                                     : error_set(error, "a later version of hunch wrote it");
}

static OptimalSearch *resume(const OptimalSettings *settings, const Findings *findings,
                             Span snapshot, Error *error)
{
    OptimalSearch *search = optimal_open(settings, error);
    if (!search || snapshot_read(search, snapshot)) {
        return search;
    }
    optimal_close(search);
    search = optimal_open(settings, error);
    if (search && !findings_adopt(findings, search, error)) {
        optimal_close(search);
        return NULL;
    }
    return search;
}

/* The file must not be empty. */
static bool map_file(const char *path, Span *contents, Error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status = {0};
    const char *bytes =
        descriptor >= 0 && fstat(descriptor, &status) == 0
            ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
            : MAP_FAILED;
    *contents = (Span){bytes, (size_t)status.st_size};
    const bool mapped = bytes != MAP_FAILED || error_from_errno(error, "cannot read %s", path);
    if (descriptor >= 0) {
        close(descriptor);
    }
    return mapped;
}

OptimalSearch *checkpoint_load(const Checkpoint *checkpoint, const OptimalSettings *settings,
                               bool overwrite, bool *resumed, Error *error)
{
    const char *path = checkpoint->path;
    *resumed = false;
    if (!file_is_occupied(path)) {
        return optimal_open(settings, error);
    }
    Span contents;
    if (!map_file(path, &contents, error)) {
        return NULL;
    }
    Findings findings = {0};
    Span snapshot = {0};
    OptimalSearch *search = NULL;
    if (parse(contents, &findings, &snapshot, error) &&
        findings_check_game(&findings, settings, error)) {
        search = resume(settings, &findings, snapshot, error);
        *resumed = search || error_set(error, "cannot go on from %s: %s", path, error->text);
    } else if (overwrite) {
        search = optimal_open(settings, error);
    } else {
        error_set(error, "cannot go on from %s: %s. " FILE_OVERWRITE_ADVICE, path, error->text);
    }
    findings_free(&findings);
    munmap((void *)contents.data, contents.length);
    return search;
}

typedef struct {
    Replacement file;
    uint64_t checksum;
} CheckpointWriter;

static void write_bytes(void *context, Span bytes)
{
    CheckpointWriter *writer = context;
    writer->checksum = checksum_after(writer->checksum, bytes);
    fwrite_unlocked(bytes.data, 1, bytes.length, writer->file.stream);
}

/* False if memory ran out. */
static bool write_findings(CheckpointWriter *writer, OptimalSearch *search)
{
    Findings findings;
    json_t *json = findings_collect(&findings, search) ? findings_to_json(&findings) : NULL;
    findings_free(&findings);
    char *line = json ? json_dumps(json, JSON_COMPACT) : NULL;
    json_decref(json);
    if (!line) {
        return false;
    }
    write_bytes(writer, span_of(line));
    write_bytes(writer, span_of("\n"));
    free(line);
    return true;
}

bool checkpoint_save(const Checkpoint *checkpoint, OptimalSearch *search, Error *error)
{
    if (!file_lock_is_held(checkpoint->lock_path.text, checkpoint->lock) &&
        access(checkpoint->lock_path.text, F_OK) == 0) {
        return error_set(error, "another search has taken over %s", checkpoint->path);
    }
    CheckpointWriter writer = {.checksum = CHECKSUM_START};
    if (!replacement_open(&writer.file, checkpoint->path, error)) {
        return false;
    }
    write_bytes(&writer, span_of(HEADING FORMAT_2 "\n"));
    if (!write_findings(&writer, search) || !snapshot_write(search, write_bytes, &writer)) {
        replacement_abandon(&writer.file);
        return error_out_of_memory(error);
    }
    const uint64_t checksum = htole64(writer.checksum);
    fwrite(&checksum, sizeof checksum, 1, writer.file.stream);
    return replacement_commit(&writer.file, error);
}
