#pragma once

#include "plan/plan.h"
#include "weft/plan_summary.h"

namespace weft {

/// All but `folded_params`, which a Plan does not know of.
PlanSummary summarise(const Plan& plan);

}  // namespace weft
