#include "assets/mesh/geometry.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace weft {

std::vector<Triangle> triangles_of(const MeshPart& part) {
    const std::size_t vertices = part.vertex_count();
    const std::size_t count = part.indices.empty() ? vertices : part.indices.size();
    std::vector<Triangle> triangles;
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        const auto vertex = [&](std::size_t i) { return part.indices.empty() ? std::uint32_t(i) : part.indices[i]; };
        const Triangle triangle{vertex(a), vertex(b), vertex(c)};
        if (std::ranges::max(triangle) < vertices) triangles.push_back(triangle);
    };
    switch (part.primitive) {
        case Primitive::triangles:
            for (std::size_t i = 0; i + 2 < count; i += 3) add(i, i + 1, i + 2);
            break;
        case Primitive::triangle_strip:
            for (std::size_t i = 0; i + 2 < count; ++i) add(i + i % 2, i + 1 - i % 2, i + 2);
            break;
        case Primitive::triangle_fan:
            for (std::size_t i = 0; i + 2 < count; ++i) add(0, i + 1, i + 2);
            break;
        case Primitive::triangles_adjacency:
            for (std::size_t i = 0; i + 5 < count; i += 6) add(i, i + 2, i + 4);
            break;
        default: break;
    }
    return triangles;
}

glm::vec4 value_at(const VertexAttribute& attribute, std::size_t vertex) {
    glm::vec4 value(0, 0, 0, 1);
    for (int c = 0; c < attribute.components; ++c) value[c] = attribute.values[vertex * attribute.components + c];
    return value;
}

void append(VertexAttribute& attribute, const glm::vec4& value) {
    for (int c = 0; c < attribute.components; ++c) attribute.values.push_back(value[c]);
}

glm::vec3 direction_or(const glm::vec3& vector, const glm::vec3& fallback) {
    const double length = glm::length(glm::dvec3(vector));
    return std::isnormal(length) ? glm::vec3(glm::dvec3(vector) / length) : fallback;
}

std::vector<glm::vec3> vertex_normals(const VertexAttribute& positions, std::span<const Triangle> triangles) {
    const glm::vec3 none(0);
    std::vector<glm::vec3> normals(positions.values.size() / positions.components, none);
    for (const Triangle& triangle : triangles) {
        std::array<glm::vec3, 3> edges{};
        for (int i = 0; i < 3; ++i) {
            edges[i] =
                direction_or(value_at(positions, triangle[(i + 1) % 3]) - value_at(positions, triangle[i]), none);
        }
        const glm::vec3 normal = direction_or(glm::cross(edges[0], edges[1]), none);
        for (int i = 0; i < 3; ++i) {
            normals[triangle[i]] +=
                normal * std::acos(std::clamp(-glm::dot(edges[i], edges[(i + 2) % 3]), -1.0F, 1.0F));
        }
    }
    for (glm::vec3& normal : normals) normal = direction_or(normal, {0, 0, 1});
    return normals;
}

}  // namespace weft
