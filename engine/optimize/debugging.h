#pragma once

#include <string>
#include <string_view>

#include "plan/plan.h"

namespace weft {

/// Lists a plan's steps, with the kernel of each call that has one, for someone who is debugging the optimiser.
std::string to_text(const Plan& plan);

/// Checks what every optimisation must keep true of a plan and its kernels. Throws a std::logic_error that blames the
/// optimisation that ran last.
void verify(const Plan& plan, std::string_view after);

}  // namespace weft
