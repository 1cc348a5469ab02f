#pragma once

#include "shader/source/tokens.h"

namespace weft::glsl {

/// OpenGL leaves undefined the channels that a fragment output lacks. This makes each `float`, `vec2` or `vec3` output
/// a `vec4` whose other colours are 0 and whose alpha is 1. Returns whether there was one.
bool widen_outputs(Tokens& tokens, TokenStore& store);

}  // namespace weft::glsl
