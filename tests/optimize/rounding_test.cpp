// Small shaders whose last bits a driver decides from the code around them. The random tests found most of these kinds.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "optimize/support.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

constexpr std::string_view still_uniforms =
    "uniform float third = 0.3333, seven = 7.0, big = 300000.0, u_time; uniform bool off = false; uniform int n = 4;";

/// Each body sets `color` from the texel `c`. The output is remembered, which leaves no room for error.
struct ExactChain {
    static constexpr std::string_view json = R"("size": [61, 37], "attachments": {
        "a": {"filter": "nearest"}, "b": {"format": "rgba32f", "filter": "nearest"},
        "output": {"format": "rgba32f", "persistent": true}}, "passes": [
        {"fragment": "noise.frag", "color": "a"}, {"fragment": "first.frag", "inputs": {"source": "a"}, "color": "b"},
        {"fragment": "second.frag", "inputs": {"source": "b"}}])";

    ExactChain(std::string_view first, std::string_view second) {
        const auto pass = [](std::string_view body) {
            return shader(fmt::format("vec2 uv = v_texcoord; vec4 c = texture(source, uv); {}", body), still_uniforms);
        };
        files = {{"first.frag", pass(first)}, {"second.frag", pass(second)}};
    }

    bool keeps_bits() const { return share_changed(json, files) == 0; }
    bool fuses() const { return optimised(json, files).steps.size() == 1; }

    Files files;
};

/// `body` sets the float `v`. A loop that the uniforms settle tempts the optimiser to specialise it.
bool is_specialised(std::string_view body) {
    const std::string text = fmt::format(R"(vec2 uv = v_texcoord; float v = 0.0, g = 0.0; {}
        for (int k = 0; k < n; ++k) g += 0.1 * exp(-third * float(k)) * uv.y;
        color = vec4(v, g, 0, 1);)",
                                         body);
    const Plan plan = optimised(R"("size": [320, 180], "passes": [{"fragment": "test.frag"}])",
                                {{"test.frag", shader(text, still_uniforms)}});
    return decided(plan, "specialise applied");
}

}  // namespace

TEST_CASE("a constant in a chain of products or sums keeps its rounding") {
    CHECK(ExactChain("color = c;", "color = vec4(uv.x * c.rgb * 0.4, 1);").keeps_bits());
    CHECK(
        ExactChain("float x = uv.x; for (int i = 0; i < 3; ++i) x++; color = c * x;", "color = c.bgra;").keeps_bits());
    const ExactChain tonemap("color = c * third;", "color = 1.6 * c / (1.0 + c);");
    CHECK(tonemap.fuses());
    CHECK(tonemap.keeps_bits());
}

TEST_CASE("a mix keeps its formula when only one of its channels is read") {
    constexpr auto saturate = "color = mix(vec4(uv.x), c, third);";
    CHECK(ExactChain(saturate, "color = c.gggg;").keeps_bits());
    CHECK(ExactChain("color = mix(c, vec4(c.g * c.b), 0.5);", "color = c.gggg;").keeps_bits());
    CHECK(ExactChain(saturate, "color = c.bgra;").fuses());
    CHECK(ExactChain(saturate, "color = c.bgra;").keeps_bits());
}

TEST_CASE("a value that came through a pruned branch is not merged with its source") {
    const ExactChain chain("float x = c.r; if (off) x = uv.x * uv.x; color = c * 0.6 + 0.2 * x;", "color = c.bgra;");
    CHECK(chain.fuses());
    CHECK(chain.keeps_bits());
}

TEST_CASE("a fused reader cannot see that the channels of a grey are equal") {
    const ExactChain chain("color = vec4(c.r * third);", "color = vec4(c.r * 0.299 + c.g * 0.587);");
    CHECK(chain.fuses());
    CHECK(chain.keeps_bits());
}

TEST_CASE("arithmetic on a varying rounds as it did, though a driver may move it to the vertex shader") {
    CHECK(ExactChain("color = vec4(c.rgb, uv.y * 0.1);", "color = c.abgr;").keeps_bits());
    const ExactChain pinned("color = vec4(c.rgb, 1.0 - uv.y);", "color = c.abgr;");
    CHECK(pinned.fuses());
    CHECK(pinned.keeps_bits());
    CHECK(!is_specialised("v = floor(uv.x * seven) * 0.1;"));
}

TEST_CASE("a sum that runs through two branches on one condition is left to the driver") {
    constexpr auto body = "for (int i = 0; i < 3; ++i) { if (uv.x > uv.y) c.r += length(uv) * 0.3; } color = c;";
    CHECK(!ExactChain(body, "color = c.abgr;").fuses());
}

TEST_CASE("a function of a variable that holds a constant does not become a constant expression") {
    constexpr auto body = "struct S { vec2 at; float w; }; S s = S(uv, 0.723); color = c * 0.6 + 0.2 * atan(s.w);";
    CHECK(ExactChain(body, "color = c.abgr;").keeps_bits());
}

TEST_CASE("a smoothstep between equal edges is left to the driver") {
    CHECK(!ExactChain("color = c * third;", "color = c + smoothstep(c.b, c.b, 0.125);").fuses());
}

TEST_CASE("a constant expression is not trusted because its value is also written elsewhere") {
    CHECK(ExactChain("color = c * 0.1;", "color = vec4(c.rgb * ((1.0 / 3.0) * 0.3), c.a * 0.1);").keeps_bits());
}

TEST_CASE("large terms that cancel are not trusted, since a driver may add to one of them first") {
    CHECK(is_specialised("v = (third - 0.25) + uv.x;"));
    CHECK(!is_specialised("v = (big - 300000.0) + uv.x;"));
}

TEST_CASE("whole numbers are exact only while a float holds them, and not after a division") {
    CHECK(is_specialised("v = fract(floor(gl_FragCoord.x) * seven * 0.5);"));
    CHECK(!is_specialised("v = fract(floor(step(0.5, uv.x) * big) * 4097.0 * seven * 0.5 + 0.5);"));
    CHECK(!is_specialised("v = fract(floor(gl_FragCoord.x) * 41.0 / (seven + 34.0));"));
}

}  // namespace weft::test
