#pragma once

#include <vector>

#include <glm/mat4x4.hpp>

#include "assets/mesh/gltf/document.h"

namespace weft::gltf {

struct MeshInstance {
    int mesh = 0;
    glm::dmat4 transform{1.0};
};

/// Returns the meshes of the default scene, parents first. A file with no scene shows all that it has.
std::vector<MeshInstance> mesh_instances(const Document& document);

}  // namespace weft::gltf
