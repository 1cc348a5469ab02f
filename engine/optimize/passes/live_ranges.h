#pragma once

#include "optimize/kernel/code.h"

/// Bounding an error needs the size of every number, but a live uniform can be anything. So its values are cut into a
/// few ranges, and a plan serves only the frames in which it stays in one of them. The range depends on the frame's
/// value alone, so a frame gets the same plan however it is reached. The ranges are wide, so that a slider, a camera or
/// the first quarter of an hour needs no second plan.
namespace weft {

/// Gives the range that holds a live parameter's value in the frame being planned, and ties the plan to that range.
ir::Range fix_live_range(Formulas& formulas, const ir::Node& parameter);

/// Gives the range that lies within all those that a parameter can get.
ir::Range narrowest_live_range(const ir::Node& parameter);

}  // namespace weft
