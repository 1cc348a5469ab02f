#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assets/mesh/gltf/document.h"
#include "assets/mesh/mesh.h"

/// These functions undo glTF's two kinds of compression: meshopt's, of a buffer view, and Draco's, of a primitive.
namespace weft::gltf {

/// Returns the bytes of a buffer view that has EXT_meshopt_compression, or nothing for any other view.
std::optional<std::vector<unsigned char>> decode_meshopt(const Document& document, int view);

struct DracoPrimitive {
    std::map<std::string, VertexAttribute> attributes;  ///< The keys are glTF's names, such as POSITION.
    std::vector<std::uint32_t> indices;                 ///< These list triangles. A point cloud has none.
};

/// Returns what a primitive's KHR_draco_mesh_compression holds, or nothing if it has no such extension.
std::optional<DracoPrimitive> decode_draco(const Document& document, const tinygltf::Primitive& primitive);

}  // namespace weft::gltf
