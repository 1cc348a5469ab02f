#pragma once

#include "graph/evaluate/structure.h"

namespace weft {

/// Finds the write that each read of a structure's actions sees, and an order that respects them all.
void order_actions(Structure& structure, Diagnostics& diagnostics);

}  // namespace weft
