#include "subhunt/players/ace.h"

const float ace_weights[ACE_WEIGHT_COUNT] = {
    [ACE_AIM + AIM_LIKELY] = 2,
    [ACE_MOVE + MOVE_BALANCE] = 1,
};
