#pragma once

#include <cstdint>
#include <vector>

#include <glm/mat4x4.hpp>

#include "assets/mesh/gltf/document.h"
#include "assets/mesh/mesh.h"

namespace weft::gltf {

/// Reads an accessor of scalars or vectors, and leaves the attribute unnamed.
VertexAttribute read_attribute(const Document& document, int accessor);

std::vector<glm::dmat4> read_matrices(const Document& document, int accessor);

/// Reads an accessor of indices, and checks that each is less than `vertex_count`.
std::vector<std::uint32_t> read_indices(const Document& document, int accessor, std::size_t vertex_count);

}  // namespace weft::gltf
