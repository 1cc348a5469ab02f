#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "format/shading.h"

namespace weft::test {
namespace {

using glm::vec2;
using glm::vec3;

constexpr int view_side = 12;

/// What is seen of a shape in the square from -1 to 1, as the colour `expression`. Back faces are culled.
Image view_of(const std::string& mesh, const std::string& camera, const std::string& expression) {
    return render(R"("format": "rgba32f", "attachments": {"z": {"format": "depth24"}},
        "meshes": {"it": {)" +
                      mesh + R"(}}, "cameras": {"eye": {"ortho_height": 2, )" + camera + R"(}},
        "passes": [{"fragment": "it.frag", "cull": "back", "depth_stencil": "z", "draws": [{"mesh": "it"}]}])",
                  {{"it.frag", shader_of("in vec3 v_position, v_normal; in vec2 v_texcoord;", expression)}},
                  square(view_side));
}

void check_view(const Image& image, const std::function<Color(vec2)>& expected) {
    check_pixels(
        image,
        [&](int x, int y) {
            return expected({centre_of(x, view_side), centre_of(y, view_side)});
        },
        0.01);
}

const std::string from_front = R"("position": [0, 0, 3])";
const std::string from_above = R"("position": [0, 3, 0], "up": [0, 0, -1])";
const std::string normal_and_z = "vec4(v_normal, v_position.z)";
const std::string texcoord_and_z = "vec4(v_texcoord, v_normal.z, v_position.z)";

}  // namespace

TEST_CASE("a quad, a grid and a disc face +z, and span the texture") {
    check_view(view_of(R"("shape": "quad")", from_front, texcoord_and_z), [](vec2 p) {
        return Color{p.x / 2 + 0.5F, p.y / 2 + 0.5F, 1, 0};
    });
    check_view(view_of(R"("shape": "grid", "size": [1, 2], "segments": [3, 5])", from_front, texcoord_and_z),
               [](vec2 p) {
                   return std::abs(p.x) < 0.5 ? Color{p.x + 0.5F, p.y / 2 + 0.5F, 1, 0} : Color{};
               });
    check_view(view_of(R"("shape": "disc", "radius": 0.5)", from_front, texcoord_and_z), [](vec2 p) {
        return glm::length(p) < 0.5 ? Color{p.x + 0.5F, p.y + 0.5F, 1, 0} : Color{};
    });
}

TEST_CASE("each face of a box spans the texture, upright from outside") {
    struct Side {
        std::string camera;
        std::string normal;
    };
    for (const Side& side : {Side{from_front, "0, 0, 1"},
                             {R"("position": [0, 0, -3])", "0, 0, -1"},
                             {R"("position": [3, 0, 0])", "1, 0, 0"},
                             {R"("position": [-3, 0, 0])", "-1, 0, 0"},
                             {from_above, "0, 1, 0"},
                             {R"("position": [0, -3, 0], "up": [0, 0, 1])", "0, -1, 0"}}) {
        INFO(side.normal);
        const std::string expression =
            "vec4(v_texcoord, dot(v_normal, vec3(" + side.normal + ")), dot(v_normal, v_position))";
        check_view(view_of(R"("shape": "box")", side.camera, expression), [](vec2 p) {
            return std::abs(p.x) < 0.5 && std::abs(p.y) < 0.5 ? Color{p.x + 0.5F, p.y + 0.5F, 1, 0.5} : Color{};
        });
    }
}

TEST_CASE("a sphere is round, with the middle of its texture at the front") {
    const std::string sphere = R"("shape": "sphere", "radius": 0.86, "segments": [128, 64])";
    const auto on_sphere = [](const std::function<Color(vec3)>& of_normal) {
        return [=](vec2 p) {
            const vec2 n = p / 0.86F;
            return glm::length(n) < 1 ? of_normal({n, std::sqrt(1 - glm::dot(n, n))}) : Color{};
        };
    };
    check_view(view_of(sphere, from_front, normal_and_z), on_sphere([](vec3 n) {
                   return Color{n.x, n.y, n.z, 0.86F * n.z};
               }));
    check_view(view_of(sphere, from_front, "vec4(v_texcoord, 0, 1)"), on_sphere([](vec3 n) {
                   constexpr float pi = std::numbers::pi_v<float>;
                   return Color{0.5F + std::atan2(n.x, n.z) / (2 * pi), 0.5F + std::asin(n.y) / pi, 0, 1};
               }));
}

TEST_CASE("a cylinder stands along y, and has caps") {
    const std::string cylinder = R"("shape": "cylinder", "radius": 0.5, "height": 1.4)";
    check_view(view_of(cylinder, from_front, normal_and_z), [](vec2 p) {
        if (std::abs(p.x) > 0.5 || std::abs(p.y) > 0.7) return Color{};
        const float z = std::sqrt(0.25F - p.x * p.x);
        return Color{2 * p.x, 0, 2 * z, z};
    });
    for (const float up : {1.F, -1.F}) {
        const std::string camera = R"("position": [0, )" + std::to_string(3 * up) + ", 0]";
        check_view(view_of(cylinder, camera, "vec4(v_normal, v_position.y)"), [up](vec2 p) {
            return glm::length(p) < 0.5 ? Color{0, up, 0, 0.7F * up} : Color{};
        });
    }
}

TEST_CASE("a torus lies around y") {
    const std::string torus = R"("shape": "torus", "radius": 0.58, "tube_radius": 0.28, "segments": [256, 64])";
    check_view(view_of(torus, from_above, "vec4(v_normal, v_position.y)"), [](vec2 p) {
        const float out = (glm::length(p) - 0.58F) / 0.28F;
        if (std::abs(out) > 1) return Color{};
        const vec2 sideways = glm::normalize(p) * out;
        const float up = std::sqrt(1 - out * out);
        return Color{sideways.x, up, -sideways.y, 0.28F * up};
    });
}

}  // namespace weft::test
