#pragma once

#include <vector>

#include "assets/mesh/gltf/document.h"
#include "assets/mesh/posing.h"

namespace weft::gltf {

/// A MeshInstance is a node that shows a mesh.
struct MeshInstance {
    int mesh = 0;
    std::size_t node = 0;
    /// These are the joints of the node's skin or, if it has none, the place of each copy that it shows.
    std::vector<Joint> joints;
    bool skinned = false;
};

struct Scene {
    Rig rig;
    std::vector<MeshInstance> instances;  ///< Parents come before their children.
};

/// Reads the nodes, and the meshes of the default scene. A file with no scene shows all that it has.
Scene read_scene(const Document& document);

}  // namespace weft::gltf
