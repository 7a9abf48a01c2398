/* subhunt/players/ace/ace.h: the weights that `ace` and `admiral` play by, and their memory. A copy
 * of player_admiral whose `settings` point to other tables for each board plays by those. */
#pragma once

#include "subhunt/players/ace/greedy_detector.h"
#include "subhunt/players/ace/tactics.h"

/* Where each group starts in an array of ACE_WEIGHT_COUNT floats. */
enum {
    ACE_AIM = 0,
    ACE_HIDE = ACE_AIM + CELL_WEIGHT_COUNT,
    ACE_MOVE = ACE_HIDE + CELL_WEIGHT_COUNT,
    ACE_LEAVE = ACE_MOVE + MOVE_WEIGHT_COUNT,
    ACE_WEIGHT_COUNT = ACE_LEAVE + CELL_WEIGHT_COUNT,
};

extern const float ace_weights[ACE_WEIGHT_COUNT];

typedef enum { JUDGE_AIM, JUDGE_HIDE, JUDGE_MOVE, JUDGE_LEAVE, JUDGEMENT_COUNT } Judgement;

/* What admiral adds to ace's weights on one board. */
typedef struct {
    float by_judgement[JUDGEMENT_COUNT][TABLE_SIZE];
} AdmiralTables;

/* Each board up to this one has tables of its own. On a larger one admiral plays as ace does, since
 * tables that were made for another board leave it more open than none. */
enum { ADMIRAL_LAST_BOARD = 8, ADMIRAL_BOARD_COUNT = ADMIRAL_LAST_BOARD - SUBHUNT_MIN_SIZE + 1 };

extern const AdmiralTables admiral_tables[ADMIRAL_BOARD_COUNT];

static inline int admiral_board(int size)
{
    return size - SUBHUNT_MIN_SIZE;
}

typedef struct {
    const AdmiralTables *tables; /* borrowed; NULL to play as ace */
    Terrain terrain;
    PublicState own; /* exactly what a foe that knew this policy would believe */
    PublicState foe;
    GreedyDetector detector;
    Grid chances; /* behind its latest turn */
    Grid appeal;  /* behind its latest step */
} Ace;

/* Takes `own` through a rough step from the odds `moving` to flat ones. The real step is planned by
 * the features of the state that this leaves. */
void ace_draft_step(const Belief *moving, const Terrain *terrain, PublicState *own);
