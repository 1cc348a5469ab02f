#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Removes the steps that leave an exact copy of another version, and has their readers read that.
void remove_copies(Workspace& workspace);

}  // namespace weft
