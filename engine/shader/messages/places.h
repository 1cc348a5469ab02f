#pragma once

#include <optional>

#include "shader/shader.h"
#include "shader/spirv/module.h"

namespace weft::glsl {

/// Returns what the author calls a function of a shader's module.
std::string function_name(const Module& module, Word function);

/// Returns where the author defined a function or, given `loop`, wrote its loop of that index. SPIR-V has no lines, so
/// this searches the shader's text, and is meant for messages.
Location place_in_function(const Shader& shader, const Module& module, Word function, std::optional<int> loop = {});

}  // namespace weft::glsl
