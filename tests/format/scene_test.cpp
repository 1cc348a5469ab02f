#include <cmath>

#include "format/shading.h"

namespace weft::test {

TEST_CASE("a used graph has the camera that it is given, unless it declares its own") {
    const std::string scene = R"("meshes": {"quad": {"shape": "quad"}},
        "passes": [{"fragment": "fill.frag", "uniforms": {"fill": [1, 1, 1, 1]}, "draws": [{"mesh": "quad"}]}]})";
    const Files files{{"bare.json", R"({"version": 1, )" + scene},
                      {"own.json", R"({"version": 1, "cameras": {"own": {"ortho_height": 2}}, )" + scene},
                      {"nested.json", R"({"version": 1, "passes": [{"use": "bare.json"}]})"}};
    const auto seen = [&](const std::string& use) {
        return render(
            R"("cameras": {"first": {"ortho_height": 4}, "second": {"ortho_height": 8}}, "passes": [)" + use + "]",
            files, square(8));
    };
    constexpr Color white{1, 1, 1, 1};
    check_rectangle(seen(R"({"use": "bare.json"})"), {2, 2}, {4, 4}, white);
    check_rectangle(seen(R"({"use": "nested.json", "camera": "second"})"), {3, 3}, {2, 2}, white);
    check_pixels(seen(R"({"use": "own.json", "camera": "second"})"), white);
}

TEST_CASE("a camera's parts are values for uniforms") {
    const auto shown = [](const std::string& type, const std::string& part, const std::string& expression) {
        return render(R"("format": "rgba32f", "cameras": {"eye": {},
            "sun": {"position": [4, 2, 0], "target": [0, 2, 0], "fov": 90, "aspect": 2, "near": 1, "far": "3 + frame"}},
            "passes": [{"fragment": "it.frag", "uniforms": {"u": "sun.)" +
                          part + "\"}}]",
                      {{"it.frag", shader_of("uniform " + type + " u;", expression)}}, square(1), 2);
    };
    check_pixels(shown("vec3", "position", "vec4(u, 0)"), Color{4, 2, 0, 0});
    check_pixels(shown("float", "near", "vec4(u)"), Color{1, 1, 1, 1});
    check_pixels(shown("float", "far", "vec4(u)"), Color{5, 5, 5, 5});
    // It looks along -x, so its right is -z.
    check_pixels(shown("mat4", "view", "u * vec4(-1, 3, -2, 1)"), Color{2, 1, -5, 1});
    check_pixels(shown("mat4", "projection", "u * vec4(2, 1, -1, 1)"), Color{1, 1, -1, 1});
    check_pixels(shown("mat4", "view_projection", "u * vec4(-1, 3, -2, 1)"), Color{1, 1, 5, 5});
}

TEST_CASE("the previous matrices are the last frame's, and in the first frame those of a moment before") {
    const Files files{
        {"moved.frag", shader_of("uniform mat4 u_previousModelMatrix, u_previousViewProjectionMatrix;",
                                 "vec4(u_previousModelMatrix[3].xy, u_previousViewProjectionMatrix[3].xy)")}};
    const GraphFolder folder(R"("format": "rgba32f", "params": {"lift": {"type": "float", "default": 1}},
        "meshes": {"quad": {"shape": "quad", "size": 100}},
        "cameras": {"eye": {"position": [0, "120 * time", 3], "target": [0, "120 * time", 0], "ortho_height": 2}},
        "passes": [{"fragment": "moved.frag",
                    "draws": [{"mesh": "quad", "transform": {"translate": ["60 * time", "lift", 0]}}]}])",
                             files);
    check_pixels(render_file(folder.graph(), square(2), 0), Color{-1, 1, 0, 2});
    check_pixels(render_file(folder.graph(), square(2), 5), Color{4, 1, 0, -8});

    Renderer renderer = open_renderer(folder.graph(), square(2));
    draw(renderer, Frame::at(0));
    must(renderer.pipeline().set_param("lift", {3}));
    check_pixels(draw(renderer, Frame::at(1)), Color{0, 1, 0, 0});
    check_pixels(draw(renderer, Frame::at(2)), Color{1, 3, 0, -2});
}

TEST_CASE("a draw with a parent moves and turns with that camera") {
    // The mast looks along +x from (-2, 1, 0). Turned to face its right, which is +z, the quad is 3 ahead of it.
    const Image image = render(R"("meshes": {"quad": {"shape": "quad"}},
        "cameras": {"eye": {"ortho_height": 8}, "mast": {"position": [-2, 1, 0], "target": [0, 1, 0]}},
        "passes": [{"fragment": "normal.frag", "cull": "back", "draws": [{"mesh": "quad",
            "transform": {"scale": [2, 1, 1], "rotate": [0, 90, 0], "translate": [0, 0, -3], "parent": "mast"}}]}])",
                               {{"normal.frag", shader_of("in vec3 v_normal;", "vec4(v_normal, 1)")}}, square(8));
    check_rectangle(image, {3, 4}, {4, 2}, {0, 0, 1, 1});
}

