#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Stops shaders from computing the channels that nothing reads. They write 0 there.
void drop_unread_channels(Workspace& workspace);

}  // namespace weft
