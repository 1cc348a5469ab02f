#pragma once

#include <cstdint>
#include <vector>

#include <glm/mat4x4.hpp>

#include "assets/gltf/document.h"
#include "assets/mesh.h"

namespace weft::gltf {

/// An accessor of scalars or vectors, with no name yet.
VertexAttribute read_attribute(const Document& document, int accessor);

glm::dmat4 read_first_matrix(const Document& document, int accessor);

/// An accessor of indices, each less than `vertex_count`.
std::vector<std::uint32_t> read_indices(const Document& document, int accessor, std::size_t vertex_count);

}  // namespace weft::gltf
