#pragma once

#include <memory>

#include "assets/mesh/gltf/document.h"
#include "assets/mesh/posing.h"

namespace weft::gltf {

/// An UnplacedPart is a primitive as it was modelled, before any node has placed it.
struct UnplacedPart {
    MeshPart part;  ///< Its triangles are listed one by one. It has no vertices if there is nothing to draw.
    std::shared_ptr<const BindPose> bind_pose;
};

UnplacedPart read_primitive(const Document& document, const tinygltf::Primitive& source, Material material);

}  // namespace weft::gltf
