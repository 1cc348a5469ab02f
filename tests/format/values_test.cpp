#include "format/shading.h"

namespace weft::test {

TEST_CASE("a let builds on params and earlier lets, and serves in sizes, switches and uniforms") {
    const char* graph = R"("format": "rgba32f", "params": {"k": {"type": "float", "default": 3}},
        "let": {"twice": "2 * k", "pair": ["twice + frame", "width / 4"], "on": "pair.x > 7"},
        "attachments": {"a": {"size": "pair"}},
        "passes": [{"fragment": "size.frag", "uniforms": {"pair": "pair"}, "color": "a", "when": "on"},
                   {"fragment": "copy.frag", "inputs": {"source": "a"}}])";
    const Files files{{"size.frag", shader_of("uniform vec2 pair, u_resolution;", "vec4(pair, u_resolution)")}};
    check_pixels(render(graph, files, square(10), 1), Color{});
    check_pixels(render(graph, files, square(10), 2), Color{8, 2.5, 8, 2});
}

TEST_CASE("a choice picks a shader or a define, and may hold another choice") {
    const char* graph = R"("params": {"look": {"type": "enum", "values": ["flat", "defined"], "default": "flat"},
                                      "dim": {"type": "bool", "default": false}},
        "passes": [{"fragment": {"by": "look", "cases": {"flat": "fill.frag", "defined": "defined.frag"}},
                    "uniforms": {"fill": [1, 0, 0, 1]},
                    "defines": {"LEVEL": {"by": "dim", "cases": {"true": 0.25, "false":
                        {"by": "look", "cases": {"flat": 0, "defined": "0.5 + 0.25"}}}}}}])";
    const Files files{{"defined.frag", shader_of("", "vec4(0, LEVEL, 0, 1)")}};
    check_pixels(render(graph, files, square(2)), Color{1, 0, 0, 1});
    check_pixels(render(graph, files, square(2, {{"look", "defined"}})), Color{0, 0.75, 0, 1});
    check_pixels(render(graph, files, square(2, {{"look", "defined"}, {"dim", "true"}})), Color{0, 0.25, 0, 1});
}

TEST_CASE("choices of blend, cull, polygon, camera and mesh follow their params from frame to frame") {
    const GraphFolder folder(R"("params": {"add": {"type": "bool", "default": false},
            "cull": {"type": "bool", "default": false}, "dots": {"type": "bool", "default": false},
            "far": {"type": "bool", "default": false}, "wide": {"type": "bool", "default": false}},
        "meshes": {"square": {"shape": "quad", "size": 4}, "wide": {"shape": "quad", "size": [7, 3]}},
        "cameras": {"close": {"ortho_height": 8}, "distant": {"ortho_height": 16}},
        "passes": [{"fragment": "fill.frag", "uniforms": {"fill": [0.25, 0, 0, 1]},
            "blend": {"by": "add", "cases": {"true": "add", "false": "none"}},
            "cull": {"by": "cull", "cases": {"true": "front", "false": "back"}},
            "polygon": {"by": "dots", "cases": {"true": "point", "false": "fill"}},
            "camera": {"by": "far", "cases": {"true": "distant", "false": "close"}},
            "draws": [{"mesh": {"by": "wide", "cases": {"true": "wide", "false": "square"}}, "instances": 2}]}])");
    Renderer renderer = open_renderer(folder.graph(), square(8));
    const auto with = [&](const char* name) {
        must(renderer.pipeline().set_param(name, {1}));
        Image image = draw(renderer);
        must(renderer.pipeline().set_param(name, {0}));
        return image;
    };
    constexpr Color red{0.25, 0, 0, 1};
    check_rectangle(draw(renderer), {2, 2}, {4, 4}, red);
    check_rectangle(with("add"), {2, 2}, {4, 4}, {0.5, 0, 0, 1});
    check_pixels(with("cull"), Color{});
    check_rectangle(with("far"), {3, 3}, {2, 2}, red);
    must(renderer.pipeline().set_param("wide", {1}));
    check_pixels(with("dots"), [&](int x, int y) { return x % 7 == 0 && (y == 2 || y == 5) ? red : Color{}; });
}

TEST_CASE("members of uniform blocks take entries, params and built-ins") {
    const Files files{
        {"block.frag", shader_of(R"(struct Lamp { float gain; vec2 tint; };
        layout(std140) uniform Scene { float u_time; Lamp lamps[2]; };
        uniform Look { bool on; float level; float weights[3]; } look;)",
                                 "vec4(lamps[1].tint.y, u_time, look.on ? look.level : 0.0, look.weights[2])")}};
    const char* graph = R"("format": "rgba32f", "params": {"level": {"type": "float", "default": 7}},
        "passes": [{"fragment": "block.frag",
                    "uniforms": {"lamps[1].tint": [1, 2], "look.on": true, "weights": [4, 5, "frame"]}}])";
    check_pixels(render(graph, files, square(2), 30), Color{2, 0.5, 7, 30});
}

TEST_CASE("attributes renames a mesh's and a buffer's vertex inputs, and a full-screen pass's") {
    const Files files{{"own.vert", R"(#version 330 core
        in vec3 aPos; in vec2 aUv; in vec2 aShift; out vec2 v_texcoord;
        void main() { v_texcoord = aUv; gl_Position = vec4(aPos.xy + aShift, 0, 1); })"},
                      {"flip.vert", R"(#version 330 core
        in vec2 p; in vec2 uv; out vec2 v_texcoord;
        void main() { v_texcoord = uv.yx; gl_Position = vec4(p, 0, 1); })"}};
    const Image drawn = render(R"("meshes": {"quad": {"shape": "quad", "size": 1}},
        "buffers": {"places": {"attributes": {"offset": {"type": "vec2", "values": [[-0.5, -0.5], [0.5, 0.5]]}}}},
        "passes": [{"vertex": "own.vert", "fragment": "ramp.frag", "draws": [{"mesh": "quad", "instances": "places"}],
                    "attributes": {"aPos": "a_position", "aUv": "a_texcoord", "aShift": "offset"}}])",
                               files, square(4));
    check_pixels(drawn, [](int x, int y) {
        return x / 2 == y / 2 ? Color{0.25F + x % 2 * 0.5F, 0.25F + y % 2 * 0.5F, 0, 1} : Color{};
    });
    const Image covered = render(R"("passes": [{"vertex": "flip.vert", "fragment": "ramp.frag",
                                                "attributes": {"p": "a_position", "uv": "a_texcoord"}}])",
                                 files, square(4));
    check_pixels(covered, [](int x, int y) { return Color{(y + 0.5F) / 4, (x + 0.5F) / 4, 0, 1}; });
}

}  // namespace weft::test
