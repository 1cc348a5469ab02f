#include "assets/mesh/mesh.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "assets/mesh/geometry.h"

namespace weft {
namespace {

VertexAttribute make_normals(const VertexAttribute& positions, std::span<const Triangle> triangles) {
    VertexAttribute normals{std::string(attribute::normal), 3};
    for (const glm::vec3& normal : vertex_normals(positions, triangles)) append(normals, {normal, 0});
    return normals;
}

/// These are the directions in which the two texture coordinates grow.
struct Gradients {
    glm::vec3 u{0};
    glm::vec3 v{0};
};

std::vector<Gradients> vertex_gradients(const MeshPart& part, std::span<const Triangle> triangles) {
    std::vector<Gradients> sums(part.vertex_count());
    const VertexAttribute* positions = part.find(attribute::position);
    const VertexAttribute* texcoords = part.texcoords_of(MaterialMap::normal);
    if (!texcoords) return sums;
    for (const auto& [a, b, c] : triangles) {
        const glm::vec3 ab = value_at(*positions, b) - value_at(*positions, a);
        const glm::vec3 ac = value_at(*positions, c) - value_at(*positions, a);
        const glm::vec2 st = value_at(*texcoords, b) - value_at(*texcoords, a);
        const glm::vec2 uv = value_at(*texcoords, c) - value_at(*texcoords, a);
        const float area = st.x * uv.y - uv.x * st.y;
        if (area == 0) continue;
        const glm::vec3 u = direction_or((ab * uv.y - ac * st.y) / area, {});
        const glm::vec3 v = direction_or((ac * st.x - ab * uv.x) / area, {});
        for (const std::uint32_t vertex : {a, b, c}) {
            sums[vertex].u += u;
            sums[vertex].v += v;
        }
    }
    return sums;
}

VertexAttribute make_tangents(const MeshPart& part, std::span<const Triangle> triangles) {
    VertexAttribute tangents{std::string(attribute::tangent), 4};
    const VertexAttribute& normals = *part.find(attribute::normal);
    const std::vector<Gradients> gradients = vertex_gradients(part, triangles);
    for (std::size_t i = 0; i < gradients.size(); ++i) {
        const glm::vec3 normal = direction_or(value_at(normals, i), {0, 0, 1});
        const auto flatten = [&](const glm::vec3& vector) { return vector - normal * glm::dot(normal, vector); };
        glm::vec3 tangent = flatten(gradients[i].u);
        // Where the texture gives no direction, any one in the surface will do.
        if (glm::length(tangent) < 1e-3F)
            tangent = flatten(std::abs(normal.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0));
        const bool mirrored = glm::dot(glm::cross(normal, tangent), gradients[i].v) < 0;
        append(tangents, {glm::normalize(tangent), mirrored ? -1 : 1});
    }
    return tangents;
}

}  // namespace

std::size_t MeshPart::vertex_count() const {
    if (attributes.empty() || attributes[0].components == 0) return bare_vertices;
    return attributes[0].values.size() / attributes[0].components;
}

const VertexAttribute* MeshPart::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &VertexAttribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

const VertexAttribute* MeshPart::texcoords_of(MaterialMap map) const {
    const VertexAttribute* own = find(info(map).texcoord);
    return own ? own : find(attribute::texcoord);
}

void complete_attributes(MeshPart& part) {
    if (part.find(attribute::normal) && part.find(attribute::tangent)) return;
    const std::vector<Triangle> triangles = triangles_of(part);
    if (triangles.empty() || !part.find(attribute::position)) return;
    if (!part.find(attribute::normal)) {
        part.attributes.push_back(make_normals(*part.find(attribute::position), triangles));
    }
    if (!part.find(attribute::tangent)) part.attributes.push_back(make_tangents(part, triangles));
}

}  // namespace weft
