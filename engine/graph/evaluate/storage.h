#pragma once

#include <optional>

#include "graph/declarations.h"
#include "shader/shader.h"

namespace weft {

/// Returns how a buffer's attributes lie in storage: as an array of structs in std430, after a `uint` if it is
/// `counted`. Nothing if it has no attributes, and so leaves that to its blocks.
std::optional<BlockLayout> declared_layout(const Buffer& buffer);

}  // namespace weft
