#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Merges full-screen steps into the steps that read them only at their own pixel, or blend over them. Those that
/// write a root or one of `plan.pinned` stay.
void fuse(Workspace& workspace);

}  // namespace weft
