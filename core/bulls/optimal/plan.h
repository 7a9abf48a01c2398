/* bulls/optimal/plan.h: a strategy for one set of candidates, as a plain list of guesses.
 *
 * The list is in the order of a walk: a set's guess, and then the plan of each part by rising
 * answer. Sets of one or two are left out, since any candidate is best there. Where the list has
 * run out the first candidate is played, so an empty plan is a strategy too. */
#pragma once

#include "bulls/optimal/search.h"
#include "bulls/tree/tree.h"

typedef ARRAY(PackedCode) GuessPlan;

/* Writes down the search's best strategy that starts with `guess`, in the labelling that the set
 * had before `labels`. False if the search stopped. */
bool plan_record(Searcher *search, Candidates set, const Labels *labels, Goal goal,
                 PackedCode guess, GuessPlan *plan);

/* Where a plan is played. */
typedef struct {
    int digits;
    Tally *tally;   /* counts each secret of the set */
    int guesses;    /* that came before */
    Tree *tree;     /* gets the plan's nodes, unless it is NULL */
    int32_t parent; /* of the first of them */
    Answer answer;  /* to the parent's guess */
} PlanSite;

/* False if memory ran out. */
bool plan_play(const GuessPlan *plan, Candidates set, PlanSite site);
