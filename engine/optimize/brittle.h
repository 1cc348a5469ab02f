#pragma once

#include "optimize/kernel/kernel.h"
#include "plan/plan.h"

/// Drivers truncate to r11g11b10f, whose steps are wider than the error allowed. A blur of a flat area lands on a
/// step's very edge, so the last bit of its weights decides which side a whole region falls.
namespace weft {

/// The versions of that format, and the floats that they are made from.
IdVector<bool, Version> find_brittle_versions(const Plan& plan);

/// Whether it reads some texture more than once, as a blur does.
bool gathers(const ir::Kernel& kernel);

}  // namespace weft
