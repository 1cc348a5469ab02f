#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shader/shader.h"

namespace weft::glsl {

struct Compiled {
    /// Empty after an error.
    std::vector<std::uint32_t> spirv;
    std::string log;
};

/// Runs glslang on core GLSL, from any thread.
Compiled to_spirv(Stage stage, const std::string& text);

}  // namespace weft::glsl
