#pragma once

#include <set>

#include "optimize/kernel/kernel.h"

namespace weft::ir {

/// Finds the constants whose effect depends on whether the driver knows them.
///
/// A driver that sees a literal takes short cuts, such as `x * 0 = 0` and `pow(x, 2) = x * x`, that it does not take
/// for a uniform. Those give other results for a NaN, an infinity or a negative base. So such a constant must reach the
/// driver as it did in the author's shader.
std::set<Ref> constants_with_short_cuts(const Kernel& kernel);

}  // namespace weft::ir
