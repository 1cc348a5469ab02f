#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Fills `plan.pinned` with the versions that change less often than a step that reads them, and are dear enough to
/// make that they should not be fused into it.
void pin_dear_versions(Workspace& workspace);

/// Fills `plan.pinned` anew, with all such versions that still take a shader to make.
void pin_still_versions(Workspace& workspace);

}  // namespace weft
