#include "random/random_stencils.h"

#include <numeric>
#include <utility>
#include <vector>

#include "random/dice.h"

namespace weft::test {
namespace {

using Offsets = std::vector<std::pair<int, int>>;

Offsets random_offsets(Dice& dice) {
    const auto offset = [&](int reach) { return static_cast<int>(dice.below(2 * reach + 1)) - reach; };
    const std::size_t kind = dice.below(6);
    if (kind == 0) return {{0, 0}};
    Offsets offsets;
    const int first = offset(2) - 1;
    const int count = 2 + static_cast<int>(dice.below(4));
    const int stride = dice.one_in(4) ? -2 : 1;
    for (int i = 0; i < count; ++i) {
        const int along = first + i * stride;
        if (kind == 5) {
            const int column = offset(4);
            offsets.emplace_back(column, offset(4));
        } else {
            offsets.emplace_back(kind % 2 == 0 ? along : 0, kind % 2 == 0 ? 0 : along);
        }
    }
    return offsets;
}

std::string random_tap(Dice& dice, int x, int y) {
    const std::size_t spelling = dice.below(5);
    if (spelling == 0 && x >= -8 && y >= -8)
        return fmt::format("textureOffset(source, v_texcoord, ivec2({}, {}))", x, y);
    if (spelling == 1) {
        return fmt::format(
            "texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + ivec2({}, {}), ivec2(0), textureSize(source, 0) - 1), "
            "0)",
            x, y);
    }
    if (spelling == 2) return fmt::format("texture(source, (gl_FragCoord.xy + vec2({}, {})) / u_resolution)", x, y);
    return fmt::format("texture(source, v_texcoord + vec2({}, {}) / u_resolution)", x, y);
}

/// These fall between texels, of an image that may have another size.
std::string random_filtered_tap(Dice& dice, int x, int y) {
    return fmt::format("texture(source, v_texcoord + {} * vec2({}, {}) / vec2(textureSize(source, 0)))",
                       dice.of({"1.0", "1.0", "0.5", "1.3846"}), x, y);
}

std::string random_stencil_shader(Dice& dice, bool filters) {
    const Offsets offsets = random_offsets(dice);
    const std::string of_tap = dice.of({"c", "c", "c.gbra", "c * c.a", "vec4(dot(c.rgb, vec3(0.3, 0.5, 0.2)))"});
    const bool takes_largest = dice.one_in(5);
    std::string body;
    for (const auto& [x, y] : offsets) {
        const std::string tap = filters ? random_filtered_tap(dice, x, y) : random_tap(dice, x, y);
        const double weight = dice.between(0.5, 1) / static_cast<double>(offsets.size());
        body += takes_largest ? fmt::format("color = max(color, each({}));\n", tap)
                              : fmt::format("color += {:.4f} * each({});\n", weight, tap);
    }
    body += dice.of({"", "", "", "color.r *= v_texcoord.y;", "color.g *= 1.0 - gl_FragCoord.x / u_resolution.x;",
                     "color *= 0.5 + 0.4 * level;", "color = 0.6 * color + 0.3 * texture(photo, v_texcoord);",
                     "color = 1.8 * color - 0.8 * texture(source, v_texcoord);",
                     "vec4 c = texture(source, v_texcoord); color = clamp(color, c.gbar, c.barg);", "color.a = 1.0;",
                     "if (gl_FragCoord.y < 2.0) discard;"});
    return fmt::format(R"(#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source, photo;
uniform vec2 u_resolution;
uniform float level;
vec4 each(vec4 c) {{ return {}; }}
void main() {{
color = vec4(0.0);
{}
}}
)",
                       of_tap, body);
}

}  // namespace

RandomGraph random_stencils(std::uint32_t seed, Stencils kind) {
    Dice dice(seed);
    RandomGraph graph;
    std::vector<std::string> attachments;
    std::vector<std::string> passes;
    const std::size_t count = 2 + dice.below(3);
    std::string source = "photo";
    const bool filters = kind == Stencils::filtered || kind == Stencils::enlarging;
    std::vector<int> divisors(count, 1);
    for (std::size_t i = count - 1; kind == Stencils::enlarging && i-- > 0;)
        divisors[i] = std::gcd(divisors[i + 1] * (1 + static_cast<int>(dice.below(4))), 24);
    for (std::size_t i = 0; i < count; ++i) {
        const bool is_last = i + 1 == count;
        const std::string target = is_last ? "output" : fmt::format("image{}", i);
        const std::string format =
            kind == Stencils::on_centres
                ? dice.of({"rgba8", "rgba8", "rgba16f", "rgba16f", "rgba32f", "rgba16", "rg8", "r16f"})
            : kind == Stencils::enlarging           ? dice.of({"rgba8", "rgba8", "rgba8", "rg8", "r8"})
            : kind == Stencils::filtered && is_last ? dice.of({"rgba8", "rgba16f", "rgba32f"})
                                                    : dice.of({"rgba16f", "rgba32f"});
        std::string extra =
            kind == Stencils::filtered && !is_last ? dice.key(1, "scale", {"1", "0.5", "0.5", "2"}) : "";
        if (divisors[i] > 1) extra = fmt::format(R"(, "size": ["width / {0}", "height / {0}"])", divisors[i]);
        if (kind == Stencils::remembered && is_last) extra = R"(, "persistent": true)";
        attachments.push_back(
            fmt::format(R"("{}": {{"format": "{}", "clear": [0.2, 0.4, 0.6, 0.8]{}}})", target, format, extra));
        graph.files[fmt::format("stencil{}.frag", i)] = random_stencil_shader(dice, filters);
        const std::string wrap = dice.key(kind == Stencils::enlarging ? 6 : 2, "wrap",
                                          {R"("repeat")", R"("mirror")", R"(["repeat", "clamp"])"});
        std::string keys = dice.key(6, "blend", {R"("add")", R"("alpha")"});
        keys += dice.key(8, "color_mask", {R"("rg")", R"("gba")"});
        passes.push_back(fmt::format(
            R"({{"fragment": "stencil{}.frag", "color": "{}"{},
                "inputs": {{"photo": "photo", "source": {{"from": "{}", "filter": "{}"{}}}}}}})",
            i, target, keys, source, filters ? "linear" : "nearest", wrap));
        source = target;
    }
    graph.json = fmt::format(R"("textures": {{"photo": {{}}}}, "attachments": {{{}}}, "passes": [{}],
        "params": {{"level": {{"type": "float", "default": 0.6}}, "flag": {{"type": "bool", "default": true}},
                    "count": {{"type": "int", "default": 1}}}})",
                             fmt::join(attachments, ", "), fmt::join(passes, ",\n"));
    return graph;
}

}  // namespace weft::test
