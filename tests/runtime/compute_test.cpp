#include "support/compute.h"

#include <random>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/pixels.h"

namespace weft::test {
namespace {

Color gray(double level) {
    return {static_cast<float>(level), static_cast<float>(level), static_cast<float>(level), 1};
}

/// Draws a point for each instance, at the pixel `column` of a row of 8, in the grey `shade.y`.
Files with_dots(Files files) {
    files["dot.vert"] =
        "#version 330\nin float column; in vec3 shade; out float level;\n"
        "void main() { level = shade.y; gl_Position = vec4((column + 0.5) / 4.0 - 1.0, 0, 0, 1); }";
    files["dot.frag"] = "#version 330\nin float level; out vec4 color; void main() { color = vec4(vec3(level), 1); }";
    return files;
}

std::string dots_graph(std::string_view buffer_keys, std::string_view compute_keys, std::string_view draw_keys = "",
                       std::string_view mesh_keys = "") {
    return fmt::format(R"("size": [8, 1], "format": "rgba32f", "attachments": {{"output": {{"clear": [0, 0, 0]}}}},
        "params": {{"n": {{"type": "int", "default": 4}}}},
        "meshes": {{"dot": {{"primitive": "points", "attributes": {{"a_position": [[0, 0]]}}{}}}}},
        "buffers": {{"dots": {{"count": "n", "attributes": {{"column": {{"type": "float", "each": "index"}}, "shade": {{"type": "vec3"}}}}{}}}}},
        "passes": [{{"compute": "a.comp", "storage": {{"Dots": "dots"}}{}}},
                   {{"vertex": "dot.vert", "fragment": "dot.frag", "draws": [{{"mesh": "dot", "instances": "dots"{}}}]}}])",
                       mesh_keys, buffer_keys, compute_keys, draw_keys);
}

const std::string dot_struct = "struct Dot { float column; vec3 shade; }; ";
const Files brightening =
    with_dots({{"a.comp", compute_shader(dot_struct + "buffer Dots { Dot dots[]; };", "dots[at.x].shade.y += 1.0;")}});

}  // namespace

TEST_CASE("a compute pass has a thread for each pixel of its first image, in whole work groups") {
    const Files files{
        {"a.comp", compute_shader("writeonly uniform image2D result; uniform vec2 u_resolution;",
                                  "imageStore(result, at, vec4(at, u_resolution.x, gl_NumWorkGroups.x));", 8)}};
    check_pixels(
        render(
            R"("size": [19, 9], "format": "rgba32f", "passes": [{"compute": "a.comp", "images": {"result": "output"}}])",
            files),
        [](int x, int y) {
            return Color{static_cast<float>(x), static_cast<float>(y), 19, 3};
        });
}

TEST_CASE("what a compute pass does not store to shows what was there") {
    const Files files{
        {"a.comp", compute_shader("writeonly uniform image2D result;", "imageStore(result, at, vec4(1));")}};
    const std::string start = R"("size": [4, 4], "attachments": {"output": {"clear": [0.2, 0.2, 0.2]}}, "passes": [)";
    const std::string corner = R"({"compute": "a.comp", "threads": ["2 - frame", 3], "images": {"result": "output"}}])";
    check_pixels(render(start + corner, files, {}, 1), [](int x, int y) { return gray(x < 1 && y < 3 ? 1 : 0.2); });
    check_pixels(
        render(start + R"({"fragment": "fill.frag", "uniforms": {"fill": [0.6, 0.6, 0.6, 1]}},)" + corner, files),
        [](int x, int y) { return gray(x < 2 && y < 3 ? 1 : 0.6); });
}

TEST_CASE("a readonly image sees the version from before its pass, and its writer runs first") {
    const Files files{
        {"a.comp",
         compute_shader("layout(rgba8) readonly uniform image2D before; layout(rgba8) writeonly uniform image2D after;",
                        "imageStore(after, at, imageLoad(before, at.yx));")}};
    const Image image = render(R"("size": [8, 8], "attachments": {"ramp": {}}, "passes": [
        {"compute": "a.comp", "images": {"before": "ramp", "after": "output"}},
        {"repeat": 2, "passes": [{"compute": "a.comp", "images": {"before": "output", "after": "output"}}]},
        {"fragment": "ramp.frag", "color": "ramp"}])",
                               files);
    check_pixels(image, [](int x, int y) {
        return Color{(static_cast<float>(y) + 0.5F) / 8, (static_cast<float>(x) + 0.5F) / 8, 0, 1};
    });
}

