#include <cmath>
#include <memory>

#include "format/shading.h"

namespace weft::test {
namespace {

Settings with_flat_input(Color color) {
    const Image image = make_image(
        {2, 2}, [=](int, int) { return color; }, SampleType::uint8);
    return {.inputs = {{"", std::make_shared<const Image>(image)}}};
}

}  // namespace

TEST_CASE("an optional texture is transparent black until it is given, alone or in a use") {
    const std::string effect = R"({"version": 1, "textures": {"extra": {"optional": true}},
        "passes": [{"fragment": "affine.frag", "inputs": {"source": "extra"}, "uniforms": {"bias": 0.2}}]})";
    const Image alone = render(effect);
    CHECK(alone.size == Extent{1280, 720});
    CHECK(alone.pixel(5, 5) == Color{0.2, 0.2, 0.2, 0});
    check_pixels(render(effect, {}, with_flat_input({0.4, 0, 0, 1})), Color{0.6, 0.2, 0.2, 1});
    check_pixels(render(R"("passes": [{"use": "effect.json"}])", {{"effect.json", effect}}, square(2)),
                 Color{0.2, 0.2, 0.2, 0});
}

TEST_CASE("a linear result is encoded for display, and an srgb texture makes it linear") {
    const std::string fill = R"("passes": [{"fragment": "fill.frag", "uniforms": {"fill": [0.2, 0, 1, 0.2]}}])";
    check_pixels(to_display(render(R"("linear": true, )" + fill, {}, square(2))), Color{0.4845, 0, 1, 0.2});
    check_pixels(to_display(render(fill, {}, square(2))), Color{0.2, 0, 1, 0.2});

    const std::string halve = R"("textures": {"photo": {"srgb": true}},
        "passes": [{"fragment": "affine.frag", "inputs": {"source": "photo"}, "uniforms": {"gain": 0.5}}])";
    const Settings white = with_flat_input({1, 1, 0, 1});
    check_pixels(to_display(render(halve, {}, white)), Color{0.7354, 0.7354, 0, 1});
    check_pixels(to_display(render(R"("linear": false, )" + halve, {}, white)), Color{0.5, 0.5, 0, 1});
}

TEST_CASE("levels halve in size, and each keeps its own versions") {
    const Files files{{"down.frag", shader_of("uniform sampler2D source; uniform vec2 u_resolution;",
                                              "vec4(u_resolution, texelFetch(source, ivec2(0), 0).xz + vec2(0, 1))")}};
    const char* graph = R"("format": "rgba32f", "params": {"shown": {"type": "int", "default": 0}},
        "attachments": {"chain": {"levels": "log2(width) + 1"}},
        "passes": [{"fragment": "fill.frag", "uniforms": {"fill": [20, 6, 0, 0]}, "color": "chain"},
            {"repeat": 4, "passes": [{"fragment": "down.frag", "color": "chain", "level": "iteration + 1",
                                      "inputs": {"source": {"from": "chain", "level": "iteration"}}}]},
            {"fragment": "copy.frag", "inputs": {"source": {"from": "chain", "level": "shown"}}}])";
    const auto level = [&](const char* shown) {
        return render(graph, files, {.size = Extent{20, 6}, .params = {{"shown", shown}}});
    };
    check_pixels(level("0"), Color{20, 6, 0, 0});
    check_pixels(level("2"), Color{5, 1, 10, 21});
    check_pixels(level("4"), Color{1, 1, 2, 6});
}

TEST_CASE("a pyramid goes down by averaging and comes back up by blending") {
    const Image image = render(R"("format": "rgba32f", "attachments": {"chain": {"levels": 3, "filter": "nearest"}},
        "passes": [{"fragment": "ramp.frag", "color": "chain"},
            {"repeat": 2, "passes": [
                {"fragment": "copy.frag", "color": "chain", "level": "iteration + 1",
                 "inputs": {"source": {"from": "chain", "level": "iteration", "filter": "linear"}}}]},
            {"repeat": 2, "passes": [{"fragment": "copy.frag", "color": "chain", "level": "1 - iteration", "blend": "add",
                                      "inputs": {"source": {"from": "chain", "level": "2 - iteration"}}}]},
            {"fragment": "copy.frag", "inputs": {"source": "chain"}}])",
                               {}, square(8));
    const auto sum = [](int i) { return (i + 0.5F + (i & ~1) + 1 + (i & ~3) + 2) / 8; };
    check_pixels(image, [&](int x, int y) { return Color{sum(x), sum(y), 0, 3}; });
}

