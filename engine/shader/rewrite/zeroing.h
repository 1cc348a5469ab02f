#pragma once

#include "shader/source/tokens.h"

namespace weft::glsl {

/// Starts every variable that has no initialiser at zero, arrays, structs and `out` parameters included.
/// WebGL does, so shaders written for it count on that.
void zero_variables(Tokens& tokens, TokenStore& store);

}  // namespace weft::glsl
