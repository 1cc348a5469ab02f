// A driver's rules are learnt from a few hundred colours. These tests hold the rules that it is given to many more.
#include <limits>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "optimize/support.h"
#include "support/forced_tiles.h"
#include "support/pixels.h"

namespace weft::test {
namespace {

constexpr std::array formats{"r8",    "rg8",     "rgba8",      "rgb10_a2", "rgba16", "r16f",
                             "rg16f", "rgba16f", "r11g11b10f", "r32f",     "rgba32f"};

/// The lowest third has every pair of bytes, the next every 16-bit level, and the top one random floats.
Settings two_layers() {
    constexpr Extent size{256, 768};
    std::mt19937 random(1);
    const auto layer = [&](bool is_over) {
        return std::make_shared<Image>(make_image(size, [&](int x, int y) {
            const auto any = [&] { return static_cast<float>(random() >> 8) * 0x1p-24F; };
            const float byte = static_cast<float>(is_over ? y : x) / 255;
            const float level = static_cast<float>((y - 256) * 256 + x) / 65535;
            if (y < 256) return is_over ? Color{0, byte, 1 - byte, byte} : Color{byte, byte, byte, byte};
            return y < 512 ? Color{level, 1 - level, level, level} : Color{any(), any(), any(), any()};
        }));
    };
    return {.inputs = {{"under", layer(false)}, {"over", layer(true)}}};
}

/// Each colour and alpha that no picture should hold meets each other, under it and over it.
Settings extreme_layers() {
    using Limits = std::numeric_limits<float>;
    std::vector<float> values;
    for (const float size : {0.0F, 1e-6F, 0.3F, 1.0F, 3.0F, 7e4F, Limits::infinity(), Limits::quiet_NaN()})
        values.insert(values.end(), {size, -size});
    const auto count = static_cast<int>(values.size());
    const auto layer = [&](bool is_over) {
        return std::make_shared<Image>(make_image({count * count, count * count}, [&](int x, int y) {
            const int pair = is_over ? y : x;
            const float level = values[pair % count];
            return Color{level, level, level, values[pair / count]};
        }));
    };
    return {.inputs = {{"under", layer(false)}, {"over", layer(true)}}};
}

/// Draws those passes to `a`, and copies that to floats that leave no room for error.
void check_same_bits(const Settings& layers, std::string_view format, std::string_view passes) {
    INFO(format, " ", passes);
    const std::string json =
        fmt::format(R"("textures": {{"under": {{"filter": "nearest"}}, "over": {{"filter": "nearest"}}}},
        "attachments": {{"a": {{"format": "{}", "filter": "nearest"}}, "output": {{"format": "rgba32f", "persistent": true}}}},
        "linear": false, "alpha": "straight",
        "passes": [{}, {{"fragment": "copy.frag", "inputs": {{"source": "a"}}}}])",
                    format, passes);
    CHECK(share_changed(json, {}, 0, 0, layers) == 0);
}

constexpr std::string_view draw_under = R"({"fragment": "copy.frag", "inputs": {"source": "under"}, "color": "a"})";

void check_stores(const Settings& layers) {
    for (const char* format : formats) {
        check_same_bits(layers, format, draw_under);
        const ForcedTiles forced("compute");
        Settings unfused = layers;
        unfused.skipped_optimisations = {"fuse"};
        check_same_bits(unfused, format, draw_under);
    }
}

void check_blend(const Settings& layers, std::string_view format, std::string_view blend) {
    constexpr auto draw_over = R"("fragment": "copy.frag", "inputs": {"source": "over"}, "color": "a")";
    check_same_bits(layers, format, fmt::format(R"({}, {{{}, "blend": {}}})", draw_under, draw_over, blend));
}

std::string random_blend(std::mt19937& random) {
    const auto factor = [&]() -> std::string {
        constexpr std::array colors{"src_color", "dst_color",      "src_alpha",
                                    "dst_alpha", "constant_color", "constant_alpha"};
        if (random() % 2 == 0) return random() % 2 == 0 ? "zero" : "one";
        const std::string prefix = random() % 2 == 0 ? "one_minus_" : "";
        return prefix + colors.at(random() % colors.size());
    };
    std::string keys = R"("constant": [0.3, 0.77, 1.25, 0.404])";
    for (const char* suffix : {"", "_alpha"}) {
        constexpr std::array ops{"add", "add", "add", "subtract", "reverse_subtract", "min", "max"};
        for (const char* side : {"src", "dst"}) keys += fmt::format(R"(, "{}{}": "{}")", side, suffix, factor());
        keys += fmt::format(R"(, "op{}": "{}")", suffix, ops.at(random() % ops.size()));
        if (random() % 3 == 0) break;
    }
    return "{" + keys + "}";
}

void check_blends(const Settings& layers) {
    for (const char* format : formats) {
        for (const char* blend :
             {R"("alpha")", R"("premultiplied")", R"("multiply")", R"("add")",
              R"({"src": "one", "dst": "one_minus_src_color"})", R"({"src": "one_minus_dst_color", "dst": "one"})",
              R"({"src": "one", "dst": "one", "op": "min"})", R"({"src": "one", "dst": "one", "op": "max"})",
              R"({"src": "one", "dst": "one", "op": "reverse_subtract"})",
              R"({"src": "dst_color", "dst": "dst_color"})",
              R"({"src": "one", "dst": "one", "src_alpha": "zero", "dst_alpha": "one"})",
              R"({"src": "one", "dst": "zero", "src_alpha": "one", "dst_alpha": "one", "op_alpha": "max"})",
              R"({"src": "one", "dst": "one", "src_alpha": "src_alpha", "dst_alpha": "src_alpha"})",
              R"({"src": "one", "dst": "zero", "src_alpha": "src_alpha", "dst_alpha": "one"})",
              R"({"src": "src_alpha", "dst": "one_minus_src_alpha", "op": "subtract"})",
              R"({"src": "src_alpha", "dst": "one"})", R"({"src": "dst_color", "dst": "src_color"})",
              R"({"src": "zero", "dst": "one_minus_constant_alpha", "constant": [0, 0, 0, 0.404]})"}) {
            check_blend(layers, format, blend);
        }
    }
}

}  // namespace

