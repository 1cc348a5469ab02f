#pragma once

#include <filesystem>
#include <vector>

#include "weft/diagnostic.h"

namespace weft {

/// Writes an ISF, Shadertoy or plain fragment shader into a folder as a graph to edit, with its shaders and images.
/// Returns the files that it wrote, the graph first. It writes none if the shader has errors, or if one would replace
/// another file. To run a shader as it is, give it to `Pipeline::load`.
Result<std::vector<std::filesystem::path>> import_shader(const std::filesystem::path& shader,
                                                         const std::filesystem::path& folder);

}  // namespace weft
