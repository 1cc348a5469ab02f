// The optimisations that need no room for error. tests/random tries their bits on generated shaders.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "optimize/support.h"
#include "support/forced_tiles.h"

namespace weft::test {
namespace {

constexpr std::string_view hash = "color = fract(sin(texture(source, v_texcoord.yx) * 12.9898) * 43758.5453);";

/// The pass `head` draws to b, which `tail` reads with those further keys.
std::string head_and_tail(std::string_view format = "rgba8", std::string_view keys = "") {
    return after_noise(fmt::format(R"({{"fragment": "head.frag", "inputs": {{"source": "a"}}, "color": "b"}},
        {{"fragment": "tail.frag", "inputs": {{"source": "b"}}{}}})",
                                   keys),
                       format);
}

Files shaders_of(std::string_view head, std::string_view tail, std::string_view head_declarations = "") {
    return {{"head.frag", shader(head, head_declarations)}, {"tail.frag", shader(tail)}};
}

Format format_of_b(const Plan& plan) { return plan.versions[written_by(plan.steps.at(1)).at(0)].layout.image().format; }

}  // namespace

TEST_CASE("a pass is appended to a hash that it reads under its pixel") {
    const Files files = shaders_of(hash, "color = texture(source, v_texcoord).gbra * 0.75;");
    for (const std::string_view format : {"rgba8", "rgba16f", "rgba32f", "rg8"}) {
        for (const std::string_view keys : {"", R"(, "color_mask": "rg")"}) {
            const std::string json = head_and_tail(format, keys);
            INFO(json);
            const Plan plan = optimised(json, files);
            CHECK(plan.steps.size() == 2);
            CHECK(decided(plan, "append applied"));
            CHECK(share_changed(json, files) == 0);
        }
    }
}

TEST_CASE("the pass that shows a trail is appended to the one that keeps it, unless it blends") {
    const Files files =
        shaders_of("color = fract(sin(texture(source, v_texcoord.yx) * 12.9898 + gl_FragCoord.x) * 437.5);",
                   "color = texture(source, v_texcoord).gbra * 0.75;");
    const auto graph = [](std::string_view keys, std::string_view format = "rgba8") {
        return fmt::format(R"("size": [61, 37],
            "attachments": {{"trail": {{"format": "rgba16f", "persistent": true}}, "output": {{"format": "{}"}}}},
            "passes": [{{"fragment": "head.frag", "inputs": {{"source": "trail"}}, "color": "trail"}},
                       {{"fragment": "tail.frag", "inputs": {{"source": "trail"}}{}}}])",
                           format, keys);
    };
    CHECK(optimised(graph(""), files).steps.size() == 1);
    for (const std::string_view keys : {"", R"(, "blend": "alpha")", R"(, "color_mask": "r")"}) {
        for (const std::string_view format : {"rgba8", "r8"})
            CHECK(share_changed(graph(keys, format), files, 0, 3) == 0);
    }
}

TEST_CASE("an appended pass still calls GLSL's functions where the shader before it hides them") {
    const Files files = shaders_of(fmt::format("{} if (color.r > max) return; color.g = 0.0;", hash),
                                   "color = max(texture(source, v_texcoord), 0.3);", "const float max = 0.5;");
    CHECK(decided(optimised(head_and_tail(), files), "append applied"));
    CHECK(share_changed(head_and_tail(), files) == 0);
}

TEST_CASE("a pass is not appended where it would not see what the attachment held") {
    const auto is_appended = [](const Files& files) { return decided(optimised(head_and_tail(), files), "append"); };
    constexpr std::string_view tail = "color = texture(source, v_texcoord).gbra;";
    CHECK(is_appended(shaders_of(hash, tail)));
    CHECK(!is_appended(shaders_of(hash, "color = texture(source, v_texcoord.yx);")));
    CHECK(!is_appended(shaders_of(fmt::format("{} if (color.r > 0.5) discard;", hash), tail)));
    CHECK(!is_appended(shaders_of(hash, "color = texture(source, v_texcoord) * v_texcoord.x;")));
}

TEST_CASE("a uniform that a settled branch chose stays a uniform when its verbatim kernel is fused") {
    const Files files{{"tail.frag", shader(R"(vec4 c = texture(source, v_texcoord);
                                             color = mix(n > 1 ? c.gbar : tint, c, exp(-amount));)",
                                           "uniform int n = 1; uniform float amount = 0.25; "
                                           "uniform vec4 tint = vec4(0.447, 0.5, 1.0, 0.3);")}};
    const std::string json = R"("size": [61, 37],
        "attachments": {"a": {"format": "rgba32f", "filter": "nearest"},
                        "output": {"format": "rgba32f", "persistent": true}},
        "passes": [{"fragment": "ramp.frag", "color": "a"}, {"fragment": "tail.frag", "inputs": {"source": "a"}}])";
    const Plan plan = optimised(json, files);
    REQUIRE(plan.steps.size() == 1);
    CHECK(glsl_of(last_call(plan)).find("0.447") == std::string::npos);
    CHECK(share_changed(json, files) == 0);
}

