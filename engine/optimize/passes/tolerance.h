#pragma once

#include "optimize/kernel/code.h"
#include "optimize/kernel/error.h"
#include "plan/plan.h"

/// These functions measure errors in stored images, so that they can be handed from pass to pass.
///
/// A *tolerance* `t` says how far each texel of a version may be from what the graph as written leaves there. For an
/// integer format that is `t` itself. A float format's steps grow with its values, so there a value `v` may be off by
/// `t * (1/16 + |v|)`. The 1/16 is chosen so that the sRGB curve turns that into less than `t` at every brightness.
///
/// Most readers have no such curve, and magnify an error in black no more than one in white. So a float version also
/// has a *flatness* `f`, from 1/16 to 1. Any part `p` of its tolerance may be spent on an error of `p * f` in every
/// value, whatever its size, which takes no more of any reader's room.
namespace weft {

inline constexpr double least_flatness = 1.0 / 16;
inline constexpr double most_flatness = 1;

/// Gives the tolerance of a plan's result that keeps it within 2/255, as it is shown. `brightest` bounds its values.
double tolerance_of_result(Format format, bool linear, double brightest);

/// Gives the error in what a shader reads from a version whose tolerance is 1.
ir::Error unit_error(Format format);

/// Gives the tolerance that a version of that flatness needs if those numbers are stored in it, before they are
/// rounded.
double tolerance_needed(std::span<const ir::Estimate> channels, Format format, double flatness);

/// Gives how far a value may be off before it is stored, for what is stored to be within that tolerance. An error of
/// 1.1 bytes can round to 2, so a tolerance of 1.9 bytes leaves room for only 1.
double room_before_rounding(double tolerance, Format format);

/// Errors too small to fill this share of an integer format's step change so few pixels that two of them hardly ever
/// meet in one. So they are left out when a tolerance is rounded down to whole steps.
inline constexpr double negligible_share_of_step = 1.0 / 256;

// Bounding an error needs the size of every number, but a live uniform can be anything. So its values are cut into a
// few ranges, and a plan serves only the frames in which it stays in one of them. The range depends on the frame's
// value alone, so a frame gets the same plan however it is reached. The ranges are wide, so that a slider, a camera or
// the first quarter of an hour needs no second plan.

/// Gives the range that holds a live parameter's value in the frame being planned, and ties the plan to that range.
ir::Range fix_live_range(Formulas& formulas, const ir::Node& parameter);

/// Gives the range that lies within all those that a parameter can get.
ir::Range narrowest_live_range();

}  // namespace weft
