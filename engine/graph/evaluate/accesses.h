#pragma once

#include "graph/evaluate/surfaces.h"

namespace weft {

/// Compiles the program of an action that is a pass, and fills in what it reads and writes.
void describe_pass(Action& action, Structure& structure, SurfaceTable& surfaces, Resources& resources,
                   Diagnostics& diagnostics);

}  // namespace weft
