#include <string>

#include <doctest/doctest.h>

#include "support/compute.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

TEST_CASE("integers keep all their bits when they are cleared, drawn and read past a border") {
    const Files files{
        {"id.frag", "#version 330\nout uint id; void main() { id = 0xFEDCBA98u; }"},
        {"read.frag",
         fragment_giving("uniform usampler2D ids;",
                         "vec4((texture(ids, vec2(0.25 + 0.5 * at.x, 0.5)).rrrr >> uvec4(24, 16, 8, 0)) & 255u)")}};
    const Image image = render(R"("size": [3, 1], "format": "rgba32f",
        "attachments": {"ids": {"format": "r32ui", "size": [2, 1], "clear": 4294967293, "wrap": "border", "border": 16777217}},
        "passes": [{"fragment": "id.frag", "color": "ids", "viewport": [0, 0, 0.5, 1]},
                   {"fragment": "read.frag", "inputs": {"ids": "ids"}}])",
                               files);
    check_pixels(
        image,
        [](int x, int) {
            return x == 0 ? Color{0xFE, 0xDC, 0xBA, 0x98} : x == 1 ? Color{255, 255, 255, 253} : Color{1, 0, 0, 1};
        },
        1e-6);
}

TEST_CASE("a pass with no target stores to an image and a buffer, which start each frame afresh") {
    const Files files{
        {"store.frag",
         "#version 430\nlayout(r32ui) uniform uimage2D counts; buffer Total { uint total; };\n"
         "void main() { imageAtomicAdd(counts, ivec2(gl_FragCoord.xy), 1u); atomicAdd(total, 1u); }"},
        {"read.frag",
         fragment_giving("uniform usampler2D counts; readonly buffer Total { uint total; }; uniform int u_frame;",
                         "vec4(texelFetch(counts, at, 0).r, total, u_frame, 1)")}};
    const Image image = render(R"("size": [4, 2], "format": "rgba32f", "attachments": {"counts": {"format": "r32ui"}},
        "buffers": {"total": {"count": 1}}, "meshes": {"quad": {"shape": "quad"}},
        "passes": [
            {"fragment": "store.frag", "color": [], "images": {"counts": "counts"}, "storage": {"Total": "total"},
             "draws": [{"mesh": "quad"}, {"mesh": "quad", "transform": {"translate": ["frame == 2 ? -1 : 1", 0, 0]}}]},
            {"fragment": "read.frag", "inputs": {"counts": "counts"}, "storage": {"Total": "total"}}])",
                               files, {}, 2);
    check_pixels(image, [](int x, int) { return Color{x < 2 ? 2.F : 1.F, 12, 2, 1}; });
}

TEST_CASE("each target has its own blend and mask, and the next pass has neither") {
    const Files files{
        {"three.frag", "#version 330\nout vec4 a, b, c; void main() { a = b = c = vec4(3); }"},
        {"read.frag",
         fragment_giving("uniform sampler2D a, b, c;",
                         "vec4(texelFetch(a, at, 0).r, texelFetch(b, at, 0).r, texelFetch(c, at, 0).rg)")}};
    const Image image = render(R"("size": [1, 1], "format": "rgba32f",
        "attachments": {"a": {"clear": 2}, "b": {"clear": 2}, "c": {"clear": [2, 2]}, "output": {"clear": 50}},
        "passes": [
            {"fragment": "three.frag", "color": ["a", "b", "c"], "blend": ["add", "multiply", "none"], "color_mask": ["r", "rgba", "g"]},
            {"fragment": "read.frag", "inputs": {"a": "a", "b": "b", "c": "c"}}])",
                               files);
    check_pixels(image, Color{5, 6, 2, 3});
}

