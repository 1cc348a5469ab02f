#pragma once

#include <string>

#include "optimize/kernel/kernel.h"

namespace weft::ir {

/// Lists a kernel's live nodes, a line each, with their ranges, and then its results:
///
///     %2 = multiply %1, uniform 0.5  ; 0 to 0.5
///     color 0 = %2, %2, %2, 1
std::string to_text(const Kernel& kernel);

}  // namespace weft::ir