TEST_CASE("a store that is fused, or done by a compute shader, leaves the bits that drawing does") {
    check_stores(two_layers());
    check_stores(extreme_layers());
}

TEST_CASE("a blend that is fused leaves the bits that the driver's does") {
    check_blends(two_layers());
    check_blends(extreme_layers());
}

TEST_CASE("so does a blend of any factors and operations") {
    const std::array all_layers{two_layers(), extreme_layers()};
    // Each of these has a way of its own to differ, which too few of the random ones have.
    constexpr std::array<std::pair<const char*, const char*>, 6> rare{{
        {"rgba8", R"({"src": "one", "dst": "one_minus_dst_alpha"})"},
        {"rg8", R"({"src": "one", "dst": "src_alpha"})"},
        {"rgb10_a2", R"({"src": "one", "dst": "one", "op": "subtract"})"},
        {"r16f", R"({"src": "src_color", "dst": "one_minus_src_color"})"},
        {"rg16f", R"({"src": "dst_color", "dst": "src_color", "op": "subtract"})"},
        {"r11g11b10f", R"({"src": "zero", "dst": "src_color"})"},
    }};
    for (const Settings& layers : all_layers) {
        for (const auto& [format, blend] : rare) check_blend(layers, format, blend);
    }
    std::mt19937 random(2);
    for (std::size_t round = 0; round < 8 * formats.size(); ++round) {
        const std::string blend = random_blend(random);
        for (const Settings& layers : all_layers) check_blend(layers, formats.at(round % formats.size()), blend);
    }
}

}  // namespace weft::test
