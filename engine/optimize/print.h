#pragma once

#include <string>

#include "plan/plan.h"

namespace weft {

/// Lists a plan's steps, with the kernel of each call that has one, for someone who is debugging the optimiser.
std::string to_text(const Plan& plan);

}  // namespace weft
