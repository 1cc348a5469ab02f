#include <algorithm>

#include "graph/read/table.h"

namespace weft::syntax {
namespace {

Syntax<Blend> blend_preset() {
    using enum BlendFactor;
    const auto modes = word<BlendMode>({
        {"none", {}},
        {"alpha", {{src_alpha, one_minus_src_alpha}, {one, one_minus_src_alpha}}},
        {"premultiplied", {{one, one_minus_src_alpha}, {one, one_minus_src_alpha}}},
        {"add", {{one, one}, {one, one}}},
        {"multiply", {{dst_color, zero}, {zero, one}}},
    });
    return via<Blend>(modes, [](const BlendMode& mode, Blend& blend, Reading&) { blend.mode = mode; });
}

enum class Channels { all, alpha };

/// The keys for all channels are read first, so the alpha ones default to them.
template <class Part>
Syntax<Blend> blend_part(Channels channels, Part BlendEquation::*member, Syntax<Part> syntax) {
    return via<Blend>(std::move(syntax), [channels, member](Part part, Blend& blend, Reading&) {
        if (channels == Channels::all) blend.mode.color.*member = part;
        blend.mode.alpha.*member = part;
    });
}

std::vector<Field<StencilFace>> stencil_face_keys() {
    const auto operation = word<StencilOp>({{"keep", StencilOp::keep},
                                            {"zero", StencilOp::zero},
                                            {"replace", StencilOp::replace},
                                            {"increment", StencilOp::increment},
                                            {"increment_wrap", StencilOp::increment_wrap},
                                            {"decrement", StencilOp::decrement},
                                            {"decrement_wrap", StencilOp::decrement_wrap},
                                            {"invert", StencilOp::invert}});
    return {
        key("test", &StencilFace::test, compare(), "How ref is compared with what the stencil holds."),
        key("ref", &StencilFace::ref, value(), "The value to compare with, and that replace writes."),
        key("read_mask", &StencilFace::read_mask, integer(0, 255), "The bits that the test compares."),
        key("write_mask", &StencilFace::write_mask, integer(0, 255), "The bits that can be written."),
        key("fail", &StencilFace::fail, operation, "What to do where the stencil test fails."),
        key("depth_fail", &StencilFace::depth_fail, operation, "What to do where only the depth test fails."),
        key("pass", &StencilFace::pass, operation, "What to do where both tests pass."),
    };
}

void copy_front_to_back(Stencil& stencil) {
    static_cast<StencilMode&>(stencil.back) = stencil;
    stencil.back.ref = stencil.ref;
}

}  // namespace

Syntax<Compare> compare() {
    return word<Compare>({{"never", Compare::never},
                          {"less", Compare::less},
                          {"equal", Compare::equal},
                          {"less_equal", Compare::less_equal},
                          {"greater", Compare::greater},
                          {"not_equal", Compare::not_equal},
                          {"greater_equal", Compare::greater_equal},
                          {"always", Compare::always}});
}

Syntax<Blend> blend() {
    using enum BlendFactor;
    const auto factor = word<BlendFactor>({{"zero", zero},
                                           {"one", one},
                                           {"src_color", src_color},
                                           {"one_minus_src_color", one_minus_src_color},
                                           {"dst_color", dst_color},
                                           {"one_minus_dst_color", one_minus_dst_color},
                                           {"src_alpha", src_alpha},
                                           {"one_minus_src_alpha", one_minus_src_alpha},
                                           {"dst_alpha", dst_alpha},
                                           {"one_minus_dst_alpha", one_minus_dst_alpha},
                                           {"constant_color", constant_color},
                                           {"one_minus_constant_color", one_minus_constant_color},
                                           {"constant_alpha", constant_alpha},
                                           {"one_minus_constant_alpha", one_minus_constant_alpha}});
    const auto operation = word<BlendOp>({{"add", BlendOp::add},
                                          {"subtract", BlendOp::subtract},
                                          {"reverse_subtract", BlendOp::reverse_subtract},
                                          {"min", BlendOp::min},
                                          {"max", BlendOp::max}});
    return either(
        blend_preset(),
        record<Blend>(
            "blend",
            {
                key("src", blend_part(Channels::all, &BlendEquation::src, factor), "Multiplies the shader's colour."),
                key("dst", blend_part(Channels::all, &BlendEquation::dst, factor), "Multiplies the target's colour."),
                key("op", blend_part(Channels::all, &BlendEquation::op, operation), "Combines the two."),
                key("src_alpha", blend_part(Channels::alpha, &BlendEquation::src, factor), "As src, for alpha."),
                key("dst_alpha", blend_part(Channels::alpha, &BlendEquation::dst, factor), "As dst, for alpha."),
                key("op_alpha", blend_part(Channels::alpha, &BlendEquation::op, operation), "As op, for alpha."),
                key("constant", &Blend::constant, value({4}), "The colour of the constant factors."),
            }));
}

Syntax<Depth> depth() {
    return record<Depth>(
        "depth state",
        {
            key("test", &Depth::test, compare(), "By default less with draws, and always for a full-screen pass."),
            key("write", &Depth::write, boolean(), "By default true with draws, unless the pass blends."),
            key("bias", &Depth::bias, value({2}), "[slope, constant], as for glPolygonOffset."),
        });
}

Syntax<Stencil> stencil() {
    const std::vector<Field<StencilFace>> face_keys = stencil_face_keys();
    const auto face = record<StencilFace>("stencil face", face_keys);
    const Syntax<Stencil> back{face.schema, [face](const Json& json, Stencil& stencil, Reading& reading) {
                                   copy_front_to_back(stencil);
                                   face.parse(json, stencil.back, reading);
                               }};
    std::vector<Field<Stencil>> keys(face_keys.begin(), face_keys.end());
    keys.push_back(key("back", back, "The keys that differ for back faces."));
    return record<Stencil>("stencil state", keys, [](Stencil& stencil, Reading&) {
        if (!stencil.has("back")) copy_front_to_back(stencil);
    });
}

Syntax<Clear> clear() {
    return record<Clear>("clear", {
                                      key("color", &Clear::color, value({1, 2, 3, 4}),
                                          "For every colour target. Left-out colours are 0, and alpha 1."),
                                      key("depth", &Clear::depth, value(), "From 0 (near) to 1 (far)."),
                                      key("stencil", &Clear::stencil, value(), "From 0 to 255."),
                                  });
}

Syntax<ColorMask> color_mask() {
    return {text().schema, [](const Json& json, ColorMask& result, Reading& reading) {
                ColorMask mask{};
                for (const char letter : std::get<std::string>(json.data)) {
                    const std::size_t channel = std::string_view("rgba").find(letter);
                    if (channel == std::string_view::npos) {
                        throw Failure(code::unknown_word, reading.at(json), "a mask has only the letters r, g, b and a",
                                      "\"rgb\" leaves alpha as it was");
                    }
                    mask[channel] = true;
                }
                result = mask;
            }};
}

Syntax<Blend> blends() {
    const auto sum_up = [](std::vector<Blend>&& each, Blend& result, Reading&) {
        for (const Blend& one : each) {
            if (!result.mode.enabled()) result.mode = one.mode;
            if (!one.has("constant")) continue;
            if (result.constant.at && result.constant.terms != one.constant.terms) {
                throw Failure(code::conflicting_keys, one.place("constant"),
                              "all the targets of a pass share one blend 'constant'",
                              "give it once, or draw the targets in separate passes");
            }
            result.constant = one.constant;
        }
        result.each = std::move(each);
    };
    const auto each = via<Blend>(list(blend()), sum_up);
    const auto parse_list = [each](const Json& json, Blend& result, Reading& reading) {
        if (std::get<Json::List>(json.data).empty())
            throw Failure(code::wrong_length, reading.at(json), "expected a blend for each colour target");
        each.parse(json, result, reading);
    };
    return either(blend(), Syntax<Blend>{each.schema, parse_list});
}

Syntax<Pass> color_masks() {
    const auto set_one = [](const ColorMask& mask, Pass& pass, Reading&) { pass.color_mask = mask; };
    const auto set_each = [](std::vector<ColorMask>&& masks, Pass& pass, Reading&) {
        if (masks.empty())
            throw Failure(code::wrong_length, pass.place("color_mask"), "expected a mask for each colour target");
        for (std::size_t channel = 0; channel < pass.color_mask.size(); ++channel)
            pass.color_mask[channel] = std::ranges::any_of(masks, [&](const ColorMask& mask) { return mask[channel]; });
        pass.color_masks = std::move(masks);
    };
    return either(via<Pass>(color_mask(), set_one), via<Pass>(list(color_mask()), set_each));
}

}  // namespace weft::syntax