TEST_CASE("a varying that a fused pass stored is not interpolated anew with its reader's arithmetic") {
    const std::string json = R"("size": [61, 37],
        "attachments": {"a": {"format": "rgba32f", "filter": "nearest"},
                        "output": {"format": "rgba32f", "persistent": true}},
        "passes": [{"fragment": "head.frag", "color": "a"}, {"fragment": "tail.frag", "inputs": {"source": "a"}}])";
    for (const std::string_view tail : {"c * 0.7", "c * gain", "c * gain + c.yxwz", "c + 0.3"}) {
        INFO(tail);
        const Files files{{"head.frag", shader("color = vec4(v_texcoord, gl_FragCoord.xy);")},
                          {"tail.frag", shader(fmt::format("vec4 c = texture(source, v_texcoord); color = {};", tail),
                                               "uniform float gain = 1.3;")}};
        CHECK(optimised(json, files).steps.size() == 1);
        CHECK(share_changed(json, files) == 0);
    }
}

TEST_CASE("a convolution with a weight of 1 keeps its bits in a tile") {
    const Files files{{"test.frag", shader(R"(
        vec4 sum = vec4(-0.29, -0.03, -0.11, -0.31) * textureOffset(source, v_texcoord, ivec2(-1, -1));
        sum += vec4(0.26, 0.27, 0.13, 0.28) * textureOffset(source, v_texcoord, ivec2(-1, 0));
        sum += vec4(-0.21, 1.0, 0.5, -0.22) * textureOffset(source, v_texcoord, ivec2(-1, 1));
        sum += vec4(0.14, -0.32, -0.05, -0.23) * textureOffset(source, v_texcoord, ivec2(0, -1));
        color = sum + vec4(-0.24, 0.037, -0.12, 0.051);)")}};
    const std::string json = R"("size": [61, 37],
        "attachments": {"a": {"filter": "nearest"}, "output": {"format": "rgba32f", "persistent": true}},
        "passes": [{"fragment": "noise.frag", "color": "a"}, {"fragment": "test.frag", "inputs": {"source": "a"}}])";
    const ForcedTiles forced("1x1 rows");
    CHECK(share_changed(json, files) == 0);
}

TEST_CASE("a float image keeps only the channels up to the last that is read") {
    const auto format_for = [](std::string_view tail, std::string_view format, std::string_view head = hash) {
        const Files files = shaders_of(head, fmt::format("vec4 c = texture(source, v_texcoord.yx); {}", tail));
        CHECK(share_changed(head_and_tail(format), files) == 0);
        return format_of_b(optimised(head_and_tail(format), files));
    };
    CHECK(format_for("color = c.rrrr;", "rgba16f") == Format::r16f);
    CHECK(format_for("color = c.gggg;", "rgba16f") == Format::rg16f);
    CHECK(format_for("color = c.rgrg;", "rgba32f") == Format::rg32f);
    CHECK(format_for("color = c.rrrb;", "rgba16f") == Format::rgba16f);
    CHECK(format_for("color = c.rrrr;", "rgba8") == Format::rgba8);
    // The reader's kernel has a constant for this channel, but the reader runs as written.
    CHECK(format_for("color = fract(sin(c.rrra) * 43758.5);", "rgba16f", fmt::format("{} color.a = 0.0;", hash)) ==
          Format::rgba16f);
}

TEST_CASE("two channels that each make the other seem unread are both kept") {
    const Files files{
        {"head.frag", shader(fmt::format("{} color.a = 0.0;", hash))},
        {"both.frag", shader(R"(vec4 c = texture(source, v_texcoord.yx), d = texture(other, v_texcoord.yx);
                        bool is_solid = all(greaterThan(vec2(c.a, d.a), vec2(0.5)));
                        color = is_solid ? vec4(1.0) : fract(sin(c.rrrr + d.r) * 43758.5);)",
                             "uniform sampler2D other;")}};
    const std::string json = after_noise(R"(
        {"fragment": "head.frag", "inputs": {"source": "a"}, "color": "b"},
        {"fragment": "head.frag", "inputs": {"source": "a"}, "color": "c"},
        {"fragment": "both.frag", "inputs": {"source": "b", "other": "c"}})",
                                         "rgba16f");
    CHECK(share_changed(json, files) == 0);
}

TEST_CASE("a small image is tiled only where that keeps every bit, and never for one frame") {
    const Files files{{"taps.frag", shader(R"(
        #define AT(x) texture(source, v_texcoord + vec2(x, 0) / u_resolution)
        color = 0.11 * AT(-2);
        color += 0.23 * AT(-1);
        color += 0.31 * AT(0);
        color += 0.19 * AT(1);
        color += 0.13 * AT(2);
        color += 0.07;)")}};
    const auto is_tiled = [&](bool is_remembered, bool one_frame) {
        const std::string json = fmt::format(R"("size": [480, 270],
            "attachments": {{"a": {{"format": "rgba16f"}}, "output": {{"format": "rgba16f", "persistent": {}}}}},
            "passes": [{{"fragment": "noise.frag", "color": "a"}}, {{"fragment": "taps.frag", "inputs": {{"source": "a"}}}}])",
                                             is_remembered);
        return decided(optimised(json, files, {.one_frame = one_frame}), "tile applied");
    };
    CHECK(is_tiled(true, false));
    CHECK(!is_tiled(true, true));
    CHECK(is_tiled(false, false));
    CHECK(!is_tiled(false, true));
}

}  // namespace weft::test
