// These rewrites take nothing from the error budget, so each graph ends in floats that are remembered, and must give
// every bit that it gives as written.
#include <algorithm>
#include <span>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "random/comparison.h"
#include "random/dice.h"

namespace weft::test {
namespace {

constexpr std::string_view remembered_floats = R"({"format": "rgba32f", "persistent": true})";

std::string reader_of_source(std::string_view body) {
    return fmt::format(R"(#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;
uniform float level;
vec4 at(float x, float y) {{ return textureLod(source, v_texcoord + vec2(x, y) / vec2(textureSize(source, 0)), 0.0); }}
void main() {{
{}
}}
)",
                       body);
}

/// Each pass reads the one before it, through an attachment of its own.
RandomGraph row_of(const std::vector<std::string>& bodies, Dice& dice) {
    RandomGraph graph;
    std::string attachments = fmt::format(R"("output": {})", remembered_floats);
    std::vector<std::string> passes;
    std::string source = "photo";
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const std::string target = i + 1 == bodies.size() ? "output" : fmt::format("image{}", i);
        if (target != "output")
            attachments += fmt::format(R"(, "{}": {{"format": "{}"}})", target, dice.of({"rgba16f", "rgba32f"}));
        graph.files[fmt::format("pass{}.frag", i)] = reader_of_source(bodies[i]);
        passes.push_back(fmt::format(R"({{"fragment": "pass{}.frag", "color": "{}", "inputs": {{"source": "{}"}}}})", i,
                                     target, source));
        source = target;
    }
    graph.json = fmt::format(R"("textures": {{"photo": {{}}}}, "attachments": {{{}}}, "passes": [{}],
        "params": {{"level": {{"type": "float", "default": 0.6}}, "flag": {{"type": "bool", "default": true}},
                    "count": {{"type": "int", "default": 1}}}})",
                             attachments, fmt::join(passes, ",\n"));
    return graph;
}

/// Only the first `used` may be other than 0, as in the first layer of a network, which ignores alpha.
std::string random_weights(Dice& dice, std::string_view type, int count, int used = 16) {
    std::vector<std::string> weights(count, "0.0");
    const bool is_sparse = dice.one_in(6);
    for (std::string& weight : std::span(weights).first(std::min(count, used))) {
        weight = is_sparse && dice.one_in(4) ? dice.of({"0.0", "0.0", "1.0", "-1.0", "0.5"})
                                             : fmt::format("{:.7f}", dice.between(-0.4, 0.4));
    }
    return fmt::format("{}({})", type, fmt::join(weights, ", "));
}

/// Gives a layer of a neural network, in one of the ways that people and their tools spell them.
std::string random_layer(Dice& dice) {
    const std::string activation = dice.of({"{}", "max({}, 0.0)", "max(-{}, 0.0)", "abs({})"});
    const std::size_t spelling = dice.below(5);
    const int used = dice.one_in(2) ? 16 : dice.one_in(3) ? 3 : 12;
    std::string body;
    for (int tap = 0, taps = 2 + static_cast<int>(dice.below(8)); tap < taps; ++tap) {
        const std::string texel =
            fmt::format(fmt::runtime(activation), fmt::format("at({}, {})", tap / 3 - 1, tap % 3 - 1));
        const std::string weights =
            spelling < 2 ? random_weights(dice, "vec4", 4, used) : random_weights(dice, "mat4", 16, used);
        const std::string term =
            spelling == 1 ? fmt::format("{}.y * {}", texel, weights) : fmt::format("{} * {}", weights, texel);
        body += fmt::format(fmt::runtime(tap == 0        ? "vec4 sum = {};\n"
                                         : spelling == 2 ? "sum = {} + sum;\n"
                                                         : "sum += {};\n"),
                            term);
    }
    if (!dice.one_in(5)) body += fmt::format("sum += {};\n", random_weights(dice, "vec4", 4));
    return body + dice.of({"color = sum;", "color = sum;", "color = max(sum, 0.0);", "color = sum.wzyx;",
                           "color = sum * 0.7;", "color = sum.xxyz;", "color = sum * level;", "color = -sum;",
                           "color = sum / (1.0 + abs(sum));", "color = vec4(sum.xy, 0.0, 1.0);"});
}

