#include <algorithm>
#include <numbers>
#include <random>

#include <glm/geometric.hpp>

#include "assets/mesh/polygon.h"
#include "assets/mesh/shapes.h"
#include "fixtures.h"

namespace weft::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// The corners of a polygon in the plane z = 0 enclose this much, by the shoelace formula.
float signed_area(const std::vector<glm::vec3>& corners) {
    float area = 0;
    for (std::size_t i = 0; i < corners.size(); ++i)
        area += glm::cross(corners[i], corners[(i + 1) % corners.size()]).z / 2;
    return area;
}

void check_triangulation(const std::vector<glm::vec3>& corners) {
    const float whole = signed_area(corners);
    float covered = 0;
    for (const auto& [a, b, c] : triangulate(corners)) {
        const float area = signed_area({corners[a], corners[b], corners[c]});
        CHECK(area / whole > -1e-6F);
        covered += area;
    }
    CHECK(covered == doctest::Approx(whole));
}

}  // namespace

TEST_CASE("shapes have their areas, face outwards, and have tangents along u") {
    const std::pair<MeshPart, float> shapes[]{
        {shape::quad({2, 3}), 6},
        {shape::grid({2, 3}, {4, 5}), 6},
        {shape::box({1, 2, 3}), 22},
        {shape::disc(2, 48), 4 * pi},
        {shape::sphere(2, {48, 24}), 16 * pi},
        {shape::cylinder(1, 3, 48), 8 * pi},
        {shape::torus(2, 0.5F, {48, 24}), 4 * pi * pi},
    };
    for (const auto& [part, area] : shapes) {
        CHECK(surface_area(part) == doctest::Approx(area).epsilon(0.01));
        MeshPart computed = part;
        std::erase_if(computed.attributes, [](const VertexAttribute& one) { return one.name == attribute::tangent; });
        complete_attributes(computed);
        float worst = 1;
        for (const Triangle& triangle : triangles_of(part)) {
            const glm::vec3 normal = vertex_value(part, attribute::normal, triangle[0]);
            const glm::vec4 tangent = vertex_value(part, attribute::tangent, triangle[0]);
            worst = std::min({worst, glm::dot(normal, glm::normalize(area_vector(part, triangle))),
                              glm::dot(tangent, vertex_value(computed, attribute::tangent, triangle[0])) - 1});
        }
        CHECK(worst > 0.95F);
    }
}

TEST_CASE("each face of a box spans the texture, upright from outside") {
    const MeshPart box = shape::box({2, 2, 2});
    for (std::size_t i = 0; i < box.vertex_count(); ++i) {
        const glm::vec3 normal = vertex_value(box, attribute::normal, i);
        const glm::vec3 up = normal.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -normal.y);
        const glm::vec2 uv = vertex_value(box, attribute::texcoord, i) * 2.0F - 1.0F;
        CHECK(near(vertex_value(box, attribute::position, i), normal + glm::cross(up, normal) * uv.x + up * uv.y));
    }
}

TEST_CASE("a shape with too many segments is refused, and one with too few is still whole") {
    CHECK(failure_of([] { shape::sphere(1, {100'000, 100'000}); }).code == "limit");
    CHECK(triangles_of(shape::disc(1, -4)).size() == 3);
    CHECK(surface_area(shape::sphere(0, {8, 8})) == 0);
}

TEST_CASE("strips and fans in two dimensions face +z") {
    for (MeshPart part : {MeshPart{Primitive::triangle_strip, 3, {{"a_position", 2, {0, 0, 1, 0, 0, 1, 1, 1}}}},
                          MeshPart{Primitive::triangle_fan, 3, {{"a_position", 2, {0, 0, 1, 0, 1, 1, 0, 1}}}}}) {
        complete_attributes(part);
        for (int i = 0; i < 4; ++i) {
            CHECK(near(vertex_value(part, attribute::normal, i), {0, 0, 1}));
            CHECK(near(vertex_value(part, attribute::tangent, i), {1, 0, 0}));
        }
    }
}

TEST_CASE("a shared vertex's normal does not depend on how its faces are cut") {
    // A corner of a cube, with one of its three faces in two triangles.
    MeshPart part{.attributes = {{"a_position", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 0}}},
                  .indices = {0, 1, 4, 0, 4, 2, 0, 2, 3, 0, 3, 1}};
    complete_attributes(part);
    CHECK(near(vertex_value(part, attribute::normal, 0), glm::normalize(glm::vec3(1))));
}

TEST_CASE("a mirrored texture gives a negative bitangent, and lines get no normals") {
    MeshPart part{.attributes = {{"a_position", 2, {0, 0, 1, 0, 0, 1}}, {"a_texcoord", 2, {1, 0, 0, 0, 1, 1}}}};
    MeshPart lines = part;
    complete_attributes(part);
    CHECK((vertex_value(part, attribute::tangent, 0) == glm::vec4(-1, 0, 0, -1)));
    lines.primitive = Primitive::line_strip;
    complete_attributes(lines);
    CHECK(lines.attributes.size() == 2);
}

TEST_CASE("a concave polygon is covered exactly") {
    std::mt19937 random(3);
    for (int count = 4; count < 60; ++count) {
        std::vector<glm::vec3> star;
        for (int i = 0; i < count; ++i) {
            const float angle = (count % 2 == 0 ? 2 : -2) * pi * i / count;
            star.push_back(glm::vec3(std::cos(angle), std::sin(angle), 0) * (1.0F + random() % 9));
        }
        check_triangulation(star);
    }
    // An L with corners in line, and a square with a hole.
    check_triangulation({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}, {0, 1, 0}});
    check_triangulation(
        {{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0}, {0, 0, 0}, {1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}, {1, 1, 0}});
    // A corner that is given twice.
    check_triangulation({{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}});
    check_triangulation({{2, 0, 0},
                         {2, 0, 0},
                         {2, 1, 0},
                         {2, 1, 0},
                         {1, 1, 0},
                         {1, 2, 0},
                         {1, 2, 0},
                         {0, 2, 0},
                         {0, 2, 0},
                         {0, 0, 0},
                         {0, 0, 0}});
}

}  // namespace weft::test