TEST_CASE("a persistent image adds up over frames, at any level") {
    const Files files{{"a.comp", compute_shader("layout(r32f) uniform image2D sum;",
                                                "imageStore(sum, at, imageLoad(sum, at) + 2.0);")}};
    check_pixels(
        render(
            R"("size": [4, 4], "format": "rgba32f", "attachments": {"sum": {"format": "r32f", "levels": 2, "persistent": true, "clear": 1}},
        "passes": [{"compute": "a.comp", "images": {"sum": {"from": "sum", "level": 1}}},
                   {"fragment": "copy.frag", "inputs": {"source": {"from": "sum", "level": 1}}}])",
            files, {}, 2),
        {7, 0, 0, 1});
}

TEST_CASE("a histogram equals one counted on the CPU, in every frame") {
    std::mt19937 random(5);
    std::array<int, 256> counted{};
    const auto photo = std::make_shared<Image>(make_image(
        {61, 47},
        [&](int, int) {
            const std::size_t level = random() % 128 + random() % 129;
            ++counted.at(level);
            return gray(static_cast<double>(level) / 255);
        },
        SampleType::uint8));
    const Files files{
        {"a.comp",
         compute_shader(
             "layout(rgba8) readonly uniform image2D photo; buffer Histogram { uint bins[256]; };",
             "if (all(lessThan(at, imageSize(photo)))) atomicAdd(bins[int(imageLoad(photo, at).r * 255.0 + 0.5)], 1u);",
             16)},
        {"a.frag",
         fragment_giving("readonly buffer Histogram { uint bins[]; } all_of;", "vec4(vec3(all_of.bins[at.x]), 1)")}};
    const GraphFolder folder(
        R"("size": [256, 1], "format": "rgba32f", "textures": {"photo": {}}, "buffers": {"histogram": {"count": 256}},
        "passes": [{"fragment": "a.frag", "storage": {"all_of": "histogram"}},
                   {"compute": "a.comp", "images": {"photo": "photo"}, "storage": {"Histogram": "histogram"}}])",
        files);
    for (const bool optimize : {false, true}) {
        Renderer renderer = open_renderer(folder.graph(), {.inputs = {{"photo", photo}}, .optimize = optimize});
        for (int frame = 0; frame < 3; ++frame)
            check_pixels(
                draw(renderer, Frame::at(frame)), [&](int x, int) { return gray(counted.at(x)); }, 0);
        CHECK(renderer.statistics().steps_run == (optimize ? 0 : 2));
    }
}

TEST_CASE("a buffer starts each frame as it is declared, unless it is persistent") {
    for (const char* draw_keys : {"", R"(, "instanced": false)"}) {
        check_pixels(render(dots_graph("", "", draw_keys), brightening, {}, 2),
                     [](int x, int) { return gray(x < 4 ? 1 : 0); });
        check_pixels(render(dots_graph(R"(, "persistent": true)", "", draw_keys), brightening, {}, 2),
                     [](int x, int) { return gray(x < 4 ? 3 : 0); });
    }
    check_pixels(render(dots_graph(R"(, "persistent": true)", R"(, "when": "frame != 1")"), brightening, {}, 2),
                 [](int x, int) { return gray(x < 4 ? 2 : 0); });
}

TEST_CASE("a persistent buffer keeps its elements when its count changes, until a restart") {
    const GraphFolder folder(dots_graph(R"(, "persistent": true)", ""), brightening);
    Renderer renderer = open_renderer(folder.graph());
    draw(renderer);
    must(renderer.pipeline().set_param("n", {6}));
    check_pixels(draw(renderer, Frame::at(1)), [](int x, int) { return gray(x < 4 ? 2 : x < 6 ? 1 : 0); });
    renderer.restart();
    check_pixels(draw(renderer), [](int x, int) { return gray(x < 6 ? 1 : 0); });
}