TEST_CASE("a sampler2DMS sees each sample") {
    const Files files{
        {"first.frag", "#version 430\nout vec4 color; void main() { color = vec4(8); gl_SampleMask[0] = 1; }"},
        {"read.frag",
         fragment_giving("uniform sampler2DMS each; uniform sampler2D mean;",
                         "vec4(texelFetch(each, at, 0).r, texelFetch(each, at, 1).r, texelFetch(mean, at, 0).r, 1)")}};
    const Image image = render(R"("size": [1, 1], "format": "rgba16f", "attachments": {"light": {"samples": 4}},
        "passes": [{"fragment": "first.frag", "color": "light"},
                   {"fragment": "read.frag", "inputs": {"each": "light", "mean": "light"}}])",
                               files);
    check_pixels(image, Color{8, 0, 2, 1});
}

TEST_CASE("`changed` is true in the first frame, and when a param, a camera or the size changes") {
    const GraphFolder folder(
        R"("size": [1, 1], "format": "rgba32f", "params": {"gain": {"type": "float", "default": 1}},
        "cameras": {"eye": {"position": ["frame >= 4", 0, 3]}},
        "attachments": {"output": {"persistent": true, "reset": "changed"}},
        "passes": [{"fragment": "one.frag", "blend": "add"}])",
        {{"one.frag", fragment_giving("uniform float gain; uniform vec3 u_camera;", "vec4(1, gain, u_camera.x, 1)")}});
    Renderer renderer = open_renderer(folder.graph());
    for (int index = 0; index < 8; ++index) {
        if (index == 2) must(renderer.pipeline().set_param("gain", {2}));
        if (index == 6) must(renderer.pipeline().set_size(Extent{2, 2}));
        CHECK(draw(renderer, Frame::at(index)).pixel(0, 0)[0] == 1 + index % 2);
    }
}

TEST_CASE("elements of an array are set one by one, and inverse matrices undo the others") {
    const Files files{
        {"cover.vert",
         "#version 330\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); "
         "}"},
        {"read.frag",
         fragment_giving(
             "uniform float k[3] = float[](1, 2, 3); uniform mat4 m[4], u_viewProjectionMatrix, u_modelViewMatrix;",
             "vec4(k[0] + 10.0 * k[1] + 100.0 * k[2], m[1][3].z, (m[2] * u_viewProjectionMatrix * vec4(0, 5, 0, 1)).y, "
             "u_modelViewMatrix[3].z)")}};
    const Image image = render(R"("size": [1, 1], "format": "rgba32f", "cameras": {"eye": {"position": [0, 0, 7]}},
        "meshes": {"cover": {"vertices": 3}},
        "passes": [{"vertex": "cover.vert", "fragment": "read.frag",
                    "uniforms": {"k[1]": 4, "k[2]": 5, "m[1]": "eye.inverse_view", "m[2]": "eye.inverse_view_projection"},
                    "draws": [{"mesh": "cover", "uniforms": {"k[2]": 6}, "transform": {"translate": [0, 0, 2]}}]}])",
                               files);
    check_pixels(image, Color{641, 7, 5, -5});
}

TEST_CASE("a pass that reads nothing of a camera does not set its aspect") {
    const Files files{
        {"flat.vert", "#version 330\nin vec3 a_position; void main() { gl_Position = vec4(a_position, 1); }"},
        {"aspect.frag", fragment_giving("uniform mat4 lens; uniform sampler2D shadow;",
                                        "vec4(lens[1][1] / lens[0][0], texture(shadow, v_texcoord).r, 0, 1)")}};
    const Image image = render(R"("size": [4, 2], "format": "rgba32f", "cameras": {"eye": {}},
        "attachments": {"shadow": {"format": "depth24", "size": [2, 2]}}, "meshes": {"quad": {"shape": "quad"}},
        "passes": [{"vertex": "flat.vert", "color": [], "depth_stencil": "shadow", "draws": [{"mesh": "quad"}]},
                   {"fragment": "aspect.frag", "inputs": {"shadow": "shadow"}, "uniforms": {"lens": "eye.projection"}}])",
                               files);
    check_pixels(image, Color{2, 0.5, 0, 1});
}

}  // namespace
}  // namespace weft::test