TEST_CASE("a shadow map is compared through the matrix that it was drawn with") {
    const Files files{{"lit.frag", shader_of("in vec3 v_position; uniform sampler2DShadow map; uniform mat4 light;",
                                             "vec4(textureProj(map, (light * vec4(v_position, 1) + vec4(1)) / 2.0))")}};
    // The sun is straight above; the map is square, and the image is not.
    const Image image = render(R"("attachments": {"map": {"format": "depth24", "size": [16, 16]}},
        "meshes": {"quad": {"shape": "quad"}},
        "cameras": {"eye": {"position": [0, 9, 0], "ortho_height": 4}, "sun": {"position": [0, 5, 0], "ortho_height": 8}},
        "objects": {"floor": {"mesh": "quad", "transform": {"scale": 4, "rotate": [-90, 0, 0]}},
                    "roof": {"mesh": "quad", "transform": {"rotate": [-90, 0, 0], "translate": [2, 1, 0]}}},
        "passes": [{"color": [], "depth_stencil": "map", "camera": "sun", "depth": {"bias": [1, 64]}, "draws": ["floor", "roof"]},
                   {"fragment": "lit.frag", "draws": ["floor"], "uniforms": {"light": "sun.view_projection"},
                    "inputs": {"map": {"from": "map", "compare": "greater"}}}])",
                               files, {.size = Extent{8, 4}});
    check_rectangle(image, {5, 1}, {2, 2}, {1, 1, 1, 1});
}

TEST_CASE("bias moves depth by its slope and its constant") {
    const auto depth_with = [](const std::string& bias) {
        return render(R"("attachments": {"z": {"format": "depth24"}, "output": {"format": "rgba32f"}},
            "meshes": {"slope": {"attributes": {"a_position": [[-1, -1, -0.5], [3, -1, 0.5], [-1, 3, -0.5]]}}},
            "passes": [{"color": [], "depth_stencil": "z", "depth": {"bias": )" +
                          bias + R"(}, "draws": [{"mesh": "slope"}]},
                       {"fragment": "copy.frag", "inputs": {"source": "z"}}])",
                      {}, square(4));
    };
    // Depth rises by 1/16 a pixel.
    check_pixels(
        depth_with("[2, 0]"),
        [](int x, int) {
            return Color{0.25F + (x + 2.5F) / 16, 0, 0, 1};
        },
        1e-5);
    // The constant's unit is the driver's.
    const float moved = depth_with("[0, -1000]").pixel(0, 0)[0] - (0.25F + 0.5F / 16);
    CHECK(moved < -999 * 0x1p-24);
    CHECK(moved > -1e-3);
}

TEST_CASE("a geometry shader gets the neighbours of lines and triangles with adjacency") {
    const auto seen = [](const std::string& primitive, const std::string& indices, const std::string& sum) {
        const Files files{{"id.vert", "#version 330 core\nin float a_id; out float id; void main() { id = a_id; }"},
                          {"sum.frag", shader_of("flat in float sum;", "vec4(sum, 0, 0, 1)")},
                          {"cover.geom", "#version 330 core\nlayout(" + primitive + R"() in;
            layout(triangle_strip, max_vertices = 3) out;
            in float id[]; flat out float sum;
            void main() {
                for (int i = 0; i < 3; ++i) {
                    sum = )" + sum + R"(;
                    gl_Position = vec4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1);
                    EmitVertex();
                }
            })"}};
        return render(
            R"("format": "rg32f", "meshes": {"m": {"primitive": ")" + primitive + R"(", "indices": )" + indices + R"(,
            "attributes": {"a_position": [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]], "a_id": [1, 2, 3, 4, 5, 6]}}},
            "passes": [{"vertex": "id.vert", "geometry": "cover.geom", "fragment": "sum.frag", "blend": "add",
                        "draws": [{"mesh": "m"}]}])",
            files, square(2));
    };
    check_pixels(seen("lines_adjacency", "[0, 1, 2, 3, 1, 2, 3, 5]", "10.0 * id[0] + id[3]"), Color{14 + 26, 0, 0, 1},
                 0);
    check_pixels(seen("triangles_adjacency", "[5, 4, 3, 2, 1, 0]", "100.0 * id[1] + 10.0 * id[3] + id[5]"),
                 Color{531, 0, 0, 1}, 0);
}

}  // namespace weft::test
