#pragma once

#include "shader/source/tokens.h"

namespace weft::glsl {

/// Starts scalars, vectors and matrices at zero where they have no initialiser, `out` parameters included.
/// WebGL does, so shaders written for it count on that.
void zero_variables(Tokens& tokens, TokenStore& store);

}  // namespace weft::glsl
