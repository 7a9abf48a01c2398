/* apps/subhunt/typed_move.h: what a person types to steer and to fire. Pure. */
#pragma once

#include "base/text.h"
#include "subhunt/rules.h"

typedef enum { TYPED_UNKNOWN, TYPED_MOVE, TYPED_FIRE, TYPED_SURRENDER } TypedMoveKind;

typedef struct {
    TypedMoveKind kind;
    Direction direction; /* TYPED_MOVE */
    Span target;         /* TYPED_FIRE: the target, or what follows the word */
} TypedMove;

/* Takes a word of the menu or its first letter, in any case. A bare target is a shot. */
TypedMove typed_move_parse(Span line);

#define MOVE_REFUSAL "Unknown move: type f, l, r, u, d or s."
#define TARGET_REFUSAL "A target is two numbers, the column and the row."

typedef enum { TARGET_MALFORMED, TARGET_COLUMN_ONLY, TARGET_COMPLETE } TargetForm;

/* Takes "3 4", "3,4", "(3, 4)", or "3" alone as the column. Any whole number is well formed, but
 * one that no board has is read as -1. */
TargetForm target_parse(Span text, Cell *target);
