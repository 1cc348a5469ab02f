#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Moves arithmetic on live uniforms alone, such as `sin(u_time)`, out of the shaders and into the plan's formulas.
void hoist_uniform_work(Workspace& workspace);

}  // namespace weft
