#include "plan/linear_uses.h"

#include "plan/raster_state.h"

namespace weft {
namespace {

/// Returns whether sampling an input gives linear light.
bool reads_as_light(const GraphLowering& lowering, const Input& input, Format format) {
    if (info(format).encoding == Encoding::srgb) return true;
    const auto* texture = std::get_if<Id<Texture>>(&input.from);
    if (!texture) return lowering.linear;
    // A texture of integers may be a first picture, which even a linear graph reads as it is stored.
    return lowering.graph().textures[*texture].srgb || (lowering.linear && info(format).encoding != Encoding::unorm);
}

}  // namespace

bool is_linear_use(const GraphLowering& outer, const UseAction& action) {
    const Use& use = action.use;
    if (use.graph->linear) return *use.graph->linear;
    for (const Id<Texture> id : use.graph->textures.ids()) {
        const Texture& texture = use.graph->textures[id];
        const auto& own = action.used->textures[id].image;
        if (!texture.data && (texture.srgb || (own && own->linear))) return true;
    }
    // A graph that reads nothing of its caller's, and draws the caller's result, makes a picture of its own.
    return outer.linear && !(use.inputs.empty() && use.color.id == Graph::output);
}

Id<Version> pass_input(GraphLowering& outer, const UseAction& action, const Input& input, const GraphLowering& inner,
                       Id<Texture> texture) {
    const Id<Version> given = outer.version_of(input, action);
    const Texture& declared = inner.graph().textures[texture];
    ImageLayout layout = outer.plan.versions[given].layout.image();
    if (declared.data || inner.linear == outer.linear || !layout.is_plain() || is_integer(layout.format) ||
        is_depth(layout.format))
        return given;
    const bool is_light = reads_as_light(outer, input, layout.format);
    const bool decodes = declared.srgb && !is_light;
    const bool encodes = !declared.srgb && !inner.linear && texture.index == 0 && is_light;
    if (!decodes && !encodes) return given;

    layout.format = info(layout.format).widened == Format::rgba32f ? Format::rgba32f : Format::rgba16f;
    const Id<Version> converted = outer.plan.versions.add({inner.prefix + declared.name, layout});
    Render render{.colors = {{.result = converted}}, .state = plain_state(layout.size), .full_screen = true};
    render.calls = {copy_call(given, {Filter::nearest}, decodes ? CopyKind::decode_srgb : CopyKind::encode_srgb)};
    const Id<PassLabel> label =
        outer.plan.passes.add({inner.prefix + (decodes ? "decode " : "encode ") + declared.name, action.use.at});
    outer.plan.steps.push_back({{label}, std::move(render)});
    return converted;
}

CopyKind result_conversion(const GraphLowering& outer, const UseAction& action, const GraphLowering& inner) {
    if (inner.linear == outer.linear) return CopyKind::color;
    // An sRGB attachment is read and written as linear light, whatever its graph is.
    const auto holds_light = [](const GraphLowering& lowering, Id<Subresource> subresource) {
        return lowering.linear || info(lowering.structure.image(subresource).layout.format).encoding == Encoding::srgb;
    };
    const bool from_light = holds_light(inner, base_level(Graph::output));
    if (from_light == holds_light(outer, base_level(action.use.color.id))) return CopyKind::color;
    return from_light ? CopyKind::encode_srgb : CopyKind::decode_srgb;
}

}  // namespace weft