TEST_CASE("previous sees what the last frame left, wherever the read is listed") {
    const char* graph = R"("format": "rgba32f", "attachments": {"a": {"clear": [50], "levels": 2}},
        "passes": [{"fragment": "fill.frag", "uniforms": {"fill": ["frame", 0, 0, 1]}, "color": "a"},
            {"fragment": "fill.frag", "uniforms": {"fill": [0, "frame", 0, 1]}, "color": "a", "level": 1},
            {"fragment": "add.frag", "uniforms": {"amount": 100},
             "inputs": {"base": {"from": "a", "previous": true, "level": 1}, "extra": {"from": "a", "previous": true}}},
            {"fragment": "affine.frag", "inputs": {"source": "a"}, "uniforms": {"gain": 2}, "color": "a"}])";
    check_pixels(render(graph, {}, square(2), 0), Color{5050, 0, 0, 1}, 0);
    check_pixels(render(graph, {}, square(2), 4), Color{600, 3, 0, 1}, 0);

    const char* echo = R"("format": "rgba32f",
        "passes": [{"fragment": "affine.frag", "uniforms": {"bias": 1}, "inputs": {"source": {"from": "output", "previous": true}}}])";
    check_pixels(render(echo, {}, square(2), 4), Color{5, 5, 5, 0}, 0);
}

TEST_CASE("a use's outputs copy its other attachments out, colour and depth, to any size") {
    const Files files{
        {"inner.json", R"({"version": 1,
        "attachments": {"side": {"scale": 0.5}, "z": {"format": "depth32f"}},
        "passes": [{"fragment": "fill.frag", "uniforms": {"fill": [0, 0.4, 0, 1]}, "color": "side"},
                   {"fragment": "fill.frag", "uniforms": {"fill": [0.2, 0, 0, 1]}, "depth_stencil": "z",
                    "depth": {"write": true}}]})"},
        {"join.frag",
         shader_of("in vec2 v_texcoord; uniform sampler2D a, b, c;",
                   "vec4(texture(a, v_texcoord).r, texture(b, v_texcoord).g, texture(c, v_texcoord).r, 1)")}};
    const Image image = render(R"("attachments": {"second": {"format": "rgba16f"}, "depth": {"format": "depth24"}},
        "passes": [{"use": "inner.json", "outputs": {"side": "second", "z": "depth"}},
                   {"fragment": "join.frag", "inputs": {"a": "output", "b": "second", "c": "depth"}}])",
                               files, square(4));
    check_pixels(image, Color{0.2, 0.4, 0.5, 1});
}

TEST_CASE("a use reads a level or the previous frame, and hands out an attachment that it remembers") {
    const Files files{{"sum.json", R"({"version": 1, "textures": {"term": {}},
        "attachments": {"total": {"persistent": true}},
        "passes": [{"fragment": "add.frag", "inputs": {"base": "total", "extra": "term"}, "color": "total"},
                   {"fragment": "ramp.frag"}]})"}};
    const char* graph = R"("format": "rgba32f", "attachments": {"a": {"levels": 2}, "unseen": {}},
        "passes": [{"fragment": "fill.frag", "uniforms": {"fill": ["frame", 1, 0, 1]}, "color": "a", "level": 1},
                   {"use": "sum.json", "inputs": {"term": {"from": "a", "level": 1, "previous": true}},
                    "color": "unseen", "outputs": {"total": "output"}}])";
    check_pixels(render(graph, files, square(2), 4), Color{0 + 1 + 2 + 3, 4, 0, 1}, 0);
}

}  // namespace weft::test
