#pragma once

#include <algorithm>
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

/// Returns all of an attribute's values as vectors of one size. It returns none for null.
template <class Vector>
std::vector<Vector> vectors_of(const VertexAttribute* attribute) {
    std::vector<Vector> vectors(attribute ? attribute->values.size() / attribute->components : 0);
    for (std::size_t i = 0; i < vectors.size(); ++i) vectors[i] = Vector(value_at(*attribute, i));
    return vectors;
}

/// Makes a list hold its contents `times` over.
template <class T>
void repeat_contents(std::vector<T>& list, std::size_t times) {
    const std::size_t size = list.size();
    list.resize(size * times);
    for (std::size_t i = 1; i < times; ++i) std::copy_n(list.data(), size, list.data() + i * size);
}

/// Appends as many components of `value` as the attribute has.
void append(VertexAttribute& attribute, const glm::vec4& value);

/// Returns `vector` at unit length, or `fallback` if it has no direction.
glm::vec3 direction_or(const glm::vec3& vector, const glm::vec3& fallback);

/// Returns, for each position, the mean normal of the triangles that use it, weighted by their angles there.
std::vector<glm::vec3> vertex_normals(const VertexAttribute& positions, std::span<const Triangle> triangles);

}  // namespace weft
