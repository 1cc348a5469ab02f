#pragma once

#include "plan/plan.h"

namespace weft {

/// Drops the steps, draws, targets and clears whose result nothing sees.
void cull(Plan& plan);

}  // namespace weft
