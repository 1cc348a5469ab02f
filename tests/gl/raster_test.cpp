#include <algorithm>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "gl/as_written.h"

namespace weft::test {
namespace {

constexpr Color white{1, 1, 1, 1};
constexpr Color nothing{};

/// `passes` may use the depth and stencil attachment "z", and the mesh "quad", which covers the target at depth 0.5.
Image after(const std::string& passes) {
    return AsWritten(R"("attachments": {"z": {"format": "depth24_stencil8"}}, "meshes": {"quad": {"shape": "quad"}},
                        "passes": [)" +
                     passes + "]")
        .frame();
}

std::string fill(const Color& color, const std::string& keys) {
    return fmt::format(R"({{"fragment": "fill.frag", "uniforms": {{"fill": [{}]}}, {}}})", fmt::join(color, ","), keys);
}

/// Each test's name, and whether it passes for a value that is below, at and above the stored one.
constexpr std::pair<const char*, std::array<bool, 3>> comparisons[] = {
    {"never", {false, false, false}},       {"less", {true, false, false}},    {"equal", {false, true, false}},
    {"less_equal", {true, true, false}},    {"greater", {false, false, true}}, {"not_equal", {true, false, true}},
    {"greater_equal", {false, true, true}}, {"always", {true, true, true}}};

}  // namespace

TEST_CASE("each blend factor and operation follows its formula") {
    const Color src{0.1, 0.2, 0.3, 0.4}, dst{0.9, 0.7, 0.6, 0.8}, constant{0.15, 0.25, 0.35, 0.45};
    const auto check = [&](const std::string& blend, auto formula) {
        INFO(blend);
        const std::string keys = fmt::format(R"("clear": {{"color": [{}]}}, "blend": {{{}, "constant": [{}]}})",
                                             fmt::join(dst, ","), blend, fmt::join(constant, ","));
        check_pixels(after(fill(src, keys)), Color{formula(0), formula(1), formula(2), formula(3)}, 1e-5);
    };
    for (const auto& [name, color] : {std::pair{"src", src}, {"dst", dst}, {"constant", constant}}) {
        const Color& of = color;
        check(fmt::format(R"("src": "{0}_color", "dst": "one_minus_{0}_alpha")", name),
              [&](int i) { return src[i] * of[i] + dst[i] * (1 - of[3]); });
        check(fmt::format(R"("src": "one_minus_{0}_color", "dst": "{0}_alpha")", name),
              [&](int i) { return src[i] * (1 - of[i]) + dst[i] * of[3]; });
    }
    check(R"("src": "one", "dst": "one", "op": "subtract", "op_alpha": "max")",
          [&](int i) { return i < 3 ? src[i] - dst[i] : dst[i]; });
    check(R"("src": "one", "dst": "one", "op": "min", "op_alpha": "reverse_subtract")",
          [&](int i) { return i < 3 ? src[i] : dst[i] - src[i]; });
}

TEST_CASE("an sRGB target is cleared and blended in linear light") {
    AsWritten graph(R"("attachments": {"output": {"format": "srgb8_alpha8", "clear": [0.25, 0, 0, 1]}}, "passes": [)" +
                    fill({0.25, 0.25, 0, 0}, R"("blend": "add")") + "]");
    check_pixels(graph.frame(), Color{0.7354, 0.5371, 0, 1}, 2.0 / 255);
}

TEST_CASE("masks and viewports limit drawing, but not a clear") {
    const std::string masked = R"("color_mask": "rb", "viewport": [0.25, 0.5, 0.5, 1])";
    const Image image =
        after(fill(white, masked) + "," + fill(white, masked + R"(, "clear": {"color": [0, 0.5, 0, 0.5]})"));
    check_pixels(image, [](int x, int y) {
        const float drawn = x >= 2 && x < 6 && y >= 4 ? 1 : 0;
        return Color{drawn, 0.5, drawn, 0.5};
    });
}

TEST_CASE("depth and stencil tests compare as they are named") {
    for (const auto& [name, passes] : comparisons) {
        for (int side = 0; side < 3; ++side) {
            const std::string test = name;
            INFO(test, " ", side);
            const auto tested = [](const std::string& keys) {
                return after(fill(white, R"("depth_stencil": "z", )" + keys));
            };
            const Color expected = passes[side] ? white : nothing;
            check_pixels(
                tested(fmt::format(R"("clear": {{"depth": {}}}, "depth": {{"test": "{}"}})", 0.75 - side / 4.0, name)),
                expected);
            check_pixels(tested(fmt::format(R"("clear": {{"stencil": 5}}, "stencil": {{"test": "{}", "ref": {}}})",
                                            name, 4 + side)),
                         expected);
        }
    }
}

TEST_CASE("each stencil operation leaves its value") {
    const auto leaves = [](int start, const std::string& stencil, int expected) {
        INFO(stencil);
        const std::string write =
            fill(nothing, fmt::format(R"("depth_stencil": "z", "clear": {{"stencil": {}}}, {})", start, stencil));
        const std::string show =
            fill(white, fmt::format(R"("depth_stencil": "z", "stencil": {{"test": "equal", "ref": {}}})", expected));
        check_pixels(after(write + "," + show), white);
    };
    leaves(9, R"("stencil": {"pass": "zero"})", 0);
    leaves(9, R"("stencil": {"pass": "invert", "write_mask": 15})", 6);
    leaves(255, R"("stencil": {"pass": "increment"})", 255);
    leaves(255, R"("stencil": {"pass": "increment_wrap"})", 0);
    leaves(0, R"("stencil": {"pass": "decrement"})", 0);
    leaves(0, R"("stencil": {"pass": "decrement_wrap"})", 255);
    leaves(9, R"("stencil": {"test": "never", "fail": "replace", "ref": 3})", 3);
    leaves(9, R"("stencil": {"test": "equal", "ref": 1, "read_mask": 7, "pass": "increment"})", 10);
    leaves(9, R"("stencil": {"depth_fail": "decrement"}, "depth": {"test": "never"})", 8);
    leaves(9, R"("stencil": {"pass": "zero", "back": {"pass": "increment"}}, "front_face": "cw")", 10);
}

TEST_CASE("clearing depth keeps the stencil, and clearing the stencil keeps depth") {
    const std::string start = fill(nothing, R"("depth_stencil": "z", "clear": {"depth": 0.25, "stencil": 7})") + ",";
    const std::string tests =
        R"(, "depth_stencil": "z", "stencil": {"test": "equal", "ref": 7}, "depth": {"test": "greater"})";
    check_pixels(after(start + fill(white, R"("clear": {"depth": 0.1})" + tests)), white);
    check_pixels(after(start + fill(white, R"("clear": {"stencil": 7})" + tests)), white);
}

TEST_CASE("faces are culled by their winding") {
    check_pixels(after(fill(white, R"("draws": [{"mesh": "quad"}], "cull": "back")")), white);
    check_pixels(after(fill(white, R"("draws": [{"mesh": "quad"}], "cull": "front")")), nothing);
    check_pixels(after(fill(white, R"("draws": [{"mesh": "quad"}], "cull": "back", "front_face": "cw")")), nothing);
}

TEST_CASE("a depth bias moves filled, outlined and dotted polygons") {
    const auto lit = [](const char* mode, int bias) {
        const Image image =
            after(fill(white, fmt::format(R"("draws": [{{"mesh": "quad", "transform": {{"scale": 0.625}}}}],
            "polygon": "{}", "depth_stencil": "z", "clear": {{"depth": 0.4999}}, "depth": {{"bias": [0, {}]}})",
                                          mode, bias)));
        int count = 0;
        for (int i = 0; i < 64; ++i) count += image.pixel(i % 8, i / 8) == white ? 1 : 0;
        return count;
    };
    for (const char* mode : {"fill", "line", "point"}) CHECK(lit(mode, 0) == 0);
    CHECK(lit("fill", -100000) == 25);
    CHECK(lit("line", -100000) > 12);
    CHECK(lit("point", -100000) == 4);
}

