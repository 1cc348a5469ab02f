#include <doctest/doctest.h>

#include "support/pixels.h"

namespace weft::test {
namespace {

std::string codes_of(std::string_view json, const Files& files = {}, const Settings& settings = {}) {
    std::string codes;
    for (const Diagnostic& diagnostic : diagnose(json, files, settings)) codes += diagnostic.code + ";";
    return codes;
}

}  // namespace

TEST_CASE("a switch can guard a use from params, and a group from a count, that it could not take") {
    const Files effect{{"shrink.json", R"({"version": 1, "params": {"n": {"type": "float", "default": 1}},
        "attachments": {"small": {"scale": "1 / n"}}, "passes": [{"fragment": "ramp.frag", "color": "small"},
        {"fragment": "copy.frag", "inputs": {"source": "small"}}]})"}};
    CHECK(codes_of(R"("params": {"n": {"type": "float", "default": 0}}, "passes": [{"fragment": "ramp.frag"},
        {"use": "shrink.json", "when": "n > 0", "params": {"n": "n"}},
        {"when": "n > 0", "repeat": "1e6 - 1e6 * n", "passes": [{"fragment": "ramp.frag", "blend": "add"}]
}])",
                   effect) == "");
}

TEST_CASE("a pass that is switched off has its levels, counts and objects checked") {
    const auto codes_with = [](const std::string& keys) {
        return codes_of(
            R"("meshes": {"quad": {"shape": "quad"}}, "objects": {"stepped": {"mesh": "quad", "when": "iteration"}},
            "buffers": {"short": {"count": 3, "attributes": {"a_color": {"type": "float", "values": [1]}}}},
            "passes": [{"fragment": "ramp.frag"}, {"fragment": "ramp.frag", "when": false, )" +
            keys + "}]");
    };
    CHECK(codes_with(R"("level": 7)") == "no-such-level;");
    CHECK(codes_with(R"("draws": [{"mesh": "quad", "instances": "short"}])") == "too-few-elements;");
    CHECK(codes_with(R"("draws": [{"mesh": "quad", "instances": 1e9}])") == "limit;");
    CHECK(codes_with(R"("draws": ["stepped"])") == "unknown-name;");
}

TEST_CASE("a draw's input is read though the case that is chosen ignores it") {
    CHECK(
        codes_of(
            R"("params": {"fancy": {"type": "bool", "default": false}}, "attachments": {"a": {}}, "meshes": {"quad": {"shape": "quad"}},
        "passes": [{"fragment": {"by": "fancy", "cases": {"false": "ramp.frag", "true": "copy.frag"}},
                    "draws": [{"mesh": "quad", "inputs": {"source": "a"}}]}])") == "never-written;");
}

TEST_CASE("a fragment output's missing colours are 0, and its missing alpha 1") {
    const auto drawn_by = [](const std::string& glsl) {
        return render(R"("size": [2, 2], "passes": [{"fragment": "a.frag"}])", {{"a.frag", "#version 330\n" + glsl}});
    };
    check_pixels(drawn_by("out vec3 c; void set(out vec3 c) { c = vec3(0.2, 0.4, 0.6); } void main() { set(c); }"),
                 {0.2, 0.4, 0.6, 1});
    check_pixels(drawn_by("layout(location = 0) out highp float c; void main() { c = 0.4; return; }"), {0.4, 0, 0, 1});
}

TEST_CASE("the attachment that is saved counts as seen") {
    CHECK(codes_of(R"("attachments": {"a": {}}, "passes": [{"fragment": "ramp.frag", "color": "a"}])", {},
                   {.attachment = "a"}) == "");
}

TEST_CASE("a camera's projection has the aspect of the pass whose vertices it places") {
    const Files shaders{
        {"light.vert",
         "#version 330\nin vec4 a_position; uniform mat4 m; void main() { gl_Position = m * a_position; }"},
        {"show.frag",
         "#version 330\nuniform mat4 a, b; uniform sampler2D map; out vec4 color;\n"
         "void main() { color = vec4(a[0][0], b[0][0], texture(map, vec2(0.5)).g, 1); }"}};
    check_pixels(render(R"("size": [4, 2], "cameras": {"eye": {"ortho_height": 4}, "sun": {"ortho_height": 4}},
        "meshes": {"quad": {"shape": "quad"}}, "attachments": {"map": {"format": "depth24", "size": [8, 8]}}, "passes": [
        {"vertex": "light.vert", "color": [], "depth_stencil": "map", "uniforms": {"m": "sun.view_projection"}, "draws": [{"mesh": "quad"}]},
        {"fragment": "show.frag", "inputs": {"map": "map"}, "uniforms": {"a": "sun.projection", "b": "eye.projection"}}])",
                        shaders),
                 {0.5, 0.25, 0, 1});
}

TEST_CASE("a used graph can compare with its caller's depth, and with nothing else") {
    const Files effect{{"shade.json", R"({"version": 1, "textures": {"map": {}}, "passes": [{"fragment": "shade.frag",
                            "inputs": {"map": {"from": "map", "compare": "less"}}}]})"},
                       {"shade.frag",
                        "#version 330\nuniform sampler2DShadow map; out vec4 color;\n"
                        "void main() { color = vec4(texture(map, vec3(0.4)), texture(map, vec3(0.6)), 0, 1); }"}};
    const auto giving = [](const std::string& name) {
        return R"("size": [2, 2], "attachments": {"depth": {"format": "depth24"}}, "passes": [
            {"fragment": "ramp.frag", "depth_stencil": "depth", "depth": {"write": true}},
            {"use": "shade.json", "inputs": {"map": ")" +
               name + R"("}}])";
    };
    check_pixels(render(giving("depth"), effect), {1, 0, 0, 1});
    CHECK(codes_of(giving("output"), effect) == "texture-shape;");
}

TEST_CASE("a frame drawn alone has the exact time of the frame before") {
    const GraphFolder folder(
        R"x("size": [2, 2], "meshes": {"quad": {"shape": "quad"}}, "passes": [{"fragment": "moved.frag",
        "draws": [{"mesh": "quad", "transform": {"translate": [0, 0, "floor(10 * time) / 4"]}}]}])x",
        {{"moved.frag",
          "#version 330\nuniform mat4 u_previousModelMatrix; out vec4 color; void main() { color = "
          "u_previousModelMatrix[3]; }"}});
    Renderer renderer = open_renderer(folder.graph());
    check_pixels(draw(renderer, Frame::at(3, 10)), {0, 0, 0.5, 1});
}

}  // namespace weft::test
