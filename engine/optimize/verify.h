#pragma once

#include <string_view>

#include "plan/plan.h"

namespace weft {

/// Checks what every optimisation must keep true of a plan and its kernels. Throws a std::logic_error that blames the
/// optimisation that ran last.
void verify(const Plan& plan, std::string_view after);

}  // namespace weft
