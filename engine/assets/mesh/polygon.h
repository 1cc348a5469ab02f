#pragma once

#include <span>
#include <vector>

#include "assets/mesh/geometry.h"

namespace weft {

/// Cuts a polygon, which may be concave, into triangles of its own winding. They index `corners`.
std::vector<Triangle> triangulate(std::span<const glm::vec3> corners);

}  // namespace weft
