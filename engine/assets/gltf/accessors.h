#pragma once

#include <cstdint>
#include <vector>

#include "assets/gltf/document.h"
#include "assets/mesh.h"

namespace weft::gltf {

/// An accessor of scalars or vectors, with no name yet.
VertexAttribute read_attribute(const Document& document, int accessor);

/// An accessor of indices, each less than `vertex_count`.
std::vector<std::uint32_t> read_indices(const Document& document, int accessor, std::size_t vertex_count);

}  // namespace weft::gltf
