/* apps/bulls/history_stats.h: what a history adds up to, in bounded memory. A zeroed HistoryStats
 * is empty. */
#pragma once

#include "apps/bulls/session.h"
#include "bulls/hand_line.h"

enum { RECENT_HANDS = 10, MOST_RULE_SETS = 1000 };

typedef struct {
    int64_t hands;
    int64_t wins;
    int64_t wins_without_hints;
    int64_t winning_attempts; /* summed over the wins */
    /* [i] counts the wins with i + 1 attempts. The last also takes any that had more. */
    int64_t histogram[SESSION_MAX_ATTEMPTS];
} HandGroup;

typedef struct {
    BullsRules rules;
    HandGroup group;
} RuleSetGroup;

typedef struct {
    HandLine hand; /* its guess list points into `guesses` */
    Buffer guesses;
} RecentHand;

/* Streaks are of wins, in the order of the file. */
typedef struct {
    HandGroup all;
    int64_t hinted_hands;
    int64_t current_streak;
    int64_t longest_streak;
    HandGroup by_digits[BULLS_MAX_DIGITS + 1];
    /* The first MOST_RULE_SETS in the file, sorted: the default rules first, then by length. */
    ARRAY(RuleSetGroup) by_rules;
    int64_t ungrouped_hands; /* those that are in none of them */
    RecentHand ring[RECENT_HANDS];
} HistoryStats;

/* A HandVisitor, for a HistoryStats. */
void history_stats_add(void *context, const HandLine *hand);

/* The last hands, the oldest first. */
int history_stats_recent_count(const HistoryStats *stats);
const HandLine *history_stats_recent(const HistoryStats *stats, int index);

/* How much of the histogram is in use. */
int history_stats_worst(const HandGroup *group);

void history_stats_free(HistoryStats *stats);
