#include "fixtures.h"

#include <glm/geometric.hpp>

#include "support/temp_dir.h"

namespace weft::test {

std::string encoded(const Image& image, std::string_view extension) {
    const TempDir dir;
    const auto file = dir / ("image" + std::string(extension));
    REQUIRE(save_image(image, file));
    return FileReader().bytes(file);
}

glm::vec4 vertex_value(const MeshPart& part, std::string_view attribute, std::size_t vertex) {
    const VertexAttribute* found = part.find(attribute);
    if (!found || vertex >= part.vertex_count()) throw std::out_of_range(std::string(attribute));
    return value_at(*found, vertex);
}

bool near(const glm::vec3& a, const glm::vec3& b) { return glm::distance(a, b) < 1e-4F; }

glm::vec3 area_vector(const MeshPart& part, const Triangle& triangle) {
    const auto at = [&](int corner) { return glm::vec3(vertex_value(part, attribute::position, triangle[corner])); };
    return glm::cross(at(1) - at(0), at(2) - at(0)) / 2.0F;
}

float surface_area(const MeshPart& part) {
    float area = 0;
    for (const Triangle& triangle : triangles_of(part)) area += glm::length(area_vector(part, triangle));
    return area;
}

}  // namespace weft::test
