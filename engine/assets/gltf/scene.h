#pragma once

#include <vector>

#include <glm/mat4x4.hpp>

#include "assets/gltf/document.h"

namespace weft::gltf {

struct Placement {
    int mesh = 0;
    glm::dmat4 transform{1.0};
};

/// The meshes of the default scene, parents first. A file with no scene shows all that it has.
std::vector<Placement> placements(const Document& document);

}  // namespace weft::gltf
