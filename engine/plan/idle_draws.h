#pragma once

#include "graph/evaluate/structure.h"

namespace weft {

/// Lowering sees only the draws that are switched on. This throws the Failure that any draw, in a used graph too,
/// would give whatever the params were.
void require_sound_draws(const Structure& structure);

}  // namespace weft
