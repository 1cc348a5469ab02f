#include <doctest/doctest.h>

#include "gl/as_written.h"

namespace weft::test {
namespace {

const std::pair<const std::string, std::string> show_shade{
    "shade.frag", "#version 330\nin vec4 shade; out vec4 color; void main() { color = shade; }"};

}  // namespace

TEST_CASE("instances get their elements in one call or in a call each, and follow their values") {
    const Files files{show_shade, {"dot.vert", R"(#version 330
        in vec2 a_position; in vec4 a_color; in int cell; in vec2 pair; in mat4 grid; out vec4 shade;
        void main() {
            gl_Position = vec4((vec2(cell % 8, cell / 8) + a_position) / 4.0 - 1.0, 0.0, 1.0);
            shade = vec4(pair, grid[2].y, a_color.g);
        })"}};
    AsWritten graph(R"("meshes": {"dot": {"primitive": "points", "attributes": {"a_position": [[0.5, 0.5]]}}},
        "buffers": {"cells": {"count": "61 + frame", "attributes": {
            "cell": {"type": "int", "each": "index"},
            "pair": {"type": "vec2", "divisor": 3, "each": ["index", "frame"]},
            "grid": {"type": "mat4", "each": [0, 0, 0, 0, 0, 0, 0, 0, 0, "2 * index", 0, 0, 0, 0, 0, 0]}}}},
        "passes": [{"vertex": "dot.vert", "fragment": "shade.frag",
                    "draws": [{"mesh": "dot", "instances": "cells", "instanced": "frame != 1 && frame != 2"}]}])",
                    files);
    for (int frame = 0; frame < 4; ++frame) {
        check_pixels(
            graph.frame(frame),
            [frame](int x, int y) {
                const int cell = 8 * y + x;
                const int element = cell / 3;
                return cell < 61 + frame ? Color{1.0F * element, 1.0F * frame, 2.0F * cell, 1} : Color{};
            },
            0);
        CHECK(graph.renderer().statistics().draw_calls == (frame == 1 || frame == 2 ? 61 + frame : 1));
    }
}

TEST_CASE("a point has the size that its shader gives, or else 1") {
    const Files files{show_shade, {"point.vert", R"(#version 330
        in vec2 a_position; out vec4 shade;
        void main() {
            gl_Position = vec4(a_position, 0.0, 1.0);
            shade = vec4(1.0);
            SIZING;
        })"}};
    AsWritten graph(R"("meshes": {"dot": {"primitive": "points", "attributes": {"a_position": [[0.125, 0.125]]}}},
        "passes": [
            {"vertex": "point.vert", "fragment": "shade.frag", "defines": {"SIZING": "gl_PointSize = 3.0"}, "draws": [{"mesh": "dot"}]},
            {"vertex": "point.vert", "fragment": "shade.frag", "defines": {"SIZING": ""}, "draws": [{"mesh": "dot"}], "blend": "add"}])",
                    files);
    check_pixels(graph.frame(), [](int x, int y) {
        const int from_centre = std::max(std::abs(x - 4), std::abs(y - 4));
        const float layers = static_cast<float>(std::max(2 - from_centre, 0));
        return Color{layers, layers, layers, layers};
    });
}

TEST_CASE("patches have their own number of vertices, and indices choose them") {
    const Files files{
        show_shade,
        {"pass.vert", "#version 400\nin vec2 a_position; void main() { gl_Position = vec4(a_position, 0.0, 1.0); }"},
        {"pass.tesc", R"(#version 400
        layout(vertices = 2) out;
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            gl_TessLevelOuter = float[4](2.0, 2.0, 2.0, 2.0);
            gl_TessLevelInner = float[2](2.0, 2.0);
        })"},
        {"box.tese", R"(#version 400
        layout(quads) in; out vec4 shade;
        void main() {
            gl_Position = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, vec4(gl_TessCoord.xy, 0.0, 0.0));
            shade = vec4(1.0);
        })"}};
    AsWritten graph(R"("meshes": {"corners": {"primitive": "patches", "patch_vertices": 2, "indices": [0, 1, 1, 2],
            "attributes": {"a_position": [[-1, -1], [0, 0], [1, 1]]}}},
        "passes": [{"vertex": "pass.vert", "tess_control": "pass.tesc", "tess_evaluation": "box.tese",
                    "fragment": "shade.frag", "draws": [{"mesh": "corners"}]}])",
                    files);
    check_pixels(graph.frame(), [](int x, int y) { return x / 4 == y / 4 ? Color{1, 1, 1, 1} : Color{}; });
}

}  // namespace weft::test
