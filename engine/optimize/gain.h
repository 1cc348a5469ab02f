#pragma once

#include "optimize/workspace.h"

namespace weft {

/// How far an optimised image may be from the one that the graph defines.
inline constexpr double error_allowed = 2.0 / 255;

/// For each version, a bound on how many times larger a small error in it can be by the time that it is seen. It is
/// infinite before a threshold, feedback, or a shader that was not understood.
using Gains = IdVector<double, Version>;

Gains find_gains(Workspace& workspace);

}  // namespace weft
