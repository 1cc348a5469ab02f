#pragma once

#include "shader/source/preprocess.h"

namespace weft::glsl {

/// Puts stand-ins in the place of the built-ins that need them, and declares those that are used before all other
/// code. Each is blamed on its first use.
void replace_built_ins(Unit& unit, TokenStore& store);

}  // namespace weft::glsl
