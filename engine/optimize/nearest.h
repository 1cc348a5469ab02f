#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Samples without filtering where every read is proved to land on a texel's centre.
void sample_nearest(Workspace& workspace);

}  // namespace weft
