#pragma once

#include "optimize/workspace.h"

namespace weft {

/// Keeps as uniforms the constants that could tip a rounding tie, where that could show.
///
/// Bytes times a round number such as 0.5 often land exactly between two bytes. A driver reorders products and sums
/// around a literal but not around a uniform, and the last bit that this changes decides the tie.
void guard_ties(Workspace& workspace);

}  // namespace weft