/// Gives a loop over a pixel's neighbours that is too long for every driver to unroll.
std::string random_loop(Dice& dice) {
    const std::string tap = dice.of({"at(i % 3 - 1, i / 3 - 1)", "at(i - 2, 0)", "at(1, 2 - i)",
                                     "texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + 2 * ivec2(i % 3 - 1, i / 3), "
                                     "ivec2(0), textureSize(source, 0) - 1), 0)"});
    constexpr auto nearest_seed =
        "{ vec2 away = 80.0 * c.xy - gl_FragCoord.xy;"
        "  if (dot(away, away) < best) { best = dot(away, away); color.xy = c.xy; } }";
    std::string round;
    for (std::size_t count = 1 + dice.below(2); count > 0; --count) {
        round += dice.of({"color += c;",
                          "color += c;",
                          "color += c * c.a;",
                          "color += 0.3 * c;",
                          "color += c * float(i);",
                          "color += c / float(i + 1);",
                          "color = max(color, c);",
                          "color = min(color, c + 0.1);",
                          "color *= c;",
                          "color = mix(color, c, level);",
                          "color = color.gbar * level + c;",
                          "if (i != 4) color += step(0.5, c);",
                          "color += pow(c, vec4(best));",
                          "best = min(best, c.r * c.g);",
                          "if (c.r + 0.1 < best) { best = c.r; color = c; }",
                          nearest_seed,
                          "if (c.g > color.g) color = c;",
                          "color += level * c.gbar;",
                          "color -= c;",
                          "color += exp(-c);",
                          "color = sqrt(abs(color) + c);",
                          "best = max(best, length(c.rg));",
                          "color.r += float(c.a > level);",
                          "color = clamp(color, c, c + level);",
                          "color += (c - color) * level;"});
    }
    const std::string start = dice.of({"0.0", "0.0", "0.0", "1.0", "0.3", "level"});
    const std::string best = dice.of({"1e20", "2.0", "0.7"});
    const std::string rounds = dice.of({"5", "6", "9", "9", "12"});
    return fmt::format(
        "color = vec4({}); float best = {};\nfor (int i = 0; i < {}; ++i) {{ vec4 c = abs({}); {} }}\n{}", start, best,
        rounds, tap, round, dice.of({"", "", "color /= 9.0;", "color = color * 0.2 + 0.1;", "color.a = best;"}));
}

}  // namespace

TEST_CASE("long loops give the same bits unrolled in tiles") {
    for_each_seed(24, {.verbatim = 0.1, .tiled = 0.5}, [](std::uint32_t seed) {
        Dice dice(seed);
        const RandomGraph graph = row_of({random_loop(dice)}, dice);
        return compare(graph, seed, {{71, 37}, 1, true, true, tiles_for(seed)});
    });
}

TEST_CASE("convolutions give the same bits in tiles") {
    for_each_seed(10, {.verbatim = 0.25, .tiled = 0.4}, [](std::uint32_t seed) {
        Dice dice(seed);
        std::vector<std::string> bodies{random_layer(dice), random_layer(dice)};
        if (dice.one_in(2)) bodies.emplace_back("color = at(0, 0).yzwx * level;");
        const std::string tiles = dice.of({"1x1", "1x1 rows", "2x1 rows", "1x2", "raster"});
        return compare(row_of(bodies, dice), seed, {{83, 53}, 1, true, true, tiles});
    });
}

TEST_CASE("a shader that keeps its text gives the same bits with the next pass appended") {
    for_each_seed(20, {.appended = 0.3}, [](std::uint32_t seed) {
        Dice dice(~seed);
        RandomGraph graph = random_chain(seed, {2, false, dice.of({"rgba32f", "rgba32f", "rgba16f", "rgba8"}),
                                                "nearest", std::string(remembered_floats)});
        graph.files.at("pass1.frag") = fmt::format(
            R"(#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D a, b;
uniform float k;
uniform int n;
void main() {{ vec4 c = texture(a, v_texcoord); color = {}; }}
)",
            dice.of({"c.yzwx", "c * k", "vec4(c.xz, 0.0, 1.0)", "max(c, texture(b, v_texcoord))"}));
        return compare(graph, seed, {.size = {83, 53}, .is_exact = true});
    });
}

TEST_CASE("images that are stored with fewer channels give the same bits") {
    for_each_seed(20, {.narrowed = 0.3}, [](std::uint32_t seed) {
        Dice dice(seed);
        std::vector<std::string> bodies;
        for (int i = 0; i < 3; ++i) {
            // A channel that always holds the same is no longer read by a kernel, but still is by its shader.
            const auto channel = [&] {
                return dice.of({"c.x", "c.x", "c.x", "c.y", "c.y", "0.25", "0.0", "d.x", "c.w"});
            };
            const std::vector<std::string> channels{channel(), channel(), channel(), channel()};
            // Both reads are on centres or neither is, or the oracle would filter one that the promise exempts.
            bodies.push_back(fmt::format("vec4 c = fract(at({0}, 1.0) * 7.3), d = at(-{0}, 0.0); color = vec4({1});",
                                         dice.of({"1.0", "0.3"}), fmt::join(channels, ", ")));
        }
        return compare(row_of(bodies, dice), seed, {{83, 53}, 1, true, true, dice.of({"raster", "compute", "2x2"})});
    });
}

}  // namespace weft::test
