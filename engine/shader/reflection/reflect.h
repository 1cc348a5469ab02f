#pragma once

#include "base/diagnostics.h"
#include "shader/shader.h"
#include "shader/source/tokens.h"

namespace weft::glsl {

/// Fills in a shader's variables and flags from its SPIR-V, and from the tokens that it was compiled from, which know
/// where each variable is declared. Variables are listed in declared order. Reports what a graph cannot serve.
void reflect(Shader& shader, TokenSpan tokens, Diagnostics& diagnostics);

}  // namespace weft::glsl
