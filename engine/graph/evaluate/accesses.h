#pragma once

#include "graph/evaluate/subresources.h"

namespace weft {

/// Compiles the program of an action that is a pass, and fills in what it reads and writes.
void describe_pass(PassAction& action, Structure& structure, SubresourceTable& subresources, Resources& resources,
                   Diagnostics& diagnostics);

}  // namespace weft
