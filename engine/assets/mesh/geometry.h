#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "assets/mesh/mesh.h"

/// These functions are shared by the mesh readers and the built-in shapes.
namespace weft {

using Triangle = std::array<std::uint32_t, 3>;

/// Returns the triangles that a part draws, wound as OpenGL winds them. Other primitives give none.
std::vector<Triangle> triangles_of(const MeshPart& part);

/// Returns a vertex's value, with missing components as a shader would see them: (0, 0, 0, 1).
glm::vec4 value_at(const VertexAttribute& attribute, std::size_t vertex);

/// Appends as many components of `value` as the attribute has.
void append(VertexAttribute& attribute, const glm::vec4& value);

/// Returns `vector` at unit length, or `fallback` if it has no direction.
glm::vec3 direction_or(const glm::vec3& vector, const glm::vec3& fallback);

/// Returns, for each position, the mean normal of the triangles that use it, weighted by their angles there.
std::vector<glm::vec3> vertex_normals(const VertexAttribute& positions, std::span<const Triangle> triangles);

}  // namespace weft
