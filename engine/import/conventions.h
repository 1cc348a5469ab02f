#pragma once

#include <span>
#include <string>
#include <vector>

#include "shader/shader.h"

namespace weft {

/// A ShaderHost is a program that runs lone shaders.
enum class ShaderHost { isf, shadertoy, other };

/// A Convention is a uniform that a host sets for every shader.
struct Convention {
    ShaderHost host;
    std::string type;
    std::string name;
    /// The graph sets it to these expressions: one for each component, or one for all. A built-in uniform needs none.
    std::vector<std::string> value;
};

std::span<const Convention> conventions();

/// Returns the one of that name and type, or null.
const Convention* find_convention(const Uniform& uniform);

}  // namespace weft