TEST_CASE("a buffer's declared contents follow the values that they name") {
    const Files files{
        {"a.comp", compute_shader("buffer Data { vec4 data[]; };", "data[2 * at.x + 1] += data[2 * at.x];")},
        {"a.frag",
         fragment_giving("struct Pair { vec4 a, b; }; readonly buffer Data { Pair pairs[]; };", "pairs[at.x].b")}};
    const GraphFolder folder(R"("size": [3, 1], "format": "rgba32f",
        "buffers": {"pairs": {"count": 3, "attributes": {"a": {"type": "vec4", "each": ["index", "frame", 0, 0]}, "b": {"type": "vec4", "each": [1, 1, 1, 1]}}}},
        "passes": [{"compute": "a.comp", "storage": {"Data": "pairs"}}, {"fragment": "a.frag", "storage": {"Data": "pairs"}}])",
                             files);
    Renderer renderer = open_renderer(folder.graph());
    for (const int frame : {0, 1, 1, 4}) {
        check_pixels(draw(renderer, Frame::at(frame)), [&](int x, int) {
            return Color{static_cast<float>(x + 1), static_cast<float>(frame + 1), 1, 1};
        });
    }
}

TEST_CASE("a counted buffer draws as many instances as compute counts, up to its length") {
    const Files files = with_dots(
        {{"a.comp",
          compute_shader(
              dot_struct + "buffer Dots { uint count; Dot dots[]; };",
              "atomicAdd(count, 1u); if (at.x == 0) for (int i = 0; i < dots.length(); ++i) dots[i].shade.y = 1.0;")}});
    for (const char* mesh_keys : {"", R"(, "indices": [0])"}) {
        const GraphFolder folder(dots_graph(R"(, "counted": true)", R"(, "threads": "frame")", "", mesh_keys), files);
        Renderer renderer = open_renderer(folder.graph());
        for (const int frame : {3, 1, 0, 900}) {
            check_pixels(draw(renderer, Frame::at(frame)),
                         [&](int x, int) { return gray(x < std::min(frame, 4) ? 1 : 0); });
        }
    }
}

TEST_CASE("each use has its own persistent buffer, which takes its layout from its block") {
    const Files files{
        {"a.comp",
         compute_shader("writeonly uniform image2D result; buffer State { vec2 spare; float sum; }; uniform float "
                        "step; shared float next;",
                        "next = sum + step; barrier(); sum = next; imageStore(result, at, vec4(vec3(next), 1));")},
        {"sum.json",
         R"({"version": 1, "params": {"step": {"type": "float", "default": 1}}, "buffers": {"state": {"count": 1, "persistent": true}},
                         "passes": [{"compute": "a.comp", "images": {"result": "output"}, "storage": {"State": "state"}}]})"}};
    check_pixels(
        render(
            R"("size": [1, 1], "format": "rgba32f", "passes": [{"use": "sum.json"}, {"use": "sum.json", "params": {"step": 10}, "blend": "add"}])",
            files, {}, 2),
        {33, 33, 33, 2});
}

TEST_CASE("an attachment can be drawn to straight after a compute pass has read its mipmaps") {
    const Files files{{"a.comp", compute_shader("uniform sampler2D source; writeonly uniform image2D result;",
                                                "imageStore(result, at, textureLod(source, vec2(0.5), 3.0));")}};
    check_pixels(render(R"("size": [8, 8], "attachments": {"mean": {"format": "rgba16f"}}, "passes": [
        {"fragment": "ramp.frag", "color": "mean"}, {"fragment": "affine.frag", "inputs": {"source": "mean"}},
        {"compute": "a.comp", "inputs": {"source": {"from": "output", "filter": "mipmap"}}, "images": {"result": "mean"}},
        {"fragment": "affine.frag", "inputs": {"source": "mean"}, "uniforms": {"bias": 0.2}}])",
                        files),
                 {0.7, 0.7, 0.2, 1}, 2.0 / 255);
}

TEST_CASE("a buffer with a count of 0 has no elements") {
    const Files files{
        {"fill.comp", compute_shader("buffer B { float data[]; };", "if (at.x < data.length()) data[at.x] = 1.0;")},
        {"show.frag", fragment_giving("readonly buffer B { float data[]; };", "vec4(data.length(), 0, 0, 1)")}};
    check_pixels(render(R"("size": [2, 2], "buffers": {"b": {"count": 0, "persistent": true}}, "passes": [
        {"compute": "fill.comp", "threads": 1, "storage": {"B": "b"}}, {"fragment": "show.frag", "storage": {"B": "b"}}])",
                        files, {}, 1),
                 {0, 0, 0, 1});
}

}  // namespace weft::test
