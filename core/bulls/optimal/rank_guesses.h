/* bulls/optimal/rank_guesses.h: lists the guesses that score best on a set of candidates. */
#pragma once

#include "bulls/optimal/search.h"

enum { RANK_KEEP_ALL = 0 };

typedef struct {
    Candidates candidates;
    Goal goal;
    ScoreKind kind;
    const Symmetry *symmetry; /* of the candidates, to list one of each kind of guess; or NULL */
    int limit;                /* the highest score that is wanted */
    size_t keep;              /* how many of the best; of equals, those that the scan meets first */
    int enough;               /* a full list with no higher score than this ends the scan */
} RankRequest;

/* Replaces the list, lowest score first. */
void rank_guesses(Searcher *search, const RankRequest *request, GuessRanking *ranking);
