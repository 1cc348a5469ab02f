#pragma once

#include "shader/source/preprocess.h"

namespace weft::glsl {

/// Rewrites legacy, ES and compatibility GLSL as core GLSL that both glslang and drivers take. Core GLSL that they both
/// take already keeps its meaning, so every shader comes this way.
void rewrite_as_core(Unit& unit, TokenStore& store);

/// Gives the variables that rewriting made or renamed the names that a graph knows them by.
void restore_names(Shader& shader);

}  // namespace weft::glsl