TEST_CASE("samplers wrap, filter and compare, each in its own way") {
    const Files files{{"read.frag", R"(#version 330
        uniform sampler2D clamped, repeated, mirrored; uniform sampler2DShadow shadow; out vec4 color;
        void main() {
            vec2 at = vec2(1.28125, 0.5);
            color = vec4(texture(clamped, at).r, texture(repeated, at).r, texture(mirrored, at).r,
                         texture(shadow, vec3(0.5, 0.5, gl_FragCoord.x / 8.0)));
        })"}};
    AsWritten graph(R"("attachments": {"ramp": {}, "z": {"format": "depth24"}}, "passes": [
        {"fragment": "ramp.frag", "color": "ramp", "depth_stencil": "z", "depth": {"write": true}},
        {"fragment": "read.frag", "inputs": {"clamped": "ramp", "repeated": {"from": "ramp", "wrap": "repeat"},
            "mirrored": {"from": "ramp", "wrap": "mirror", "filter": "nearest"},
            "shadow": {"from": "z", "compare": "less"}}}])",
                    files);
    check_pixels(
        graph.frame(),
        [](int x, int) {
            return Color{7.5 / 8, 0.28125, 5.5 / 8, x < 4 ? 1.0F : 0.0F};
        },
        1e-3);
}

}  // namespace weft::test
