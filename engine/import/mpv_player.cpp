#include "import/mpv_player.h"

#include <fmt/core.h>

namespace weft::mpv {
namespace {

constexpr std::string_view shader_start = R"(#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;

)";

constexpr std::string_view scale_shader =
    R"(// Scales along one axis, and moves the picture by `shift` texels of the source.
#include "std/lanczos.glsl"
uniform vec2 axis;
uniform float shift;
uniform bool lanczos;
uniform vec2 u_resolution;

void main() {
    vec2 size = vec2(textureSize(source, 0));
    vec2 position = v_texcoord * size + shift * axis;
    if (!lanczos) {
        color = texture(source, position / size);
        return;
    }
    // The filter widens as the picture shrinks, so that every texel counts.
    float spread = max(dot(size / u_resolution, axis), 1.0);
    int reach = int(ceil(3.0 * spread));
    float first = 1.0 - float(reach) - fract(dot(position, axis) - 0.5);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 2 * reach; ++i) {
        float away = first + float(i);
        float share = lanczos3(away / spread);
        sum += share * texelFetch(source, ivec2(clamp(position + away * axis, vec2(0.0), size - 1.0)), 0);
        total += share;
    }
    color = sum / total;
}
)";

/// Returns a conversion's name, and GLSL for its result in terms of `c`. Y′CbCr is BT.709's, with full range. The
/// sigmoid has mpv's default centre of 0.75 and slope of 6.5.
std::pair<const char*, const char*> formula_of(Conversion conversion) {
    switch (conversion) {
        case Conversion::to_luma: return {"luma", "dot(c, vec3(0.2126, 0.7152, 0.0722)), 0.0, 0.0"};
        case Conversion::to_chroma:
            return {"chroma", "(c.br - dot(c, vec3(0.2126, 0.7152, 0.0722))) / vec2(1.8556, 1.5748) + 0.5, 0.0"};
        case Conversion::to_rgb:
            return {"rgb", "c.x + mat2x3(0.0, -0.187324, 1.8556, 1.5748, -0.468124, 0.0) * (c.yz - 0.5)"};
        case Conversion::to_linear:
            return {"linear", "mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)))"};
        case Conversion::from_linear:
            return {"encoded",
                    "mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)))"};
        case Conversion::to_sigmoid:
            return {"sigmoid", "0.75 - log(1.0 / (clamp(c, 0.0, 1.0) * 0.827906 + 0.007577) - 1.0) / 6.5"};
        case Conversion::from_sigmoid: break;
    }
    return {"unsigmoid", "(1.0 / (1.0 + exp(6.5 * (0.75 - clamp(c, 0.0, 1.0)))) - 0.007577) / 0.827906"};
}

Json reading(const std::string& shader, const Plane& source) {
    return tree::object({{"fragment", shader}, {"inputs", tree::object({{"source", source.image}})}});
}

}  // namespace

Player::Player(Draft& draft, PlaneMaker& planes, bool top_first)
    : draft_(draft),
      planes_(planes),
      top_first_(top_first),
      source_(draft.add_texture("source", tree::object(), 0)),
      scaler_(draft.add_param("scaler",
                              tree::object({{"type", "enum"},
                                            {"values", tree::list({"lanczos", "bilinear"})},
                                            {"default", "lanczos"},
                                            {"description", "How the hooks' result is scaled to the base size."}}),
                              0)) {
    draft.reserve_value_name(source_);
}

std::string Player::shader(const std::string& name, const std::string& code) {
    std::string file_name = fmt::format("mpv_{}.frag", name);
    if (shaders_.insert(name).second)
        draft_.add_shared_shader(file_name, MappedText::generated(std::string(shader_start) + code, {draft_.file, 0}));
    return file_name;
}

Plane Player::add_step(const Plane& wanted, const Plane* old, Json keys) {
    Plane made = planes_.declare(wanted, old, 0);
    tree::add(keys, "color", made.image);
    planes_.add_pass(made.image, wanted.exists, keys, 0);
    return made;
}

Plane Player::open() {
    Plane source{source_, {source_ + ".width", source_ + ".height"}};
    if (!top_first_) return source;
    const char* flip = "void main() { color = texture(source, vec2(v_texcoord.x, 1.0 - v_texcoord.y)); }\n";
    return add_step({"flipped", source.size}, nullptr, reading(shader("flip", flip), source));
}

Plane Player::convert(const Plane& plane, Conversion conversion) {
    const auto [name, formula] = formula_of(conversion);
    const std::string code = fmt::format(
        "void main() {{\n    vec3 c = texture(source, v_texcoord).rgb;\n    color = vec4({}, 1.0);\n}}\n", formula);
    return add_step({name, plane.size, plane.offset}, nullptr, reading(shader(name, code), plane));
}

Plane Player::scale(const Plane& plane, const Plane& reference, const std::string& name) {
    Plane result = plane;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::string& from = plane.size.at(axis);
        const std::string& to = reference.size.at(axis);
        std::string shift = plane.offset.at(axis);
        if (from == to && shift == reference.offset.at(axis)) continue;
        if (reference.offset.at(axis) != "0")
            shift += fmt::format(" - {} * {} / {}", reference.offset.at(axis), from, to);
        const std::string step = name + (axis == 0 ? "_x" : "_y");
        const std::string differs =
            fmt::format("{} != {}{}", from, to, shift == "0" ? "" : fmt::format(" || {} != 0", shift));
        if (axis == 1 && !top_first_ && shift != "0") shift = fmt::format("-({})", shift);

        Plane wanted{step, result.size, result.offset, {planes_.named(step + "_runs", differs, 0)}};
        wanted.size.at(axis) = to;
        wanted.offset.at(axis) = reference.offset.at(axis);
        Json keys = reading(shader("scale", std::string(scale_shader)), result);
        tree::add(keys, "uniforms",
                  tree::object({{"axis", axis == 0 ? tree::list({1, 0}) : tree::list({0, 1})},
                                {"shift", shift},
                                {"lanczos", scaler_ + ".lanczos"}}));
        // Where the pass is skipped, the plane has the size and the offset that are wanted.
        const Plane unscaled{result.image, wanted.size, wanted.offset};
        result = add_step(wanted, &unscaled, std::move(keys));
    }
    return result;
}

Plane Player::merge(const Plane& luma, const Plane& chroma) {
    const char* code = R"(uniform sampler2D chroma;

void main() { color = vec4(texture(source, v_texcoord).x, texture(chroma, v_texcoord).xy, 1.0); }
)";
    return add_step({"native", luma.size, luma.offset}, nullptr,
                    tree::object({{"fragment", shader("merge", code)},
                                  {"inputs", tree::object({{"source", luma.image}, {"chroma", chroma.image}})}}));
}

void Player::show(const Plane& plane) {
    const std::string code = fmt::format(R"(uniform sampler2D original;
uniform bool transparent;

// Hooks are written for video, and leave anything in alpha.
void main() {{ color = vec4(texture(source, {}).rgb, transparent ? texture(original, v_texcoord).a : 1.0); }}
)",
                                         top_first_ ? "vec2(v_texcoord.x, 1.0 - v_texcoord.y)" : "v_texcoord");
    planes_.add_pass("output", {},
                     tree::object({{"fragment", shader(top_first_ ? "show_flipped" : "show", code)},
                                   {"inputs", tree::object({{"source", plane.image}, {"original", source_}})},
                                   {"uniforms", tree::object({{"transparent", source_ + ".transparent"}})}}),
                     0);
}

}  // namespace weft::mpv
