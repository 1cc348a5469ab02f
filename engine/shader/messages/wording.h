#pragma once

#include <string>
#include <string_view>

namespace weft::glsl {

/// Returns one of glslang's messages, in the terms of GLSL's source: "cannot convert 'float' to 'vec3'".
std::string reword(std::string_view message);

}  // namespace weft::glsl
