#pragma once

#include "plan/plan.h"

namespace weft {

/// Returns all the numbers that a step depends on that are not constant. They may repeat.
Scalars live_scalars_of(const Plan& plan, const Step& step);

}  // namespace weft
