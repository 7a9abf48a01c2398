/* report/finding.h: what one check found out about a bot or a server, as text, JSON and HTML. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/excerpt.h"

#include <jansson.h>

/* A warning is for a flaw that costs nothing in an ordinary run. Only bots get them. */
typedef enum { GRADE_NONE, GRADE_PASS, GRADE_WARN, GRADE_FAIL, GRADE_SKIP } Grade;

enum { FINDING_NAME_SIZE = 32 };

/* It points to nothing, so it may be copied. The texts are whole sentences. */
typedef struct {
    char name[FINDING_NAME_SIZE]; /* of the check */
    Grade grade;
    Error detail;
    Error advice; /* the usual cause, or what to do about it; may be empty */
    Excerpt dialogue;
    Excerpt log; /* the end of its stderr, or the errors of its build */
} Finding;

/* "pass", "warn", "fail" or "skip". A check without a grade counts as skipped. */
const char *grade_word(Grade grade);

/* Appends its lines, each with a line end. */
void finding_to_text(const Finding *finding, Buffer *out);

/* Appends them as one list. */
void findings_to_html(const Finding *findings, size_t count, Buffer *out);

/* In JSON the two commands have their own words for the first three members. */
typedef enum {
    FINDING_OF_SERVER, /* name, result (pass, fail or skip) and detail */
    FINDING_OF_BOT,    /* check, verdict (ok, warning or problem) and text */
} FindingKeys;

/* A new reference, with those keys and `advice`, `dialogue` and `stderr`. */
json_t *finding_to_json(const Finding *finding, FindingKeys keys);

/* False if `json` is not a finding. Only the first three keys are needed. */
bool finding_from_json(const json_t *json, FindingKeys keys, Finding *finding);

/* Appends a heading and the lines to a page, if there are any. */
void excerpt_to_section(const Excerpt *excerpt, const char *heading, Buffer *out);

/* A new list of its lines, and the way back, which adds them to `excerpt`. */
json_t *excerpt_to_json(const Excerpt *excerpt);
void excerpt_from_json(const json_t *lines, Excerpt *excerpt);
