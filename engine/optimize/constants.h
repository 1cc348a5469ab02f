#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Turns a step that leaves one colour everywhere into a clear, and clears a target rather than draw over such a one.
void clear_constants(Workspace& workspace);

}  // namespace weft
